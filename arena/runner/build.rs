//! Lists the files under `assets/python`, which every Python bot is given.

use std::path::Path;
use std::{env, fs};

use walkdir::WalkDir;

const FOLDER: &str = "assets/python";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed={FOLDER}");
    let mut list = String::from("&[");
    for entry in WalkDir::new(FOLDER).sort_by_file_name() {
        let path = entry?.into_path();
        if path.extension().is_some_and(|extension| extension == "py") {
            let name = path.strip_prefix(FOLDER)?.to_string_lossy().replace('\\', "/");
            let file = format!("/{FOLDER}/{name}");
            list += &format!("({name:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), {file:?}))),");
        }
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("python_files.rs"), list + "]")?)
}
