//! Finds the MLIR that a project is built with, and tells its version.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::sources::Surroundings;

/// The file by which MLIR's include folder is known.
pub const OP_BASE: &str = "mlir/IR/OpBase.td";
pub const VERSION_HEADER: &str = "llvm/Config/llvm-config.h";
pub const NO_MLIR: &str = "MLIR's .td files were not found; pass the folder that holds mlir/IR/OpBase.td \
                           with -I. On Debian, libmlir-22-dev puts it in /usr/lib/llvm-22/include";
pub const CMAKE_CACHE: &str = "CMakeCache.txt";
const BUILT_IN_VERSION: u32 = 22;

pub struct Installation {
    /// The folder that holds [`OP_BASE`].
    pub folder: PathBuf,
    /// The major and the minor version. A source tree has none.
    version: Option<(u32, u32)>,
}

impl Installation {
    /// The MLIR in the include `folders`. If they have none, those of the project's build, of its own
    /// copy of LLVM or of an installed one are added to them.
    pub fn find(folders: &mut Vec<PathBuf>, surroundings: &Surroundings) -> Option<Installation> {
        if !has_mlir(folders) {
            let projects = surroundings.projects.iter();
            let built = projects.clone().flat_map(|it| cmake_caches(it)).map(|it| of_build(&it));
            let copied = projects.map(|it| Vec::from_iter(surroundings.folder_of(OP_BASE, it)));
            let programs =
                ["llvm-config".into()].into_iter().chain(numbered_on_path("llvm-config"));
            let installed = programs.map(|it| Vec::from_iter(of_llvm_config(&it)));
            folders.extend(built.chain(copied).chain(installed).find(|it| has_mlir(it))?);
        }
        let folder = folders.iter().find(|it| it.join(OP_BASE).is_file())?.clone();
        let version = [&folder].into_iter().chain(&*folders).find_map(|it| version(it));
        Some(Installation { folder, version })
    }

    /// Whether mlirkit's own grammars are of this release. Minor version 0 is the work towards one.
    pub fn is_built_in(&self) -> bool {
        self.version.is_some_and(|(major, minor)| major == BUILT_IN_VERSION && minor > 0)
    }

    /// "MLIR 19.1"
    pub fn name(&self) -> String {
        self.version.map_or("the MLIR".into(), |(major, minor)| format!("MLIR {major}.{minor}"))
    }
}

fn has_mlir(folders: &[PathBuf]) -> bool {
    folders.iter().any(|folder| folder.join(OP_BASE).is_file())
}

fn version(folder: &Path) -> Option<(u32, u32)> {
    let header = fs::read_to_string(folder.join(VERSION_HEADER)).ok()?;
    let number = |name: &str| {
        let (_, rest) = header.split_once(&format!("#define LLVM_VERSION_{name} "))?;
        rest.split_whitespace().next()?.parse().ok()
    };
    Some((number("MAJOR")?, number("MINOR")?))
}

/// Those in the project's folder and up to two below, as in `build/debug`. The latest is first.
fn cmake_caches(project: &Path) -> Vec<PathBuf> {
    let mut walker = ignore::WalkBuilder::new(project);
    let entries = walker.standard_filters(false).follow_links(true).max_depth(Some(3)).build();
    let caches = entries.flatten().filter(|entry| entry.file_name() == CMAKE_CACHE);
    let mut caches = Vec::from_iter(caches.map(ignore::DirEntry::into_path));
    caches.sort_by_cached_key(|it| {
        std::cmp::Reverse(it.metadata().and_then(|it| it.modified()).ok())
    });
    caches
}

/// The include folders of the MLIR that a CMake build uses.
fn of_build(cache: &Path) -> Vec<PathBuf> {
    // `MLIR_DIR` is `lib/cmake/mlir` in an installation, or in a build of LLVM.
    let package = cached_path(cache, "MLIR_DIR");
    let prefix = package.as_deref().and_then(|package| package.ancestors().nth(3));
    match prefix {
        Some(prefix) if prefix.join(CMAKE_CACHE).is_file() => {
            of_llvm_build(&prefix.join(CMAKE_CACHE))
        }
        Some(prefix) if has_mlir(&[prefix.join("include")]) => vec![prefix.join("include")],
        _ => of_llvm_build(cache),
    }
}

/// A build of LLVM has the generated `.td` files, and its source tree the others.
fn of_llvm_build(cache: &Path) -> Vec<PathBuf> {
    let folders = cached_path(cache, "LLVM_SOURCE_DIR").zip(cached_path(cache, "LLVM_BINARY_DIR"));
    let Some((source, build)) = folders else { return Vec::new() };
    let roots = [source.with_file_name("mlir"), build.join("tools/mlir"), build, source];
    roots.map(|root| root.join("include")).into()
}

/// The value in the line `NAME:TYPE=value`.
fn cached_path(cache: &Path, name: &str) -> Option<PathBuf> {
    let bytes = fs::read(cache).ok()?;
    String::from_utf8_lossy(&bytes).lines().find_map(|line| {
        let (_, value) = line.strip_prefix(name)?.strip_prefix(':')?.split_once('=')?;
        Some(cache.parent()?.join(value))
    })
}

fn of_llvm_config(program: &Path) -> Option<PathBuf> {
    let output = Command::new(program).arg("--includedir").output().ok()?;
    Some(PathBuf::from(str::from_utf8(&output.stdout).ok()?.trim())).filter(|it| it.is_absolute())
}

/// Each `program-N` on `PATH`, from the highest N down.
pub fn numbered_on_path(program: &str) -> impl Iterator<Item = PathBuf> + use<> {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let entries = std::env::split_paths(&path).flat_map(fs::read_dir).flatten().flatten();
    let mut numbered = Vec::from_iter(entries.filter_map(|entry| {
        let name = entry.file_name();
        let number: u32 = name.to_str()?.strip_prefix(program)?.strip_prefix('-')?.parse().ok()?;
        Some((number, std::path::absolute(entry.path()).ok()?))
    }));
    numbered.sort();
    numbered.into_iter().rev().map(|(_, path)| path)
}
