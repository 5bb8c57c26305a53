//! The `mlirkit` command. It uses the library's public API and nothing else.

mod arguments;
mod batch;
mod command;
mod console;
mod inputs;
mod rewrite;
mod source;

use std::process::ExitCode;

use clap::Parser;

use arguments::{Arguments, Command};

fn main() -> ExitCode {
    let status = match Arguments::parse().command {
        Command::Fmt(arguments) => command::fmt::run(&arguments),
        Command::Roundtrip(arguments) => command::roundtrip::run(&arguments),
        Command::Generate(arguments) => command::generate::run(&arguments),
        Command::Check(arguments) => command::check::run(&arguments),
    };
    ExitCode::from(status as u8)
}
