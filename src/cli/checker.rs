//! Checks one file, and holds its findings until a command reports or records them.

use mlirkit::limits::MAX_DIAGNOSTICS;
use mlirkit::{Analysis, Code, Diagnostic, Dialects, LoadOptions, Loaded, Severity};

use crate::arguments::Mode;
use crate::input::{Input, source};
use crate::output::{Finding, Outcome};

pub struct Checker {
    pub mode: Mode,
    options: LoadOptions,
}

pub enum CheckedFile {
    /// The file could not be read, or is not text.
    Unread(Box<Finding>),
    SyntaxOnly(Analysis),
    Loaded(Loaded),
}

impl Checker {
    pub fn new(mode: Mode, dialects: Dialects, lit: bool) -> Checker {
        Checker { mode, options: Checker::options(dialects, lit) }
    }

    pub fn options(dialects: Dialects, lit: bool) -> LoadOptions {
        LoadOptions::new().dialects(dialects).near_misses(true).lit(lit)
    }

    pub fn check(&self, input: &Input) -> CheckedFile {
        self.check_with(input, mlirkit::check)
    }

    /// Also shows each chunk to `visit`, unless only the syntax is checked.
    pub fn check_each(&self, input: &Input, mut visit: impl FnMut(&Loaded)) -> CheckedFile {
        self.check_with(input, |text, options| mlirkit::load_each(text, options, |it| visit(&it)))
    }

    fn check_with(
        &self,
        input: &Input,
        load: impl FnOnce(String, &LoadOptions) -> Loaded,
    ) -> CheckedFile {
        match source::try_read(input) {
            Err(unread) => CheckedFile::Unread(unread.finding),
            Ok(source) if self.mode == Mode::SyntaxOnly => {
                CheckedFile::SyntaxOnly(Analysis::syntax_only(source.text, &self.options))
            }
            Ok(source) => CheckedFile::Loaded(load(source.text, &self.options)),
        }
    }
}

impl CheckedFile {
    pub fn report(&self, name: &str, outcome: &mut Outcome) {
        match self {
            CheckedFile::Unread(finding) => outcome.add((**finding).clone()),
            CheckedFile::SyntaxOnly(analysis) => outcome.report_analysis(name, analysis),
            CheckedFile::Loaded(loaded) => outcome.report_loaded(name, loaded),
        }
    }

    pub fn text(&self) -> &str {
        match self {
            CheckedFile::Unread(_) => "",
            CheckedFile::SyntaxOnly(analysis) => analysis.text(),
            CheckedFile::Loaded(loaded) => loaded.text(),
        }
    }

    /// The diagnostics, even past the limit of those shown, and how many more were only counted.
    pub fn all_diagnostics(&self) -> (Vec<&Diagnostic>, usize) {
        let (all, total) = match self {
            CheckedFile::Unread(_) => (Vec::new(), 0),
            CheckedFile::SyntaxOnly(it) => {
                (it.all_diagnostics().collect(), it.diagnostics().len() + it.omitted_diagnostics())
            }
            CheckedFile::Loaded(it) => {
                (it.all_diagnostics().collect(), it.diagnostics().len() + it.omitted_diagnostics())
            }
        };
        let unrecorded = total - all.len();
        (all, unrecorded)
    }

    /// Whether mlirkit could not do its job. No baseline may hide that.
    pub fn has_failed(&self) -> bool {
        matches!(self, CheckedFile::Unread(finding) if finding.code == Code::FileAccess)
            || self.all_diagnostics().0.iter().any(|it| it.code() == Code::Internal)
    }

    /// How many operations of each dialect had no grammar.
    pub fn without_grammar(&self) -> Vec<(String, usize)> {
        let CheckedFile::Loaded(loaded) = self else { return Vec::new() };
        loaded.without_grammar().map(|(dialect, count)| (dialect.to_owned(), count)).collect()
    }

    pub fn may_be_of_another_version(&self) -> bool {
        let is_of_grammar =
            |it: &Diagnostic| it.help().is_some_and(|help| help.contains("--syntax-only"));
        matches!(self, CheckedFile::Loaded(it) if it.diagnostics().iter().any(is_of_grammar))
    }
}

/// At most [`MAX_DIAGNOSTICS`], and how many are left out. Warnings are dropped before errors, as in
/// the library.
pub fn most_serious(mut all: Vec<&Diagnostic>) -> (Vec<Diagnostic>, usize) {
    let omitted = all.len().saturating_sub(MAX_DIAGNOSTICS);
    if omitted > 0 {
        all.sort_by_key(|diagnostic| diagnostic.severity() != Severity::Error);
        all.truncate(MAX_DIAGNOSTICS);
        all.sort_by_key(|diagnostic| diagnostic.span().start());
    }
    (all.into_iter().cloned().collect(), omitted)
}
