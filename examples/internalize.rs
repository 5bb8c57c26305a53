//! Prints a file with internal linkage on its private functions. Comments and layout stay.
//!
//! `cargo run --example internalize -- FILE`

use std::error::Error;

use mlirkit::Visibility;

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args().nth(1).ok_or("usage: internalize FILE")?;
    let file = mlirkit::parse(std::fs::read_to_string(path)?).into_result()?;

    let mut edit = file.edit();
    for function in file.functions() {
        let is_private = function.visibility() == Visibility::Private;
        if is_private && function.has_body() && function.operation_name() == "func.func" {
            edit.set_attribute(function, "llvm.linkage", "#llvm.linkage<internal>");
        }
    }
    print!("{}", edit.finish()?);
    Ok(())
}
