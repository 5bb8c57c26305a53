//! The `mlirkit` command. It uses the library's public API and nothing else.

mod arguments;
mod baseline;
mod batch;
mod checker;
mod command;
mod examples;
mod input;
mod lsp;
mod one_file;
mod output;
mod tablegen;

use std::process::ExitCode;

use clap::Parser;

use arguments::{Arguments, Command};

fn main() -> ExitCode {
    let status = match Arguments::parse().command {
        Command::Init(arguments) => command::init::run(&arguments),
        Command::Fmt(arguments) => command::fmt::run(&arguments),
        Command::Check(arguments) => command::check::run(&arguments),
        Command::Print(arguments) => command::print::run(&arguments),
        Command::Outline(arguments) => command::outline::run(&arguments),
        Command::Stats(arguments) => command::stats::run(&arguments),
        Command::Roundtrip(arguments) => command::roundtrip::run(&arguments),
        Command::Generate(arguments) => command::generate::run(&arguments),
        Command::Import(arguments) => command::import::run(&arguments),
        Command::Lower(arguments) => command::lower::run(&arguments),
        Command::Run(arguments) => command::run::run(&arguments),
        Command::Lsp(arguments) => command::lsp::run(&arguments),
        Command::Completions { shell } => command::completions::run(shell),
    };
    ExitCode::from(status as u8)
}
