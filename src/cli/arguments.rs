//! The commands and their flags.

use std::convert::Infallible;
use std::ffi::OsString;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use clap::{ArgGroup, Args, ColorChoice, Parser, Subcommand, ValueEnum};
use mlirkit::limits::{MAX_GENERATED_SIZE, MAX_INDENT};
use regex::{Regex, RegexBuilder};
use serde::Deserialize;

use crate::examples;

pub const INDENTS: RangeInclusive<u64> = 0..=MAX_INDENT as u64;
pub const WIDTHS: RangeInclusive<u64> = 1..=u16::MAX as u64;
pub const THREADS: RangeInclusive<u64> = 1..=1024;

/// Format and check textual MLIR in any dialect, without LLVM.
#[derive(Parser)]
#[command(name = "mlirkit", version, after_help = examples::MAIN)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    /// Work on at most this many threads [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = within(THREADS), display_order = 100)]
    pub threads: Option<usize>,
}

// Building the flags of every command would take a tenth of a small check.
#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Set up the project in this folder: its grammars, its MLIR, mlirkit.toml and a baseline
    #[command(after_help = examples::INIT)]
    Init(TablegenArguments),
    /// Format files in place. Only whitespace changes
    #[command(after_help = examples::FMT)]
    Fmt(FmtArguments),
    /// Report errors of syntax, names and structure
    #[command(after_help = examples::CHECK)]
    Check(CheckArguments),
    /// Print the IR as mlir-opt does
    #[command(after_help = examples::PRINT)]
    Print(PrintArguments),
    /// List the symbols, with their nesting, visibility, linkage and signature
    #[command(after_help = examples::OUTLINE)]
    Outline(OutlineArguments),
    /// Count the operations, attributes, regions, blocks and values
    #[command(after_help = examples::STATS)]
    Stats(StatsArguments),
    /// Compare two files by the structure of their IR. Exits with 1 if they differ
    #[command(after_help = examples::DIFF)]
    Diff(DiffArguments),
    /// List the dumps in a compiler's log, and show what each pass changed
    #[command(after_help = examples::PASSES)]
    Passes(PassesArguments),
    /// Write a module of some symbols and all that they need
    #[command(after_help = examples::EXTRACT)]
    Extract(ExtractArguments),
    /// Test that parsing, formatting and printing do these files no harm. Writes nothing
    #[command(after_help = examples::ROUNDTRIP)]
    Roundtrip(RoundtripArguments),
    /// Write a random valid module, to fuzz any MLIR tool or its passes
    #[command(after_help = examples::GENERATE)]
    Generate(GenerateArguments),
    /// Shrink a file while a command still fails on it in the same way
    #[command(after_help = examples::REDUCE)]
    Reduce(ReduceArguments),
    /// Turn TableGen op definitions into a .ops grammar
    #[command(after_help = examples::IMPORT)]
    Import(ImportArguments),
    /// Lower the func dialect to llvm, honouring linkage
    #[command(after_help = examples::LOWER)]
    Lower(OneFile),
    /// Compile and call a function, and print each result on a line. Needs the feature `exec`
    #[command(after_help = examples::RUN)]
    Run(RunArguments),
    /// Run the language server, on standard input and output
    #[command(after_help = examples::LSP)]
    Lsp(LspArguments),
    /// Write the script that completes mlirkit's commands in a shell
    #[command(after_help = examples::COMPLETIONS)]
    Completions { shell: clap_complete::Shell },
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
    #[arg(long, value_name = "N", value_parser = within(WIDTHS))]
    pub width: Option<usize>,
    /// Indent regions by this many columns [default: 2]
    #[arg(long, value_name = "N", value_parser = within(INDENTS))]
    pub indent: Option<usize>,
    /// Format only the operations that touch these lines of one file. May be repeated
    #[arg(long, value_name = "A:B", value_parser = line_range, conflicts_with = "elide")]
    pub lines: Vec<RangeInclusive<usize>>,
    /// Write to standard output, with a size and a hash for each literal of more than N bytes
    #[arg(long, value_name = "N", conflicts_with_all = ["check", "diff"])]
    pub elide: Option<usize>,
    /// How findings are shown
    #[arg(long, value_name = "FORMAT", value_enum, default_value_t)]
    pub output_format: OutputFormat,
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
    /// The mode by name, to get the default mode where the settings choose another
    #[arg(long, value_enum, conflicts_with_all = ["syntax_only", "strict"])]
    pub mode: Option<Mode>,
    /// Also warn of FileCheck lines that test nothing
    #[arg(long)]
    pub lit: bool,
    /// Also report the findings that the baseline holds back
    #[arg(long)]
    pub ignore_baseline: bool,
    /// Record the findings of these files in the baseline, in place of their old entries
    #[arg(long, conflicts_with_all = ["ignore_baseline", "isolated"])]
    pub update_baseline: bool,
    #[command(flatten)]
    pub grammars: GrammarArguments,
    /// How findings are shown
    #[arg(long, value_name = "FORMAT", value_enum, default_value_t)]
    pub output_format: OutputFormat,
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
    #[arg(long, value_name = "N", value_parser = within(WIDTHS))]
    pub width: Option<usize>,
    #[command(flatten)]
    pub file: OneFile,
}

