//! The `mlirkit` command. It uses the library's public API and nothing else.
//!
//! `python/command` compiles this file as a library too, for the command in the wheel.

#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod allocator;
pub(crate) mod arguments;
pub(crate) mod baseline;
pub(crate) mod batch;
pub(crate) mod checker;
pub(crate) mod command;
pub(crate) mod examples;
pub(crate) mod input;
pub(crate) mod lsp;
pub(crate) mod one_file;
pub(crate) mod output;
pub(crate) mod tablegen;
pub(crate) mod threads;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::Parser;

use arguments::{Arguments, Command};

fn main() -> ExitCode {
    ExitCode::from(run(std::env::args_os()))
}

/// Runs the command, and returns its exit status. The first argument is the name of the program.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    allocator::keep_freed_memory();
    let Arguments { command, threads } = Arguments::parse_from(arguments);
    threads.into_iter().for_each(threads::limit);
    let status = match command {
        Command::Init(arguments) => command::init::run(&arguments),
        Command::Fmt(arguments) => command::fmt::run(&arguments),
        Command::Check(arguments) => command::check::run(&arguments),
        Command::Print(arguments) => command::print::run(&arguments),
        Command::Outline(arguments) => command::outline::run(&arguments),
        Command::Stats(arguments) => command::stats::run(&arguments),
        Command::Diff(arguments) => command::diff::run(&arguments),
        Command::Passes(arguments) => command::passes::run(&arguments),
        Command::Extract(arguments) => command::extract::run(&arguments),
        Command::Roundtrip(arguments) => command::roundtrip::run(&arguments),
        Command::Generate(arguments) => command::generate::run(&arguments),
        Command::Reduce(arguments) => command::reduce::run(&arguments),
        Command::Import(arguments) => command::import::run(&arguments),
        Command::Lower(arguments) => command::lower::run(&arguments),
        Command::Run(arguments) => command::run::run(&arguments),
        Command::Lsp(arguments) => command::lsp::run(&arguments),
        Command::Completions { shell } => command::completions::run(shell),
    };
    status as u8
}
