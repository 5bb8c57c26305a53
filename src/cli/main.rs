//! The `mlirkit` command. It uses the library's public API and nothing else.

mod arguments;
mod batch;
mod command;
mod console;
mod grammars;
mod inputs;
mod one_file;
mod rewrite;
mod source;
mod tblgen;

use std::process::ExitCode;

use clap::Parser;

use arguments::{Arguments, Command};

fn main() -> ExitCode {
    let status = match Arguments::parse().command {
        Command::Fmt(arguments) => command::fmt::run(&arguments),
        Command::Roundtrip(arguments) => command::roundtrip::run(&arguments),
        Command::Generate(arguments) => command::generate::run(&arguments),
        Command::Import(arguments) => command::import::run(&arguments),
        Command::Print(arguments) => command::print::run(&arguments),
        Command::Stats(arguments) => command::stats::run(&arguments),
        Command::Check(arguments) => command::check::run(&arguments),
    };
    ExitCode::from(status as u8)
}
