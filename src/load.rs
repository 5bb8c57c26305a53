//! The valid IR of a file, without its trees: what printing and lowering work on.

use std::sync::Arc;

use crate::analysis::stream::{self, Kept};
use crate::analysis::{Checked, ChunkAnalysis, LoadOptions};
use crate::asm::{PrintError, PrintOptions, Tally};
use crate::diagnostic::{Diagnostic, Findings, ParseError};
use crate::ir::Module;
use crate::ir::graph::Source;
use crate::lexer::chunk::{self, Contents, Part};
use crate::lexer::log::Header;
use crate::syntax::{SourceFile, apply_ignore_comments};

/// The IR of each chunk of a file, and what is wrong with the file.
#[derive(Debug)]
pub struct Loaded {
    source: Arc<Source>,
    chunks: Vec<LoadedChunk>,
    findings: Findings,
    tally: Tally,
}

#[derive(Debug)]
struct LoadedChunk {
    part: Part,
    /// What is printed before its module.
    heading: String,
    module: Option<Module>,
}

/// Checks a text by its dialects' grammars, resolves its names and verifies its structure.
///
/// ```
/// let loaded = mlirkit::load("%sum = arith.addi %a %b : i32", &mlirkit::LoadOptions::new());
/// assert_eq!(loaded.diagnostics()[0].message(), "in `arith.addi`: expected `,`, found `%b`");
/// ```
pub fn load(text: impl Into<String>, options: &LoadOptions) -> Loaded {
    let mut chunks = Vec::new();
    let loaded = load_each(text, options, |chunk| chunks.extend(chunk.chunks));
    Loaded { chunks, ..loaded }
}

/// Like [`load`], but gives each chunk to `visit` and keeps none, so that a file of many chunks
/// needs the memory of one. The result has the diagnostics of the whole file, and no modules.
///
/// ```
/// let text = "func.func private @f()\n// -----\nfunc.func private @g()";
/// let mut functions = 0;
/// let loaded = mlirkit::load_each(text, &mlirkit::LoadOptions::new(), |chunk| {
///     functions += chunk.modules().flat_map(|module| module.functions()).count();
/// });
/// assert_eq!((functions, loaded.diagnostics().len()), (2, 0));
/// ```
pub fn load_each(
    text: impl Into<String>,
    options: &LoadOptions,
    visit: impl FnMut(Loaded),
) -> Loaded {
    load_keeping(text.into(), options, Kept::All, visit)
}

/// The diagnostics of [`load`], without its modules. Of a big module without errors, little more
/// than the symbols is in memory at any time.
///
/// ```
/// let checked = mlirkit::check("func.func @f() { call @g() : () -> () }", &mlirkit::LoadOptions::new());
/// assert!(checked.diagnostics().iter().any(|it| it.message().contains("`@g`, which is not defined")));
/// ```
pub fn check(text: impl Into<String>, options: &LoadOptions) -> Loaded {
    load_keeping(text.into(), options, Kept::Symbols, drop)
}

fn load_keeping(
    text: String,
    options: &LoadOptions,
    kept: Kept,
    mut visit: impl FnMut(Loaded),
) -> Loaded {
    let mut whole = Loaded::empty(options.source(text));
    let (source, mut follows_chunk) = (whole.source.clone(), false);
    let (mut parts, findings) = options.split(&source.text);
    // An empty file is an empty module.
    let end = source.text.len();
    parts.extend(parts.is_empty().then_some(Part::chunk(end..end)));
    whole.findings = findings;

    let has_sections = parts.len() > 1;
    for part in parts {
        let (mut own, mut module) = (Loaded::empty(source.clone()), None);
        if part.is_mlir() {
            let checked = check_chunk(&source, &part, options, kept);
            module = Some(checked.module).filter(|_| !checked.findings.has_errors());
            own.tally = checked.tally;
            if !checked.findings.is_empty() && !part.expects_errors(&source.text) {
                let shown = apply_ignore_comments(&source.text, &part, checked.findings);
                own.findings = part.name_dump(shown);
            }
        }
        whole.findings.absorb(own.findings.clone());
        whole.tally.add_all(&own.tally);
        let first_line = source.text[part.range.clone()].lines().next().unwrap_or_default();
        let heading = match first_line.starts_with(chunk::SECTION_MARKER) && has_sections {
            true => format!("{first_line}\n"),
            false => if follows_chunk { "// -----\n" } else { "" }.into(),
        };
        follows_chunk = part.is_mlir();
        own.chunks.push(LoadedChunk { part, heading, module });
        visit(own);
    }
    whole
}

fn check_chunk(source: &Arc<Source>, chunk: &Part, options: &LoadOptions, kept: Kept) -> Checked {
    stream::check(source, chunk, &options.dialects, kept)
        .unwrap_or_else(|| ChunkAnalysis::new(source, chunk, &options.dialects).into_checked())
}

impl Loaded {
    fn empty(source: Arc<Source>) -> Self {
        Loaded {
            source,
            chunks: Vec::new(),
            findings: Findings::default(),
            tally: Tally::default(),
        }
    }

    /// The text that was read.
    pub fn text(&self) -> &str {
        &self.source.text
    }

