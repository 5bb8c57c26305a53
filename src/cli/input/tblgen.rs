//! Runs `llvm-tblgen`.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::arguments::ImportArguments;

const PROGRAM: &str = "llvm-tblgen";
const NOT_FOUND: &str = "install it (on Debian: `apt-get install llvm-22`), name it with --tblgen, \
                         or pass the output of `llvm-tblgen --dump-json` as a .json file";
const MISSING_INCLUDE: &str = "help: pass the folder that holds the included file with -I. \
                               On Debian, libmlir-22-dev puts MLIR's own in /usr/lib/llvm-22/include";

/// The records of a `.td` file as JSON.
pub fn dump(file: &Path, arguments: &ImportArguments) -> Result<String, String> {
    let program = arguments.tblgen.clone().unwrap_or_else(newest_on_path);
    let mut command = Command::new(&program);
    let beside = file.parent().filter(|folder| folder.is_dir());
    for folder in arguments.include.iter().map(PathBuf::as_path).chain(beside) {
        command.arg("-I").arg(folder);
    }
    let output = command.arg("--dump-json").arg("--").arg(file).output().map_err(|error| {
        match error.kind() {
            ErrorKind::NotFound => format!("there is no `{}`; {NOT_FOUND}", program.display()),
            _ => format!("cannot run `{}`: {error}", program.display()),
        }
    })?;
    if output.status.success() {
        return Ok(String::from_utf8_lossy(&output.stdout).into_owned());
    }
    let complaint = String::from_utf8_lossy(&output.stderr);
    let help = if complaint.to_lowercase().contains("could not find include") {
        MISSING_INCLUDE
    } else {
        ""
    };
    Err(format!("`{}` failed\n{complaint}{help}", program.display()).trim_end().into())
}

/// The `llvm-tblgen-N` on `PATH` with the highest N, since an older one may not read newer files.
fn newest_on_path() -> PathBuf {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let programs = std::env::split_paths(&path).flat_map(std::fs::read_dir).flatten().flatten();
    let versions = programs.filter_map(|program| {
        let version: u32 =
            program.file_name().to_str()?.strip_prefix(PROGRAM)?.strip_prefix('-')?.parse().ok()?;
        Some((version, program.path()))
    });
    versions.max().map_or(PROGRAM.into(), |(_, program)| program)
}
