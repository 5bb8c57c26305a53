//! Takes a whole file through parsing, reading and verifying.

use std::sync::{Arc, Mutex};

use crate::asm::{Dialects, PrintError, PrintOptions, Tally, read_chunk};
use crate::diagnostic::{Diagnostic, Findings, ParseError};
use crate::ir::Module;
use crate::ir::graph::Source;
use crate::lexer::chunk::{self, Part};
use crate::pipeline;
use crate::syntax::{SourceFile, Tree};
use crate::verify::verify;

/// What a text is read with.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct LoadOptions {
    pub(crate) dialects: Dialects,
    pub(crate) name: String,
}

impl LoadOptions {
    /// Upstream's dialects, and a file without a name.
    pub fn new() -> Self {
        LoadOptions::default()
    }

    /// The grammars of the operations, types and attributes.
    pub fn dialects(self, dialects: Dialects) -> Self {
        LoadOptions { dialects, ..self }
    }

    /// The name of the file in the locations that are printed.
    pub fn name(self, name: impl Into<String>) -> Self {
        LoadOptions { name: name.into(), ..self }
    }
}

/// The IR of each chunk of a file, and what is wrong with the file.
#[derive(Debug)]
pub struct Loaded {
    source: Arc<Source>,
    chunks: Vec<(Part, Option<Module>)>,
    findings: Findings,
    tally: Tally,
}

/// Checks a text by its dialects' grammars, resolves its names and verifies its structure.
///
/// ```
/// let loaded = mlirkit::load("%sum = arith.addi %a %b : i32", &mlirkit::LoadOptions::new());
/// assert_eq!(loaded.diagnostics()[0].message(), "in `arith.addi`: expected `,`, found `%b`");
/// ```
pub fn load(text: impl Into<String>, options: &LoadOptions) -> Loaded {
    let text = text.into();
    let (mut parts, too_large) = chunk::split_within_limit(&text);
    // An empty file is an empty module.
    parts.extend(parts.is_empty().then_some(Part { range: text.len()..text.len(), is_mlir: true }));
    let mut loaded = Loaded::new(text, options);
    loaded.findings.extend(too_large);
    for part in parts {
        let is_excused = part.expects_errors(loaded.text());
        loaded.add(part, is_excused, options);
    }
    loaded
}

impl Loaded {
    fn new(text: String, options: &LoadOptions) -> Self {
        let source = Arc::new(Source { name: options.name.clone(), text, ..Source::default() });
        Loaded { source, chunks: Vec::new(), findings: Findings::default(), tally: Tally::new() }
    }

    fn add(&mut self, part: Part, is_excused: bool, options: &LoadOptions) {
        let (mut findings, text) = (Findings::default(), &self.source.text);
        let module = part.is_mlir.then(|| {
            let dialects = &options.dialects.0;
            let tree = Tree::parse(text, part.range.clone(), Some(dialects), &mut findings);
            let module =
                read_chunk(tree.root(text), dialects, &self.source, &mut findings, &mut self.tally);
            // Freeing a big tree takes about as long as the part of verifying that has one thread.
            let tree = Mutex::new(Some(tree));
            let free = || drop(tree.lock().map(|mut tree| tree.take()));
            pipeline::beside(part.range.len(), free, || {
                if !findings.has_errors() {
                    verify(&module, &mut findings);
                }
            });
            module
        });
        self.chunks.push((part, module.filter(|_| !findings.has_errors())));
        if !is_excused {
            self.findings.absorb(findings);
        }
    }

    /// The text that was read.
    pub fn text(&self) -> &str {
        &self.source.text
    }

    /// The errors and warnings, in the order of the text, up to
    /// [`MAX_DIAGNOSTICS`](crate::limits::MAX_DIAGNOSTICS). A chunk with `expected-error` adds none.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        self.findings.kept()
    }

    /// How many there are beyond [`diagnostics`](Self::diagnostics).
    pub fn omitted_diagnostics(&self) -> usize {
        self.findings.omitted()
    }

    /// For each dialect, how many of its operations had no grammar and were checked for structure
    /// only. Those written without their dialect count under `""`.
    pub fn without_grammar(&self) -> impl Iterator<Item = (&str, usize)> {
        self.tally.iter().map(|(dialect, count)| (&**dialect, *count))
    }

    /// Replaces each module by what `change` makes of it. One that it fails on is gone.
    pub(crate) fn change_modules(
        &mut self,
        change: impl Fn(Module, &mut Findings) -> Option<Module>,
    ) -> Result<(), ParseError> {
        let mut findings = Findings::default();
        for (_, module) in &mut self.chunks {
            *module = module.take().and_then(|module| change(module, &mut findings));
        }
        if findings.has_errors() { Err(ParseError::new(self.text(), findings)) } else { Ok(()) }
    }

    pub(crate) fn chunk_count(&self) -> usize {
        self.chunks.iter().filter(|(part, _)| part.is_mlir).count()
    }

    /// The module of each chunk that has no errors.
    pub fn modules(&self) -> impl Iterator<Item = &Module> {
        self.chunks.iter().filter_map(|(_, module)| module.as_ref())
    }

    /// The module of each chunk that has no errors.
    pub fn into_modules(self) -> impl Iterator<Item = Module> {
        self.chunks.into_iter().filter_map(|(_, module)| module)
    }

    /// What mlir-opt prints for the file: each module in turn, with the markers between the chunks.
    /// A section that is not MLIR stays as it is.
    pub fn print(&self, options: &PrintOptions) -> Result<String, PrintError> {
        let mut printed = String::new();
        for (index, (part, module)) in self.chunks.iter().enumerate() {
            let text = &self.text()[part.range.clone()];
            let heading = text
                .lines()
                .next()
                .filter(|line| line.starts_with(chunk::SECTION_MARKER) && self.chunks.len() > 1);
            match (part.is_mlir, heading) {
                (false, _) => printed += text,
                (true, Some(heading)) => printed.extend([heading, "\n"]),
                (true, None) if index > 0 && self.chunks[index - 1].0.is_mlir => {
                    printed += "// -----\n"
                }
                (true, None) => {}
            }
            let blank_line = if options.is_local_scope { "" } else { "\n" };
            match module.as_ref().map(|module| module.print(options)).transpose()? {
                Some(module) if printed.is_empty() => printed = module + blank_line,
                Some(module) => printed.extend([&module, blank_line]),
                None => {}
            }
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
        let mut loaded = Loaded::new(text.into(), options);
        let (parts, too_large) = chunk::split_within_limit(loaded.text());
        let whole = Part {
            range: parts.first().map_or(0, |first| first.range.start)..loaded.text().len(),
            is_mlir: too_large.is_none(),
        };
        loaded.findings.extend(too_large);
        loaded.add(whole, false, options);
        let module = loaded.chunks.pop().and_then(|(_, module)| module);
        module.ok_or_else(|| ParseError::new(loaded.text(), loaded.findings.clone()))
    }
}

impl SourceFile {
    /// [`Module::parse`] of its text.
    pub fn to_ir(&self) -> Result<Module, ParseError> {
        Module::parse(self.text())
    }
}
