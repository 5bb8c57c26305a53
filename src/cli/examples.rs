//! The examples at the end of each `--help` page.

pub const MAIN: &str = "\
Examples:
  mlirkit init                 Set up the project in this folder
  mlirkit fmt                  Format every .mlir file under this folder
  mlirkit check test/          Report the errors in a folder
  mlirkit help check           Show a command's options and examples

Settings come from the nearest mlirkit.toml above each file.
Exit status: 0 if all is well, 1 for findings or differences, 2 if mlirkit could not do its job.";

pub const INIT: &str = "\
Examples:
  mlirkit init                                 Use the MLIR of the CMake build, or an installed one
  mlirkit init -I /usr/lib/llvm-19/include     Use this MLIR

Run it again to refresh the imported grammars. Your settings, overlays and baseline are kept.";

pub const FMT: &str = "\
Examples:
  mlirkit fmt test/                            Format a folder in place
  mlirkit fmt --diff --width 100               Show what wrapping would change
  mlirkit fmt --lines 10:20 a.mlir             Format only the ops that you changed
  mlirkit fmt --check --output-format github   Annotate a pull request
  mlirkit fmt --elide 256 model.mlir           Read a dump without its weights";

pub const CHECK: &str = "\
Examples:
  mlirkit check                                Check this folder by MLIR 22's grammars
  mlirkit check --syntax-only                  Check files of any MLIR version
  mlirkit check --strict --dialect toy.ops     Check your own dialect too
  mlirkit check --lit test/                    Find FileCheck lines that test nothing, too
  mlirkit check --update-baseline              Accept today's findings, so that only new ones fail
  mlirkit check --output-format sarif          Write a log for code scanning";

pub const PRINT: &str = "\
Examples:
  mlirkit print a.mlir                         Print the custom form, with values renumbered
  mlirkit print --generic a.mlir               Print the generic form";

pub const OUTLINE: &str = "\
Examples:
  mlirkit outline model.mlir                   List a dump's functions and globals
  mlirkit outline --output-format json src/    The same for a program";

pub const STATS: &str = "\
Examples:
  mlirkit stats a.mlir                         Count ops, attributes, regions, blocks and values
  mlirkit stats --by-op a.mlir                 Count the ops of each name";

pub const DIFF: &str = "\
Examples:
  mlirkit diff old.mlir new.mlir               Show the ops that differ, whatever their names
  mlirkit diff --summary old.mlir new.mlir     Count them by op
  git difftool -y -x 'mlirkit diff'            Compare the files that you have changed";

pub const PASSES: &str = "\
Examples:
  mlirkit passes log.txt --symbol @f --changed List the passes that changed @f
  mlirkit passes log.txt --diff 12             Show what changed in dump 12
  mlirkit passes log.txt --changed -o dumps    Write a file for each dump with a change";

pub const EXTRACT: &str = "\
Example:
  mlirkit extract model.mlir @attention > attention.mlir";

pub const ROUNDTRIP: &str = "\
Example:
  mlirkit roundtrip test/                      Try a folder before formatting it";

pub const GENERATE: &str = "\
Examples:
  mlirkit generate --seed 7 --dialects func,arith,scf | mlir-opt --canonicalize
  mlirkit generate --seed 7 --ops 'arith.*i,scf.for' --exclude 'arith.div*'
  mlirkit generate --seed 7 | mlir-opt --allow-unregistered-dialect";

pub const REDUCE: &str = "\
Examples:
  mlirkit reduce crash.mlir -o small.mlir -- mlir-opt --canonicalize {}
  mlirkit reduce big.mlir --match 'failed to legalize' -- my-opt --convert {}";

pub const IMPORT: &str = "\
Examples:
  mlirkit import . -I /usr/lib/llvm-22/include -o grammars
  mlirkit import ToyOps.td -I include -I /usr/lib/llvm-22/include -o toy.ops";

pub const LOWER: &str = "\
Example:
  mlirkit lower a.mlir > lowered.mlir";

pub const RUN: &str = "\
Examples:
  mlirkit run a.mlir                           Call @main
  mlirkit run a.mlir --entry gcd 12 -18        Call @gcd with two arguments";

pub const LSP: &str = "\
An editor starts this. In Neovim:
  vim.lsp.config('mlirkit', { cmd = { 'mlirkit', 'lsp' }, filetypes = { 'mlir' } })
  vim.lsp.enable('mlirkit')";

pub const COMPLETIONS: &str = "\
Examples:
  source <(mlirkit completions bash)
  mlirkit completions fish > ~/.config/fish/completions/mlirkit.fish";
