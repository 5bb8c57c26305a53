//! What a command reads: its files, and the settings and grammars that govern each.

#[cfg(unix)]
mod bulk;
mod finder;
pub mod grammars;
pub mod paths;
mod settings;
pub mod source;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use finder::{Finder, SETTINGS_FILE, resolved};
pub use settings::Settings;

pub struct Input {
    /// The name that messages show.
    pub name: String,
    /// `None` for standard input.
    pub path: Option<PathBuf>,
    pub settings: Arc<Settings>,
    /// Whether this is standard input under an excluded name, which `fmt` must still echo. An
    /// excluded file never becomes an input.
    pub is_excluded: bool,
    /// Whether the command has no other input.
    pub is_alone: bool,
}

impl Input {
    /// `None` if the input's settings are faulty.
    pub fn new(path: &Path, stdin_name: &Path, finder: &Finder) -> Option<Input> {
        let is_stdin = path == Path::new("-");
        let named = if is_stdin { stdin_name } else { path };
        Some(Input {
            name: named.strip_prefix(".").unwrap_or(named).display().to_string(),
            path: (!is_stdin).then(|| path.into()),
            settings: finder.settings_of(named)?,
            is_excluded: false,
            is_alone: true,
        })
    }

    /// The absolute path of the file, or of the one that standard input stands for.
    pub fn resolved_path(&self) -> PathBuf {
        resolved(self.path.as_deref().unwrap_or(Path::new(&self.name)))
    }
}
