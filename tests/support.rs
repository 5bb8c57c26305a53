//! Helpers that several test modules share.

#![cfg_attr(not(feature = "cli"), allow(dead_code, reason = "only tests of the command use all"))]

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// The files with this extension under a folder of the project, or under any absolute path.
pub fn files(folder: impl AsRef<Path>, extension: &str) -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    let mut found = Vec::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            found.extend(files(&path, extension));
        } else if path.extension().is_some_and(|actual| actual == extension) {
            found.push(path);
        }
    }
    found.sort();
    found
}

pub fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap()
}

pub fn file_name(path: &Path) -> &str {
    path.file_name().unwrap().to_str().unwrap()
}

#[derive(Debug)]
pub struct Run {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

pub fn run(command: &mut Command, input: impl AsRef<[u8]>) -> Run {
    let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = piped.spawn().unwrap_or_else(|error| panic!("cannot run {piped:?}: {error}"));
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
    let output = std::thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input).ok());
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
    Run { status: output.status.code(), out: text(&output.stdout), err: text(&output.stderr) }
}

fn run_mlir_opt(flags: &str, text: &str) -> Run {
    let mut command = Command::new(std::env::var("MLIR_OPT").unwrap_or("mlir-opt-22".into()));
    command.args(["--allow-unregistered-dialect", "--mlir-disable-threading"]);
    run(command.args(flags.split_whitespace()), text)
}

/// What mlir-opt prints for a text, or its complaint. `MLIR_OPT` names the program.
pub fn mlir_opt(flags: &str, text: &str) -> Result<String, String> {
    let done = run_mlir_opt(flags, text);
    if done.status == Some(0) { Ok(done.out) } else { Err(done.err) }
}

/// What mlir-opt prints for each text, or `None` where it refuses or crashes. One process takes
/// many texts, since starting it costs more than reading one. Locations count lines in the batch.
pub fn mlir_opt_each(flags: &str, texts: &[impl AsRef<str>]) -> Vec<Option<String>> {
    // mlir-opt's time for each text grows with the size of its whole input.
    texts.chunks(32).flat_map(|batch| mlir_opt_batch(flags, batch)).collect()
}

fn mlir_opt_batch(flags: &str, texts: &[impl AsRef<str>]) -> Vec<Option<String>> {
    const MARKER: &str = "//====next-text====";
    if let [only] = texts {
        return vec![mlir_opt(flags, only.as_ref()).ok()];
    }
    let batch = Vec::from_iter(texts.iter().map(AsRef::as_ref)).join(&format!("\n{MARKER}\n"));
    let split_flags = format!("{flags} --split-input-file={MARKER} --output-split-marker={MARKER}");
    let done = run_mlir_opt(&split_flags, &batch);
    let outputs: Vec<_> = done.out.split(&format!("{MARKER}\n")).collect();
    if matches!(done.status, Some(0 | 1)) && outputs.len() == texts.len() {
        return outputs.into_iter().map(|out| (!out.is_empty()).then(|| out.into())).collect();
    }
    // A crash takes the whole batch with it, so bisect.
    let (first, second) = texts.split_at(texts.len() / 2);
    [first, second].into_iter().flat_map(|half| mlir_opt_batch(flags, half)).collect()
}

/// The folder that holds `mlir/IR/OpBase.td`. `MLIR_INCLUDE` names another.
pub fn mlir_include() -> String {
    std::env::var("MLIR_INCLUDE").unwrap_or("/usr/lib/llvm-22/include".into())
}

/// TableGen for a dialect of this name.
pub fn td_dialect(name: &str) -> String {
    format!(
        "#ifndef {name}_TD\n#define {name}_TD\ninclude \"mlir/IR/OpBase.td\"
        def {name}_Dialect : Dialect {{ let name = \"{name}\"; }}
        class {name}_Op<string mnemonic> : Op<{name}_Dialect, mnemonic>;\n#endif\n"
    )
}

/// TableGen that includes some files, and defines an operation such as `toy.halt`.
pub fn td_operation(includes: &[&str], name: &str) -> String {
    let (dialect, name) = name.split_once('.').unwrap();
    let includes = String::from_iter(includes.iter().map(|file| format!("include \"{file}\"\n")));
    format!(
        "{includes}def {dialect}_{name} : {dialect}_Op<\"{name}\"> {{ let assemblyFormat = \"attr-dict\"; }}\n"
    )
}

/// The command that was just built, unless `MLIRKIT` names another.
#[cfg(feature = "cli")]
pub fn mlirkit(arguments: &str) -> Command {
    let mut command =
        Command::new(std::env::var("MLIRKIT").unwrap_or(env!("CARGO_BIN_EXE_mlirkit").into()));
    command.args(arguments.split_whitespace());
    command
}

/// A scratch folder to run the command in.
pub struct Project(tempfile::TempDir);

impl Project {
    pub fn new(files: &[(&str, impl AsRef<[u8]>)]) -> Self {
        let project = Project(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, contents)| project.write(name, contents));
        project
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    #[cfg(feature = "cli")]
    pub fn run(&self, arguments: &str) -> Run {
        run(mlirkit(arguments).current_dir(&self.0), "")
    }
}
