//! Finds the `mlirkit.toml` that governs a file.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::{Settings, source};
use crate::arguments::{OutputFormat, SettingsArguments};
use crate::output::console::name_from_here;
use crate::output::{Outcome, Status};
use crate::threads;

pub const SETTINGS_FILE: &str = "mlirkit.toml";

/// The settings for a file. `None` if they are faulty, which was reported to `problems`.
type Found = Option<Arc<Settings>>;

pub struct Finder {
    /// The settings that `--config` or `--isolated` chose for all files.
    chosen: Option<Found>,
    cache: Mutex<SettingsCache>,
}

struct SettingsCache {
    by_folder: HashMap<PathBuf, Found>,
    problems: Outcome,
}

impl Finder {
    pub fn new(arguments: &SettingsArguments, format: OutputFormat) -> Finder {
        let mut problems = Outcome::new(format);
        let chosen = match &arguments.config {
            Some(file) => Some(read(&resolved(file), &mut problems)),
            None => arguments.isolated.then(|| Some(Arc::default())),
        };
        Finder { chosen, cache: Mutex::new(SettingsCache { by_folder: HashMap::new(), problems }) }
    }

    /// The settings file above a resolved path, as it is now.
    pub fn nearest_file(path: &Path) -> Option<PathBuf> {
        path.ancestors().skip(1).map(|folder| folder.join(SETTINGS_FILE)).find(|it| it.is_file())
    }

    pub fn settings_of(&self, path: &Path) -> Found {
        self.around(&resolved(path))
    }

    /// Whether the settings that govern a file or folder exclude it.
    pub fn excludes(&self, path: &Path, is_folder: bool) -> bool {
        self.excludes_resolved(&resolved(path), is_folder)
    }

    /// Whether the path, or any folder above it, is excluded.
    pub fn excludes_with_folders(&self, path: &Path) -> bool {
        let path = resolved(path);
        // From the outside in, so that no settings in an excluded folder are read.
        let mut folders = Vec::from_iter(path.ancestors()).into_iter().rev();
        folders.any(|it| self.excludes_resolved(it, it != path || path.is_dir()))
    }

    /// Ends the search, and returns the errors in the settings files that were read. The lowest of
    /// their `threads` holds from here on.
    pub fn finish(self) -> Outcome {
        let limit = self.thread_limit();
        limit.into_iter().for_each(threads::limit);
        self.cache.into_inner().unwrap_or_else(PoisonError::into_inner).problems
    }

    /// What the flag says, or else the settings that were read so far.
    pub fn thread_limit(&self) -> Option<usize> {
        let cache = self.cache.lock().unwrap_or_else(PoisonError::into_inner);
        let settings = cache.by_folder.values().chain(&self.chosen).flatten();
        threads::chosen_limit().or_else(|| settings.filter_map(|it| it.threads).min())
    }

    fn excludes_resolved(&self, path: &Path, is_folder: bool) -> bool {
        self.around(path).is_some_and(|settings| settings.excludes(path, is_folder))
    }

    fn around(&self, path: &Path) -> Found {
        self.chosen.clone().unwrap_or_else(|| {
            let mut cache = self.cache.lock().unwrap_or_else(PoisonError::into_inner);
            cache.of_folder(path.parent().unwrap_or(path))
        })
    }
}

impl SettingsCache {
    fn of_folder(&mut self, folder: &Path) -> Found {
        if let Some(known) = self.by_folder.get(folder) {
            return known.clone();
        }
        let file = folder.join(SETTINGS_FILE);
        let found = match folder.parent() {
            _ if file.is_file() => read(&file, &mut self.problems),
            Some(parent) => self.of_folder(parent),
            None => Some(Arc::default()),
        };
        self.by_folder.insert(folder.into(), found.clone());
        found
    }
}

fn read(file: &Path, problems: &mut Outcome) -> Found {
    let name = name_from_here(file);
    let text = source::read_text(file, &name, problems)?;
    let settings = Settings::parse(&text, file.parent().unwrap_or(file)).map_err(|error| {
        problems.report(&name, &text, &[error]);
        problems.raise(Status::Failure);
    });
    settings.ok().map(Arc::new)
}

/// The absolute path without `..`. A link keeps its own name, and the file need not exist.
pub fn resolved(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.into());
    let mut folders = absolute.ancestors().skip(usize::from(absolute.file_name().is_some()));
    let found = folders.find_map(|folder| {
        let rest = absolute.strip_prefix(folder).ok()?;
        Some(folder.canonicalize().ok()?.components().chain(rest.components()).collect())
    });
    found.unwrap_or(absolute)
}
