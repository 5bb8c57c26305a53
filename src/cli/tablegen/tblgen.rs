//! Runs `llvm-tblgen`.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::installation::{self, OP_BASE, VERSION_HEADER};

const PROGRAM: &str = "llvm-tblgen";
const NOT_FOUND: &str = "install it (on Debian: `apt-get install llvm-22`), name it with --tblgen, \
                         or give `mlirkit import` the output of `llvm-tblgen --dump-json` as a .json file";
pub const MISSING_INCLUDE: &str = "help: pass the folder that holds the included file with -I. \
                                   On Debian, libmlir-22-dev puts MLIR's own in /usr/lib/llvm-22/include";

pub struct Tblgen(PathBuf);

/// What `llvm-tblgen` said of a file that it refused.
pub struct Complaint(pub String);

impl Complaint {
    pub fn missing_include(&self) -> Option<&str> {
        // Releases differ in the case of the first letter.
        let (_, rest) = self.0.split_once("ould not find include file '")?;
        rest.lines().next()?.trim_end().strip_suffix('\'')
    }

    /// The line with the first error.
    pub fn summary(&self) -> &str {
        let error = self.0.lines().find(|line| line.contains("error:"));
        error.or(self.0.lines().next()).unwrap_or("no reason given")
    }
}

impl Tblgen {
    /// The `named` program, or the one of the LLVM that the include `folders` belong to. Else the
    /// newest on `PATH`, since an older one may not read newer files.
    pub fn choose(named: Option<&Path>, folders: &[PathBuf]) -> Tblgen {
        let is_of_llvm =
            |it: &&PathBuf| [OP_BASE, VERSION_HEADER].iter().any(|file| it.join(file).is_file());
        let beside = |folder: &PathBuf| {
            let program = folder.canonicalize().ok()?.with_file_name("bin").join(PROGRAM);
            Some(program.with_extension(std::env::consts::EXE_EXTENSION)).filter(|it| it.is_file())
        };
        // A run may be in another folder, from which a relative path would lead elsewhere.
        let anchored = |path: &Path| match path.components().count() {
            1 => path.into(),
            _ => std::path::absolute(path).unwrap_or_else(|_| path.into()),
        };
        let program = (named.map(anchored))
            .or_else(|| folders.iter().filter(is_of_llvm).find_map(beside))
            .or_else(|| installation::numbered_on_path(PROGRAM).next());
        Tblgen(program.unwrap_or(PROGRAM.into()))
    }

    /// The records of a `.td` file as JSON. TableGen looks for includes in `working_folder` before
    /// all `folders`. The outer error says why the program cannot be run at all.
    pub fn dump<'a>(
        &self,
        file: &Path,
        working_folder: &Path,
        folders: impl IntoIterator<Item = &'a Path>,
    ) -> Result<Result<String, Complaint>, String> {
        let mut command = Command::new(&self.0);
        let mut seen = std::collections::HashSet::new();
        for folder in folders.into_iter().filter(|&folder| seen.insert(folder)) {
            command.arg("-I").arg(folder);
        }
        command.current_dir(working_folder).arg("--dump-json").arg("--").arg(file);
        let output = command.output().map_err(|error| match error.kind() {
            ErrorKind::NotFound => format!("there is no `{self}`; {NOT_FOUND}"),
            _ => format!("cannot run `{self}`: {error}"),
        })?;
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        Ok(if output.status.success() {
            Ok(text(&output.stdout))
        } else {
            Err(Complaint(text(&output.stderr)))
        })
    }
}

impl std::fmt::Display for Tblgen {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.display().fmt(formatter)
    }
}
