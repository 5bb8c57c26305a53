use mlirkit::PrintOptions;

use crate::arguments::OneFile;
use crate::one_file;
use crate::output::Status;

pub fn run(arguments: &OneFile) -> Status {
    one_file::run(arguments, |loaded| {
        loaded.lower().map_err(|error| error.diagnostics().to_vec())?;
        loaded.print(&PrintOptions::new()).map_err(|error| vec![error.diagnostic().clone()])
    })
}
