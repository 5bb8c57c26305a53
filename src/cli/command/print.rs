use mlirkit::{FormatOptions, PrintOptions};

use crate::arguments::PrintArguments;
use crate::one_file;
use crate::output::Status;

pub fn run(arguments: &PrintArguments) -> Status {
    let options = PrintOptions::new()
        .generic(arguments.generic)
        .local_scope(arguments.local_scope)
        .debuginfo(arguments.debuginfo);
    one_file::run(&arguments.file, |loaded| {
        let printed = loaded.print(&options).map_err(|error| vec![error.diagnostic().clone()])?;
        Ok(match arguments.width {
            Some(width) => {
                mlirkit::format(&mlirkit::parse(printed), &FormatOptions::new().width(width))
                    .into_text()
            }
            None => printed,
        })
    })
}