#[derive(Args)]
pub struct OutlineArguments {
    #[command(flatten)]
    pub grammars: GrammarArguments,
    /// How errors are shown. With json, the symbols are JSON
    #[arg(long, value_name = "FORMAT", default_value = "full", value_parser = formats(["full", "concise", "json"]))]
    pub output_format: OutputFormat,
    #[command(flatten)]
    pub files: FileArguments,
}

#[derive(Args)]
pub struct StatsArguments {
    /// Count the operations of each name, the most frequent first
    #[arg(long)]
    pub by_op: bool,
    #[command(flatten)]
    pub file: OneFile,
}

#[derive(Args)]
pub struct DiffArguments {
    /// A file, or - for standard input
    pub old: PathBuf,
    /// A file, or - for standard input
    pub new: PathBuf,
    /// Only count the added, removed and changed operations of each name
    #[arg(long)]
    pub summary: bool,
    #[command(flatten)]
    pub comparing: ComparingArguments,
}

#[derive(Args)]
pub struct PassesArguments {
    /// What a compiler printed for --mlir-print-ir-after-all or the like, or - for standard input
    pub log: PathBuf,
    /// Follow only this symbol, in its own dumps and in those of its module
    #[arg(long, value_name = "@NAME", value_parser = symbol_name)]
    pub symbol: Option<String>,
    /// List only the dumps that differ from the last of their symbols
    #[arg(long)]
    pub changed: bool,
    /// Print this dump
    #[arg(long, value_name = "N", value_parser = dump_number, conflicts_with_all = ["diff", "output", "output_format", "symbol"])]
    pub show: Option<usize>,
    /// Show what has changed in this dump. Exits with 1 if anything has
    #[arg(long, value_name = "N", value_parser = dump_number, conflicts_with = "output")]
    pub diff: Option<usize>,
    /// Also write each listed dump to a file in this folder
    #[arg(short, long, value_name = "FOLDER")]
    pub output: Option<PathBuf>,
    #[command(flatten)]
    pub comparing: ComparingArguments,
}

#[derive(Args)]
pub struct ComparingArguments {
    /// Count another location as a difference
    #[arg(long)]
    pub locations: bool,
    /// How many unchanged operations are shown around a change
    #[arg(short = 'U', long, value_name = "N", default_value_t = 3)]
    pub context: usize,
    /// When to colour the changes
    #[arg(long, value_name = "WHEN", default_value_t)]
    pub color: ColorChoice,
    /// How the result is shown
    #[arg(long, value_name = "FORMAT", value_enum, default_value_t)]
    pub output_format: TextOrJson,
    #[command(flatten)]
    pub grammars: GrammarArguments,
    #[command(flatten)]
    pub reading: ReadingArguments,
}

#[derive(Args)]
pub struct ExtractArguments {
    #[command(flatten)]
    pub file: OneFile,
    /// The symbols to keep, such as @main or @kernels::@add
    #[arg(value_name = "@SYMBOL", required = true)]
    pub symbols: Vec<String>,
}