    /// The errors and warnings, in the order of the text, up to
    /// [`MAX_DIAGNOSTICS`](crate::limits::MAX_DIAGNOSTICS). A chunk with `expected-error` adds none.
    /// Those that a `// mlirkit: ignore[code]` names are left out.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        self.findings.kept()
    }

    /// How many there are beyond [`diagnostics`](Self::diagnostics).
    pub fn omitted_diagnostics(&self) -> usize {
        self.findings.omitted()
    }

    /// Like [`diagnostics`](Self::diagnostics), but up to
    /// [`MAX_RECORDED_DIAGNOSTICS`](crate::limits::MAX_RECORDED_DIAGNOSTICS), for a program that
    /// filters them before it shows any.
    pub fn all_diagnostics(&self) -> impl Iterator<Item = &Diagnostic> {
        self.findings.recorded().into_iter()
    }

    /// The errors that `// mlirkit: ignore[code]` hides, up to
    /// [`MAX_DIAGNOSTICS`](crate::limits::MAX_DIAGNOSTICS). Their chunks have no module, and the
    /// file cannot be printed or lowered.
    pub fn ignored_errors(&self) -> &[Diagnostic] {
        self.findings.ignored_errors()
    }

    /// For each dialect, how many of its operations had no grammar and were checked for structure
    /// only. Those written without their dialect count under `""`.
    pub fn without_grammar(&self) -> impl Iterator<Item = (&str, usize)> {
        self.tally.counts()
    }

    /// Replaces each module by the result of `change`, and drops a module for which that fails.
    pub(crate) fn change_modules(
        &mut self,
        change: impl Fn(Module, &mut Findings) -> Option<Module>,
    ) -> Result<(), ParseError> {
        let mut findings = Findings::default();
        findings.extend(self.ignored_errors().iter().cloned());
        for LoadedChunk { module, .. } in &mut self.chunks {
            *module = module.take().and_then(|module| change(module, &mut findings));
        }
        if findings.has_errors() { Err(ParseError::new(self.text(), findings)) } else { Ok(()) }
    }

    pub(crate) fn is_log(&self) -> bool {
        self.chunks.iter().any(|chunk| chunk.part.is_fragment())
    }

    pub(crate) fn chunk_count(&self) -> usize {
        self.chunks.iter().filter(|chunk| chunk.part.is_mlir()).count()
    }

    /// The module of each chunk that has no errors.
    pub fn modules(&self) -> impl Iterator<Item = &Module> {
        self.chunks.iter().filter_map(|chunk| chunk.module.as_ref())
    }

    /// The module of each chunk that has no errors.
    pub fn into_modules(self) -> impl Iterator<Item = Module> {
        self.chunks.into_iter().filter_map(|chunk| chunk.module)
    }

    /// The header of each dump, if the text is a log.
    pub fn headers(&self) -> impl Iterator<Item = Header<'_>> {
        let spans = self.chunks.iter().filter_map(|chunk| chunk.part.header());
        spans.map(|span| Header { text: &self.text()[span.range()], start: span.start() })
    }

    /// What mlir-opt prints for the file: each module in turn, with the markers between the chunks.
    /// A section that is not MLIR stays as it is. In a log, so do the headers, the text between
    /// the dumps, and a dump that is not valid.
    pub fn print(&self, options: &PrintOptions) -> Result<String, PrintError> {
        // With no diagnostic to tell of it, a chunk must not go missing from the output.
        if let Some(error) = self.ignored_errors().first() {
            return Err(error.clone().into());
        }
        let mut printed = String::new();
        for LoadedChunk { part, heading, module } in &self.chunks {
            let text = match (part.contents, module) {
                (Contents::Chunk, None) => heading.clone(),
                (Contents::Chunk, Some(module)) => {
                    printed += heading;
                    module.print(options)? + if options.is_local_scope { "" } else { "\n" }
                }
                (_, Some(module)) => module.print_fragment(options)?,
                (_, None) => self.text()[part.range.clone()].into(),
            };
            // A big module is not worth copying.
            printed = if printed.is_empty() { text } else { printed + &text };
        }
        Ok(printed)
    }
}

impl Module {
    /// Reads and verifies a text as one module, with upstream's dialects.
    pub fn parse(text: impl Into<String>) -> Result<Module, ParseError> {
        Module::parse_with(text, &LoadOptions::new())
    }

    /// Reads and verifies a text as one module, whatever markers it holds.
    pub fn parse_with(
        text: impl Into<String>,
        options: &LoadOptions,
    ) -> Result<Module, ParseError> {
        Module::parse_as(text.into(), options, false)
    }

    pub(crate) fn parse_as(
        text: String,
        options: &LoadOptions,
        is_fragment: bool,
    ) -> Result<Module, ParseError> {
        let source = options.source(text);
        let (parts, mut findings) = chunk::split(&source.text);
        if !findings.has_errors() {
            let start = parts.first().map_or(0, |first| first.range.start);
            let mut chunk = Part::chunk(start..source.text.len());
            if is_fragment {
                chunk.contents = Contents::Fragment { header: None, has_failed: false };
            }
            match check_chunk(&source, &chunk, options, Kept::All) {
                Checked { module, findings, .. } if !findings.has_errors() => return Ok(module),
                faulty => findings = faulty.findings,
            }
        }
        Err(ParseError::new(&source.text, findings))
    }
}

impl SourceFile {
    /// [`Module::parse`] of its text.
    pub fn to_ir(&self) -> Result<Module, ParseError> {
        Module::parse(self.text())
    }
}
