use mlirkit::{FormatOptions, Loaded, PrintOptions};

use crate::arguments::PrintArguments;
use crate::one_file;
use crate::output::Status;

pub fn run(arguments: &PrintArguments) -> Status {
    let options = PrintOptions::new()
        .generic(arguments.generic)
        .local_scope(arguments.local_scope)
        .debuginfo(arguments.debuginfo);
    let print =
        |printed: &mut String, chunk: &mut Loaded| one_file::print(printed, chunk, &options);
    one_file::run(&arguments.file, print, |printed| {
        Ok(match arguments.width {
            Some(width) => {
                mlirkit::format_text(&printed, &FormatOptions::new().width(width)).into_text()
            }
            None => printed,
        })
    })
}
