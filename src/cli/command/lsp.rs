use crate::arguments::LspArguments;
use crate::output::Status;

pub fn run(arguments: &LspArguments) -> Status {
    // The protocol asks for the status 1 after an `exit` without a `shutdown`.
    if crate::lsp::serve(arguments) { Status::Clean } else { Status::Findings }
}
