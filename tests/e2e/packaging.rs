//! A packaged crate holds only its own folder, so some files are kept in more than one place.

use std::fs;

use crate::support::repository;

fn read(path: &str) -> String {
    fs::read_to_string(repository().join(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
}

#[test]
fn the_built_in_event_is_the_default_tournament() {
    assert_eq!(read("arena/assets/default.toml"), read("tournaments/default.toml"));
}

#[test]
fn each_published_crate_has_the_license() {
    let manifest = read("Cargo.toml");
    let members = manifest.split_once("members = [").unwrap().1.split_once(']').unwrap().0;
    let folders: Vec<&str> = members.split('"').skip(1).step_by(2).collect();
    assert!(folders.contains(&"arena"));
    for folder in folders {
        if !read(&format!("{folder}/Cargo.toml")).contains("publish = false") {
            assert_eq!(read(&format!("{folder}/LICENSE-MIT")), read("LICENSE-MIT"), "{folder}");
        }
    }
}
