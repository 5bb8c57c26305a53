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
    /// Report errors of syntax, names and structure
    Check(CheckArguments),
    /// Print the IR as mlir-opt does
    Print(PrintArguments),
    /// Count the operations, attributes, regions, blocks and values
    Stats(OneFile),
    /// Test that parsing and formatting do these files no harm. Writes nothing
    Roundtrip(RoundtripArguments),
    /// Write a random valid module, to fuzz any MLIR tool
    Generate(GenerateArguments),
    /// Turn TableGen op definitions into a .ops grammar
    Import(ImportArguments),
}

#[derive(Args)]
pub struct ImportArguments {
    /// TableGen files, or *.json files from `llvm-tblgen --dump-json`
    #[arg(value_name = "TD", required = true)]
    pub files: Vec<PathBuf>,
    /// A folder in which TableGen looks for included files
    #[arg(short = 'I', value_name = "DIR")]
    pub include: Vec<PathBuf>,
    /// The file to write, or a folder to write one file a dialect in [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// The llvm-tblgen program [default: the newest on PATH]
    #[arg(long, value_name = "PROGRAM")]
    pub tblgen: Option<PathBuf>,
    /// Also import the definitions that mlirkit already knows
    #[arg(long)]
    pub keep_upstream: bool,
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
    #[arg(long, value_name = "N", value_parser = width())]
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
    /// Treat warnings as errors
    #[arg(long, conflicts_with = "syntax_only")]
    pub strict: bool,
    /// A .ops grammar to load. A later one overlays an earlier one
    #[arg(long = "dialect", value_name = "FILE")]
    pub dialects: Vec<PathBuf>,
    #[command(flatten)]
    pub files: FileArguments,
}

#[derive(Args)]
pub struct RoundtripArguments {
    /// A .ops grammar to load. A later one overlays an earlier one
    #[arg(long = "dialect", value_name = "FILE")]
    pub dialects: Vec<PathBuf>,
    #[command(flatten)]
    pub files: FileArguments,
}

#[derive(Args)]
pub struct PrintArguments {
    /// Print every operation in generic form
    #[arg(long)]
    pub generic: bool,
    /// Write attributes out in place of aliases
    #[arg(long)]
    pub local_scope: bool,
    /// Print locations
    #[arg(long)]
    pub debuginfo: bool,
    /// Wrap operations that reach past this column
    #[arg(long, value_name = "N", value_parser = width())]
    pub width: Option<usize>,
    #[command(flatten)]
    pub file: OneFile,
}

#[derive(Args)]
pub struct OneFile {
    /// The file, or - for standard input
    pub file: PathBuf,
    /// A .ops grammar to load. A later one overlays an earlier one
    #[arg(long = "dialect", value_name = "FILE")]
    pub dialects: Vec<PathBuf>,
    /// The name that messages and locations give standard input
    #[arg(long, value_name = "NAME", default_value = "<stdin>")]
    pub stdin_filename: String,
    /// How errors are shown
    #[arg(long, value_name = "FORMAT", value_enum, default_value_t = OutputFormat::Full)]
    pub output_format: OutputFormat,
}

fn width() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=u64::from(u16::MAX))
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
