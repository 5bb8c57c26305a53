use std::path::PathBuf;

use clap::builder::RangedU64ValueParser;
use clap::{Args, Parser, Subcommand, ValueEnum};
use mlirkit::limits::{MAX_GENERATED_SIZE, MAX_INDENT};

const EXIT_STATUS: &str =
    "Exit status: 0 if all is well, 1 for findings, 2 if mlirkit could not do its job.";

/// Format and check textual MLIR in any dialect, without LLVM.
#[derive(Parser)]
#[command(version, after_help = EXIT_STATUS)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Format files in place. Only whitespace changes
    Fmt(FmtArguments),
    /// Report syntax errors
    Check(CheckArguments),
    /// Test that parsing and formatting do these files no harm. Writes nothing
    Roundtrip(FileArguments),
    /// Write a random valid module, to fuzz any MLIR tool
    Generate(GenerateArguments),
}

#[derive(Args)]
pub struct FmtArguments {
    /// Write nothing, and exit with 1 if a file would change
    #[arg(long)]
    pub check: bool,
    /// Like --check, and show the changes
    #[arg(long)]
    pub diff: bool,
    /// Also wrap operations that reach past this column
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=u64::from(u16::MAX)))]
    pub width: Option<usize>,
    /// Indent regions by this many columns [default: 2]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(0..=MAX_INDENT as u64))]
    pub indent: Option<usize>,
    #[command(flatten)]
    pub files: FileArguments,
}

#[derive(Args)]
pub struct CheckArguments {
    /// Check only what holds in every dialect and every MLIR version since 14
    #[arg(long)]
    pub syntax_only: bool,
    #[command(flatten)]
    pub files: FileArguments,
}

#[derive(Args)]
pub struct GenerateArguments {
    /// The same seed gives the same module
    #[arg(long, value_name = "N")]
    pub seed: u64,
    /// About how many operations it has [default: 40]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(0..=MAX_GENERATED_SIZE as u64))]
    pub size: Option<usize>,
    /// Scatter blanks, line breaks and comments between the tokens
    #[arg(long)]
    pub careless: bool,
}

#[derive(Args)]
pub struct FileArguments {
    /// Files, folders to search for *.mlir, or - for standard input [default: .]
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// The name that messages give standard input
    #[arg(long, value_name = "NAME", default_value = "<stdin>")]
    pub stdin_filename: String,
    /// How errors are shown
    #[arg(long, value_name = "FORMAT", value_enum, default_value_t = OutputFormat::Full)]
    pub output_format: OutputFormat,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum OutputFormat {
    /// With the lines involved
    Full,
    /// One line each: path:line:column: error: message
    Concise,
}
