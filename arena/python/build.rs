//! Copies the Python kit to where maturin finds it, so that the wheel also has `import holdem`.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

const KIT: &str = "../../sdk/python/holdem";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed={KIT}");
    let copy = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets it")).join("holdem");
    if copy.exists() {
        fs::remove_dir_all(&copy)?;
    }
    fs::create_dir(&copy)?;
    for entry in fs::read_dir(KIT)? {
        let name = entry?.file_name();
        if Path::new(&name).extension().is_some_and(|extension| extension == "py") {
            fs::copy(Path::new(KIT).join(&name), copy.join(&name))?;
        }
    }
    fs::write(copy.join("py.typed"), "")
}
