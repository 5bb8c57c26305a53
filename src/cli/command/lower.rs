use mlirkit::{Loaded, PrintOptions};

use crate::arguments::OneFile;
use crate::one_file;
use crate::output::Status;

pub fn run(arguments: &OneFile) -> Status {
    let lower = |printed: &mut String, chunk: &mut Loaded| {
        chunk.lower().map_err(|error| error.diagnostics().to_vec())?;
        one_file::print(printed, chunk, &PrintOptions::new())
    };
    one_file::run(arguments, lower, Ok)
}
