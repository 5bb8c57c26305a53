use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, io};

use rustc_hash::FxHashSet;

use crate::asm::read_text;
use crate::diagnostic::Diagnostic;
use crate::dialect::{
    Definition, DefinitionId, Grammar, GrammarError, GrammarFile, Origin, Registry, Sort,
};
use crate::ir::constant::Context;
use crate::ir::form::Literals;
use crate::ir::graph::Source;
use crate::ir::{AttributeId, Module, TypeId};
use crate::upstream::HOOKS;

/// The grammars that files are checked and printed by. It is cheap to clone.
///
/// ```
/// let grammar = "
///     ops 1;
///     dialect toy;
///     op print { operands input; syntax $input attr-dict `:` type($input); }";
/// let dialects = mlirkit::Dialects::upstream().with_grammar("toy.ops", grammar)?;
/// assert!(dialects.operations().any(|(name, _)| name == "toy.print"));
/// # Ok::<(), mlirkit::GrammarError>(())
/// ```
#[derive(Clone)]
pub struct Dialects(pub(crate) Arc<Registry>);

impl Dialects {
    /// The dialects of mlir-opt 22, and those of StableHLO, Torch and Triton. Each is loaded when it
    /// is first used.
    pub fn upstream() -> Self {
        Dialects(Registry::built_in().clone())
    }

    /// These dialects, amended and extended by a `.ops` file. Errors call the file `name`.
    pub fn with_grammar(
        &self,
        name: impl Into<String>,
        text: impl Into<String>,
    ) -> Result<Self, GrammarError> {
        self.with_grammars([(name, text)])
    }

    /// Like [`with_grammar`](Self::with_grammar) for several names and texts, in their order. The
    /// files may refer to each other, as those of one import do.
    ///
    /// ```
    /// let shop = "ops 1; dialect shop; op buy { attributes price: #coin.euro; }";
    /// let coin = "ops 1; dialect coin; attribute euro {}";
    /// mlirkit::Dialects::upstream().with_grammars([("shop.ops", shop), ("coin.ops", coin)])?;
    /// # Ok::<(), mlirkit::GrammarError>(())
    /// ```
    pub fn with_grammars(
        &self,
        grammars: impl IntoIterator<Item = (impl Into<String>, impl Into<String>)>,
    ) -> Result<Self, GrammarError> {
        let file =
            |(name, text): (String, String)| GrammarFile { name: name.into(), text: text.into() };
        let files = grammars.into_iter().map(|(name, text)| file((name.into(), text.into())));
        let (dialects, faults) = self.with_faulty_grammars(files)?;
        faults.into_iter().next().map_or(Ok(dialects), |(_, error)| Err(error))
    }

