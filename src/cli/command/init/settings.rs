//! Gives a project its `mlirkit.toml`, without changing a line that the user wrote.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::{BASELINE, IMPORTED, OVERLAYS};
pub use crate::input::SETTINGS_FILE as FILE;
use crate::input::{Settings, source};
use crate::output::{Outcome, file};

/// Whether the settings in a folder have this text.
pub fn mention(folder: &Path, text: &str) -> bool {
    let settings = source::read_text(&folder.join(FILE), FILE, &mut Outcome::default());
    settings.is_some_and(|settings| settings.contains(text))
}

/// Writes the settings if `here` has none. Existing ones gain the keys that they lack, but only on
/// the first run, since later the user may have removed them. `earlier` governed the folder so far.
pub fn provide(
    here: &Path,
    earlier: &Settings,
    foreign_folders: &[PathBuf],
    is_first_run: bool,
    outcome: &mut Outcome,
) -> Option<()> {
    let (path, exists) = (here.join(FILE), earlier.folder == here);
    let old = if exists { source::read_text(&path, FILE, outcome)? } else { String::new() };
    let keys: toml::Table = toml::from_str(&old).unwrap_or_default();
    let excluded = excluded(here, foreign_folders);
    let wanted = [
        ("dialects", Some(list([IMPORTED, OVERLAYS]))),
        ("baseline", Some(quoted(BASELINE))),
        ("exclude", (!excluded.is_empty()).then(|| list(excluded.iter().map(String::as_str)))),
    ];
    let lacking = wanted.into_iter().filter(|(key, _)| !keys.contains_key(*key));
    let lines = Vec::from_iter(lacking.filter_map(|(key, value)| Some((key, value?))));
    let is_written = !lines.is_empty() && (is_first_run || !exists);
    if is_written {
        let line_break = if old.contains("\r\n") { "\r\n" } else { "\n" };
        let mut text = old.clone();
        if !text.is_empty() && !text.ends_with('\n') {
            text += line_break;
        }
        text.extend(lines.iter().map(|(key, value)| format!("{key} = {value}{line_break}")));
        file::save(&path, &text, outcome).then_some(())?;
        let keys = Vec::from_iter(lines.iter().map(|(key, _)| *key)).join("`, `");
        outcome.messages += &if exists {
            format!("Added `{keys}` to {FILE}.\n")
        } else {
            format!("Wrote {FILE}.\n")
        };
    }
    let gains_dialects = is_written && !keys.contains_key("dialects");
    if !gains_dialects && !earlier.grammars.iter().any(|it| it.starts_with(here.join(IMPORTED))) {
        outcome.messages += &format!(
            "warning: {FILE} does not use the import; put {} in its `dialects`\n",
            list([IMPORTED, OVERLAYS])
        );
    }
    if !exists && !earlier.folder.as_os_str().is_empty() {
        let above = earlier.folder.join(FILE);
        outcome.messages += &format!("note: {} no longer governs this folder\n", above.display());
    }
    Some(())
}

/// Patterns for the folders of other projects. A submodule counts even if it is not checked out, as
/// it may be in CI.
fn excluded(here: &Path, foreign_folders: &[PathBuf]) -> BTreeSet<String> {
    let modules = std::fs::read_to_string(here.join(".gitmodules")).unwrap_or_default();
    let assignments = modules.lines().filter_map(|line| line.split_once('='));
    let submodules = assignments.filter(|(key, _)| key.trim() == "path");
    let submodules = submodules.map(|(_, path)| Path::new(path.trim().trim_matches('"')));
    let found = foreign_folders.iter().filter_map(|folder| folder.strip_prefix(here).ok());
    let pattern = |folder: &Path| {
        let mut pattern = String::from("/");
        for name in folder {
            for character in name.to_string_lossy().chars() {
                pattern.extend("\\*?[]{}".contains(character).then_some('\\'));
                pattern.push(character);
            }
            pattern.push('/');
        }
        pattern
    };
    submodules.chain(found).filter(|it| it.file_name().is_some()).map(pattern).collect()
}

/// A JSON string is a TOML string too.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

fn list<'a>(items: impl IntoIterator<Item = &'a str>) -> String {
    format!("[{}]", Vec::from_iter(items.into_iter().map(quoted)).join(", "))
}