#[derive(Args)]
pub struct RoundtripArguments {
    #[command(flatten)]
    pub grammars: GrammarArguments,
    /// How findings are shown
    #[arg(long, value_name = "FORMAT", value_enum, default_value_t)]
    pub output_format: OutputFormat,
    #[command(flatten)]
    pub files: FileArguments,
}

#[derive(Args)]
#[command(group = ArgGroup::new("program").multiple(true))]
pub struct GenerateArguments {
    /// The same seed gives the same module
    #[arg(long, value_name = "N")]
    pub seed: u64,
    /// About how many operations it has [default: 40]
    #[arg(long, value_name = "N", value_parser = within(0..=MAX_GENERATED_SIZE as u64))]
    pub size: Option<usize>,
    /// Scatter blanks, line breaks and comments between the tokens
    #[arg(long)]
    pub careless: bool,
    /// Write a program of the operations of these dialects, to fuzz passes
    #[arg(long, value_name = "NAMES", value_delimiter = ',', group = "program")]
    pub dialects: Vec<String>,
    /// Draw only these operations. * stands for any text
    #[arg(long, value_name = "NAMES", value_delimiter = ',', group = "program")]
    pub ops: Vec<String>,
    /// Keep these operations out. * stands for any text
    #[arg(long, value_name = "NAMES", value_delimiter = ',', requires = "program")]
    pub exclude: Vec<String>,
    /// Also make operations whose C++ has rules that the grammar lacks
    #[arg(long, requires = "program")]
    pub unchecked: bool,
    /// Do not name the operations that cannot be made
    #[arg(short, long)]
    pub quiet: bool,
    #[command(flatten)]
    pub grammars: GrammarArguments,
    #[command(flatten)]
    pub settings: SettingsArguments,
}

#[derive(Args)]
pub struct ReduceArguments {
    /// The file, or - for standard input. It is never changed
    pub file: PathBuf,
    /// Keep a text for which the command prints this, in place of one on which it fails alike
    #[arg(long = "match", value_name = "REGEX", value_parser = pattern)]
    pub pattern: Option<Regex>,
    /// The file to keep the smallest text so far in [default: standard output, at the end]
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// The time limit of each run [default: ten times the first, and at least 2]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
    /// How many runs to have at once [default: one for each core]
    #[arg(short, long, value_name = "N", value_parser = within(THREADS))]
    pub jobs: Option<usize>,
    #[command(flatten)]
    pub grammars: GrammarArguments,
    #[command(flatten)]
    pub reading: ReadingArguments,
    /// A program and its arguments. {} stands for the file, which is otherwise its standard input
    #[arg(last = true, required = true, value_name = "COMMAND")]
    pub command: Vec<OsString>,
}

#[derive(Args)]
pub struct ImportArguments {
    /// Folders to search for dialects, TableGen files, or *.json files from `llvm-tblgen --dump-json`
    #[arg(value_name = "PATH", required = true)]
    pub paths: Vec<PathBuf>,
    #[command(flatten)]
    pub tablegen: TablegenArguments,
    /// The file to write, or a folder to write one file a dialect in [default: standard output]
    #[arg(short, long, value_name = "PATH")]
    pub output: Option<PathBuf>,
    /// Also import the definitions that mlirkit already knows
    #[arg(long)]
    pub keep_upstream: bool,
}

#[derive(Args)]
pub struct TablegenArguments {
    /// A folder in which TableGen looks for included files, such as that of MLIR's own
    #[arg(short = 'I', value_name = "DIR")]
    pub include: Vec<PathBuf>,
    /// The llvm-tblgen program [default: the one beside MLIR's includes, or the newest on PATH]
    #[arg(long, value_name = "PROGRAM")]
    pub tblgen: Option<PathBuf>,
}

#[derive(Args)]
pub struct RunArguments {
    #[command(flatten)]
    pub file: OneFile,
    /// The function to call
    #[arg(long, value_name = "NAME", default_value = "main")]
    pub entry: String,
    /// Its arguments: integers, floats, true or false
    #[arg(value_name = "ARG", allow_negative_numbers = true)]
    pub values: Vec<String>,
}