    /// The `.ops` files directly in a folder, in the order in which `--dialect` takes them. Hidden
    /// ones are left out, as the litter of editors and of macOS.
    pub fn files_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
        let mut files = Vec::new();
        for entry in folder.read_dir()? {
            let entry = entry?;
            let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
            let is_grammar = |path: &PathBuf| path.extension().is_some_and(|it| it == "ops");
            files.extend(Some(entry.path()).filter(|path| is_grammar(path) && !is_hidden));
        }
        files.sort();
        Ok(files)
    }

    /// Adds grammars whose declarations can be told apart, and lists the definitions in them that
    /// do not load.
    pub(crate) fn with_faulty_grammars(
        &self,
        files: impl IntoIterator<Item = GrammarFile>,
    ) -> Result<(Self, Vec<(DefinitionId, GrammarError)>), GrammarError> {
        let (mut registry, mut affected) = (self.0.clone(), Vec::<DefinitionId>::new());
        for file in files {
            let (amended, ids) = registry.with(file)?;
            let dialects = FxHashSet::from_iter(ids.iter().map(|id| id.dialect));
            affected.retain(|earlier| !dialects.contains(&earlier.dialect));
            affected.extend(ids);
            registry = Arc::new(amended);
        }
        let (mut definitions, mut faults) = (Vec::new(), Vec::new());
        for id in affected {
            match registry.try_definition(id) {
                Ok(definition) => definitions.push(definition),
                Err(error) => faults.push((id, error)),
            }
        }
        if !definitions.is_empty() {
            let context = Context::new(registry.clone(), &HOOKS);
            let literals = Literals::new(&context);
            let fault = |it: &Arc<Definition>| Some((it.id, invalid_literal(it, &literals)?));
            faults.extend(definitions.iter().filter_map(fault));
        }
        Ok((Dialects(registry), faults))
    }

    /// The faults in the added grammars that did not keep them from loading. An operation with
    /// such a fault is opaque, or is printed in generic form where its custom form would mislead.
    ///
    /// ```
    /// let grammar = r#"ops 1; dialect toy;
    ///     op pick { operands a?: "i8", b?: "i8"; traits operand_segments; syntax ($a^ | $b^); }"#;
    /// let dialects = mlirkit::Dialects::upstream().with_grammar("toy.ops", grammar)?;
    /// assert!(dialects.warnings().any(|it| it.to_string().contains("`b` may be read as `a`")));
    /// # Ok::<(), mlirkit::GrammarError>(())
    /// ```
    pub fn warnings(&self) -> impl Iterator<Item = &GrammarError> {
        self.0.warnings().into_iter()
    }

    pub(crate) fn empty_module(&self, source: Arc<Source>) -> Module {
        Module::empty(Arc::new(Context::new(self.0.clone(), &HOOKS)), source)
    }

    /// The name of each operation, and whether its grammar gives all of its meaning.
    pub fn operations(&self) -> impl Iterator<Item = (&str, bool)> {
        let operations = self.0.definitions().filter(|it| it.sort == Sort::Operation);
        operations.map(|definition| self.view(definition)).map(|it| (it.name(), it.is_exact()))
    }

    /// The grammar of an operation, `arith.addi`, a type, `!llvm.ptr`, or an attribute,
    /// `#arith.fastmath`.
    pub fn grammar(&self, name: &str) -> Option<Grammar<'_>> {
        let mut sorts = [Sort::Type, Sort::Attribute, Sort::Operation].into_iter();
        let (sort, name) = sorts.find_map(|sort| Some((sort, name.strip_prefix(sort.sigil())?)))?;
        Some(self.view(self.0.find(sort, name)?))
    }

    fn view<'d>(&'d self, definition: &'d Definition) -> Grammar<'d> {
        Grammar { definition, dialects: &self.0 }
    }
}

fn invalid_literal(definition: &Definition, literals: &Literals) -> Option<GrammarError> {
    let mut errors = definition.literals.iter().filter_map(|literal| {
        let error = read_text(&literal.text, literals).err()?;
        let message = format!("this is not valid MLIR: {}", error.message());
        Some(GrammarError::new(&literal.file, literal.span, message))
    });
    // A built-in grammar may quote a type that another release spells otherwise, or lacks.
    errors.find(|error| !error.is_embedded() || definition.origin == Origin::BuiltIn)
}

impl Default for Dialects {
    fn default() -> Self {
        Dialects::upstream()
    }
}

impl fmt::Debug for Dialects {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Dialects").finish_non_exhaustive()
    }
}

impl Module {
    /// A module with an empty body.
    pub fn new(dialects: &Dialects) -> Module {
        dialects.empty_module(Arc::default())
    }

    /// The attribute that a text such as `[1, "two"]` spells. An error's span is in that text.
    pub fn parse_attribute(&self, text: &str) -> Result<AttributeId, Diagnostic> {
        read_text(text, &Literals::new(&self.context)).map(|it| self.attribute_at(it).id())
    }

    /// The type that a text such as `tensor<4xf32>` spells. An error's span is in that text.
    pub fn parse_type(&self, text: &str) -> Result<TypeId, Diagnostic> {
        self.attribute(self.parse_attribute(text)?).as_type().map(TypeId::from).ok_or_else(|| {
            let span = crate::diagnostic::Span::new(0..text.len());
            Diagnostic::new(
                crate::diagnostic::Code::InvalidType,
                span,
                "expected a type, found an attribute",
            )
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Amending `builtin` makes every definition compile, and every literal parse.
    #[test]
    fn every_embedded_grammar_loads() {
        let dialects =
            Dialects::upstream().with_grammar("empty.ops", "ops 1; dialect builtin;").unwrap();
        assert!(dialects.operations().count() > 2600);
        let warnings = Vec::from_iter(dialects.0.definitions().flat_map(|it| &it.warnings));
        assert!(warnings.is_empty(), "{warnings:?}");
    }
}
