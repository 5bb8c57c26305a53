//! One `mlirkit.toml`.

use std::ops::{Range, RangeInclusive};
use std::path::{Component, Path, PathBuf};

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use mlirkit::{Code, Diagnostic, FormatOptions, Span};
use serde::Deserialize;
use toml::Spanned;

use crate::arguments::{INDENTS, Mode, THREADS, WIDTHS};

#[derive(Default)]
pub struct Settings {
    pub indent: Option<usize>,
    pub width: Option<usize>,
    pub threads: Option<usize>,
    pub mode: Mode,
    pub lit: bool,
    pub grammars: Vec<PathBuf>,
    pub baseline: Option<PathBuf>,
    /// The folder of the settings file, without links or `..`.
    pub folder: PathBuf,
    exclude: Option<Gitignore>,
}

/// Users keep these files, so a key may be added but never changed.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct SettingsFile {
    indent: Option<Spanned<i64>>,
    width: Option<Spanned<i64>>,
    exclude: Vec<Spanned<String>>,
    dialects: Vec<Spanned<PathBuf>>,
    check: Mode,
    lit: bool,
    baseline: Option<Spanned<PathBuf>>,
    threads: Option<Spanned<i64>>,
}

impl Settings {
    /// The paths in `text` are relative to `folder`.
    pub fn parse(text: &str, folder: &Path) -> Result<Settings, Diagnostic> {
        let written: SettingsFile = toml::from_str(text)
            .map_err(|error| fault(error.span().unwrap_or_default(), in_plain_words(&error)))?;
        let grammar = |path: &Spanned<PathBuf>| {
            Some(folder.join(path.get_ref())).filter(|path| path.exists()).ok_or_else(|| {
                fault(path.span(), "there is no such file or folder, seen from these settings")
            })
        };
        Ok(Settings {
            indent: written.indent.map(|it| number(&it, "indent", INDENTS)).transpose()?,
            width: written.width.map(|it| number(&it, "width", WIDTHS)).transpose()?,
            threads: written.threads.map(|it| number(&it, "threads", THREADS)).transpose()?,
            mode: written.check,
            lit: written.lit,
            grammars: written.dialects.iter().map(grammar).collect::<Result<_, _>>()?,
            baseline: written.baseline.map(|it| baseline(&it, folder)).transpose()?,
            folder: folder.into(),
            exclude: Some(patterns(&written.exclude, folder)?),
        })
    }

    pub fn is_from_file(&self) -> bool {
        self.exclude.is_some()
    }

    pub fn format_options(&self) -> FormatOptions {
        self.indent.into_iter().fold(FormatOptions::new().width(self.width), FormatOptions::indent)
    }

    /// Whether an `exclude` pattern matches this path itself. Its parent folders are not tested.
    pub fn excludes(&self, path: &Path, is_folder: bool) -> bool {
        self.exclude.as_ref().is_some_and(|exclude| exclude.matched(path, is_folder).is_ignore())
    }
}

fn fault(bytes: Range<usize>, message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Code::InvalidSettings, Span::new(bytes), message)
}

/// Rewords serde's messages, which name Rust types, in the terms of the settings file.
fn in_plain_words(error: &toml::de::Error) -> String {
    [
        ("unknown field", "unknown key"),
        ("unknown variant", "unknown mode"),
        ("wanted string or table", "expected one of `syntax-only`, `default`, `strict`"),
        ("expected i64", "expected a whole number"),
        ("expected a sequence", "expected a list in `[…]`"),
        ("\n", " "),
    ]
    .into_iter()
    .fold(error.message().into(), |message: String, (theirs, ours)| message.replace(theirs, ours))
}

fn number(
    written: &Spanned<i64>,
    key: &str,
    allowed: RangeInclusive<u64>,
) -> Result<usize, Diagnostic> {
    let number = u64::try_from(*written.get_ref()).ok().filter(|number| allowed.contains(number));
    number.map(|number| number as usize).ok_or_else(|| {
        let (least, most) = allowed.into_inner();
        fault(written.span(), format!("`{key}` must be between {least} and {most}"))
    })
}

/// A baseline's paths are relative to its settings, so settings in another folder cannot share it.
fn baseline(written: &Spanned<PathBuf>, folder: &Path) -> Result<PathBuf, Diagnostic> {
    let path = written.get_ref();
    let leads_down = |part| matches!(part, Component::Normal(_) | Component::CurDir);
    if path.file_name().is_none() || !path.components().all(leads_down) {
        return Err(fault(
            written.span(),
            "`baseline` must be a relative path to a file, without `..`",
        ));
    }
    Ok(folder.join(path))
}

fn patterns(written: &[Spanned<String>], folder: &Path) -> Result<Gitignore, Diagnostic> {
    let mut builder = GitignoreBuilder::new(folder);
    builder.allow_unclosed_class(false);
    for pattern in written {
        builder
            .add_line(None, pattern.get_ref())
            .map_err(|error| fault(pattern.span(), error.to_string()))?;
    }
    builder.build().map_err(|error| fault(0..0, error.to_string()))
}