#[derive(Args)]
pub struct OneFile {
    /// The file, or - for standard input
    pub file: PathBuf,
    #[command(flatten)]
    pub grammars: GrammarArguments,
    /// How errors are shown
    #[arg(long, value_name = "FORMAT", default_value = "full", value_parser = formats(["full", "concise"]))]
    pub output_format: OutputFormat,
    #[command(flatten)]
    pub reading: ReadingArguments,
}

#[derive(Args, Default)]
pub struct FileArguments {
    /// Files, folders to search for *.mlir, or - for standard input [default: .]
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Apply the `exclude` setting to the paths that are named, too
    #[arg(long)]
    pub force_exclude: bool,
    #[command(flatten)]
    pub reading: ReadingArguments,
}

#[derive(Args, Default)]
pub struct ReadingArguments {
    /// The path that standard input stands for, in messages and to find its settings
    #[arg(long, value_name = "PATH", default_value = "<stdin>")]
    pub stdin_filename: PathBuf,
    #[command(flatten)]
    pub settings: SettingsArguments,
}

#[derive(Args, Default)]
pub struct SettingsArguments {
    /// Use these settings for all files, in place of the nearest mlirkit.toml
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// Use no mlirkit.toml
    #[arg(long, conflicts_with = "config")]
    pub isolated: bool,
}

#[derive(Args, Default)]
pub struct LspArguments {
    #[command(flatten)]
    pub grammars: GrammarArguments,
    #[command(flatten)]
    pub settings: SettingsArguments,
    /// Some editors pass this to every server
    #[arg(long, hide = true)]
    stdio: bool,
}

#[derive(Args, Default)]
pub struct GrammarArguments {
    /// A .ops grammar to load, or a folder of them. A later one overlays an earlier one
    #[arg(long = "dialect", value_name = "PATH")]
    pub files: Vec<PathBuf>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize, ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Mode {
    SyntaxOnly,
    #[default]
    Default,
    Strict,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum OutputFormat {
    /// With the lines involved
    #[default]
    Full,
    /// One line each: path:line:column: error: message
    Concise,
    /// One array, on standard output
    Json,
    /// Annotations for GitHub Actions, on standard output
    Github,
    /// A SARIF 2.1.0 log, on standard output
    Sarif,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum TextOrJson {
    #[default]
    Text,
    Json,
}

impl OutputFormat {
    pub fn is_for_programs(self) -> bool {
        !matches!(self, OutputFormat::Full | OutputFormat::Concise)
    }
}

fn formats(names: impl Into<PossibleValuesParser>) -> impl TypedValueParser<Value = OutputFormat> {
    names.into().try_map(|name| OutputFormat::from_str(&name, false))
}

fn line_range(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (first, last) = text.split_once(':').unwrap_or((text, text));
    match (first.parse(), last.parse()) {
        (Ok(0), _) => Err("lines count from 1"),
        (Ok(first), Ok(last)) if first <= last => Ok(first..=last),
        (Ok(_), Ok(_)) => Err("the first line comes after the last"),
        _ => Err("expected the first and the last line, such as 10:20"),
    }
}

fn dump_number(text: &str) -> Result<usize, &'static str> {
    text.parse().ok().filter(|&number| number > 0).ok_or("expected the number of a dump, from 1")
}

/// A dump of a function does not name its module, so of `@outer::@inner` only the end counts.
fn symbol_name(text: &str) -> Result<String, Infallible> {
    let last = text.rsplit_once("::@").map_or(text.trim_start_matches('@'), |(_, last)| last);
    Ok(last.trim_matches('"').into())
}

fn within(range: RangeInclusive<u64>) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(range)
}

/// As with grep, `^` and `$` match at each line.
fn pattern(text: &str) -> Result<Regex, regex::Error> {
    RegexBuilder::new(text).multi_line(true).crlf(true).build()
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|it| Duration::try_from_secs_f64(it).ok());
    time.filter(|it| !it.is_zero()).ok_or("expected a number of seconds above 0")
}
