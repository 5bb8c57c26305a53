use clap::CommandFactory;
use clap_complete::Shell;

use crate::arguments::Arguments;
use crate::output::{Outcome, Status};

pub fn run(shell: Shell) -> Status {
    let mut outcome = Outcome::default();
    clap_complete::generate(shell, &mut Arguments::command(), "mlirkit", &mut outcome.output);
    outcome.finish()
}
