//! Lists the signature of every function under a folder, in any dialect.
//!
//! `cargo run --example signatures -- FOLDER`

use std::error::Error;
use std::fs;
use std::path::Path;

fn main() -> Result<(), Box<dyn Error>> {
    list(std::env::args().nth(1).ok_or("usage: signatures FOLDER")?.as_ref())
}

fn list(folder: &Path) -> Result<(), Box<dyn Error>> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            list(&path)?;
        } else if path.extension().is_some_and(|extension| extension == "mlir") {
            for function in mlirkit::parse(fs::read_to_string(&path)?).functions() {
                println!("{}: @{} {}", path.display(), function.name(), function.signature());
            }
        }
    }
    Ok(())
}
