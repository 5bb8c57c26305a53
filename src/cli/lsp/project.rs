//! The settings, grammars and baseline that govern a file, loaded again when they change on disk.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};
use std::time::SystemTime;

use mlirkit::editor::Document;
use mlirkit::{Dialects, LoadOptions};

use super::capabilities::Client;
use super::transport::warn_user;
use crate::arguments::{LspArguments, Mode, OutputFormat, SettingsArguments};
use crate::baseline::Baseline;
use crate::checker::Checker;
use crate::input::{Finder, Settings, grammars};
use crate::output::{Outcome, Status};

/// When a file or a folder was last changed, and its size. `None` if there is none.
type Stamp = Option<(SystemTime, u64)>;

fn stamp(path: &Path) -> Stamp {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

pub struct Project {
    /// `None` if they are faulty.
    pub settings: Option<Arc<Settings>>,
    /// The name and the text of each grammar.
    pub grammars: Vec<(String, String)>,
    pub baseline: Option<Arc<Baseline>>,
    pub mode: Mode,
    options: LoadOptions,
    /// What went wrong in loading, for the user.
    problems: String,
    stamps: Vec<(PathBuf, Stamp)>,
}

impl Project {
    fn load(file: Option<&Path>, flags: &[PathBuf]) -> Project {
        let chosen = SettingsArguments { config: file.map(Into::into), isolated: file.is_none() };
        let stamped = |path: PathBuf| (path.clone(), stamp(&path));
        let mut stamps = Vec::from_iter(chosen.config.clone().map(stamped));
        let finder = Finder::new(&chosen, OutputFormat::Concise);
        let (settings, mut problems) = (finder.settings_of(Path::new(".")), finder.finish());

        let fallback = Settings::default();
        let usable = settings.as_deref().unwrap_or(&fallback);
        for path in usable.grammars.iter().chain(flags).chain(&usable.baseline) {
            let inside = mlirkit::Dialects::files_in(path).unwrap_or_default();
            stamps.extend(inside.into_iter().chain([path.clone()]).map(stamped));
        }
        let grammars = grammars::read(usable, flags, &mut problems);
        let dialects = grammars.clone().and_then(|it| grammars::compile(it, &mut problems));
        // Without the project's grammars, only errors of syntax are sure to be errors.
        let mode =
            if settings.is_some() && dialects.is_some() { usable.mode } else { Mode::SyntaxOnly };
        let baseline = Baseline::of(usable, false, &mut problems).flatten();
        Project {
            grammars: grammars.unwrap_or_default(),
            baseline,
            mode,
            options: Checker::options(dialects.unwrap_or_else(Dialects::upstream), usable.lit),
            problems: described(&problems, mode != usable.mode || settings.is_none()),
            settings,
            stamps,
        }
    }

    pub fn open(&self, text: String) -> Document {
        match self.mode {
            Mode::SyntaxOnly => Document::syntax_only(text, &self.options),
            _ => Document::new(text, &self.options),
        }
    }

    fn is_current(&self) -> bool {
        // Faulty settings may name a grammar that is yet to be made.
        self.settings.is_some() && self.stamps.iter().all(|(path, old)| stamp(path) == *old)
    }
}

fn described(problems: &Outcome, is_reduced: bool) -> String {
    match problems.status {
        Status::Clean => String::new(),
        _ if is_reduced => {
            format!("{}Until this is fixed, only syntax is checked.", problems.messages)
        }
        _ => problems.messages.trim_end().into(),
    }
}

/// The projects of the open files, by their settings file.
pub struct Projects<'a> {
    arguments: &'a LspArguments,
    loaded: HashMap<Option<PathBuf>, Weak<Project>>,
}

impl<'a> Projects<'a> {
    pub fn new(arguments: &'a LspArguments) -> Self {
        Projects { arguments, loaded: HashMap::new() }
    }

    pub fn excludes(&self, path: &Path) -> bool {
        Finder::new(&self.arguments.settings, OutputFormat::Concise).excludes_with_folders(path)
    }

    /// The same project as before, unless one of its files has changed. A buffer without a path has
    /// the project of the workspace.
    pub fn of(&mut self, path: Option<&Path>, client: &Client) -> Arc<Project> {
        let in_root = client.root.as_ref().map(|root| root.join("untitled"));
        let path = path.or(in_root.as_deref());
        let file = match &self.arguments.settings {
            SettingsArguments { isolated: true, .. } => None,
            SettingsArguments { config, .. } => {
                config.clone().or_else(|| Finder::nearest_file(path?))
            }
        };
        let old = self.loaded.get(&file).and_then(Weak::upgrade);
        if let Some(old) = old.clone().filter(|it| it.is_current()) {
            return old;
        }
        let new = Arc::new(Project::load(file.as_deref(), &self.arguments.grammars.files));
        match old.filter(|old| old.problems == new.problems) {
            Some(old) if old.settings.is_none() => return old,
            None if !new.problems.is_empty() => warn_user(new.problems.clone()),
            _ => {}
        }
        self.loaded.insert(file, Arc::downgrade(&new));
        new
    }
}
