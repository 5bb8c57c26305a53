//! Builds the IR of one chunk from its tree.
//!
//! An operation is `generic`, `known` by its grammar, or `opaque`. An operation with an error
//! becomes opaque too, so the IR is there for the rest of the chunk.

mod body;
mod dictionary;
mod generic;
mod known;
mod members;
mod names;
mod opaque;
mod region;
mod repeat;
mod resources;
mod tally;
mod undefined;

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::constant::{ConstantCaches, Constants, Failure};
use crate::cache::Cache;
use crate::diagnostic::{Code, Diagnostic, Findings, Span, quoted};
use crate::dialect::{Lookup, Sort, split_reference};
use crate::ir::constant::{Context, NameId};
use crate::ir::form::Cell;
use crate::ir::form::Literals;
use crate::ir::graph::NewOperation;
use crate::ir::{Module, RawAttributeId, RawBlockId, RawOperationId, RawTypeId, RawValueId};
use crate::keywords::MODULE;
use crate::lexer::{TokenKind, Tokens};
use crate::limits::MAX_IMPLIED_RESULTS;
use crate::syntax::repeat::Key;
use crate::syntax::{Damage, Node, NodeKind, Surroundings};
pub use members::{MemberReader, ReadMembers, Shell};
use names::NameScopes;
pub use repeat::Templates;
pub use tally::Tally;

struct Reader<'a> {
    module: Module,
    context: &'a Context,
    constants: Constants<'a>,
    tokens: Tokens<'a>,
    names: NameScopes<'a>,
    surroundings: Surroundings,
    /// The first token of the isolated or opaque member of a symbol table that the reader is
    /// in. No value from before it is suggested.
    member: usize,
    /// What is left of [`MAX_IMPLIED_RESULTS`]. Only the first thread has any.
    spare_results: usize,
    /// Whether an operation was denied its results.
    lacks_results: bool,
    findings: Findings,
    tally: Tally,
    shared: &'a SharedChunk<'a>,
    /// False in a worker, which must not split its piece again.
    may_split: bool,
    /// The first error that looks like the consequence of another. It is reported only if no other
    /// error turns up.
    echo: Option<Diagnostic>,
    /// The dialect of an operation whose name has none: empty if there is no default, and `None` if
    /// an opaque parent leaves it unknown.
    default_dialect: Option<&'a str>,
    operation_names: Cache<NameId>,
    known_names: FxHashMap<u32, NameId>,
    parts: Parts,
    spare_cells: Vec<Vec<Cell>>,
    /// `None` if the tree is whole, and so has no repeats.
    templates: Option<&'a Templates>,
    /// Scratch space for the key of a template.
    key: Key,
}

/// What a reader has learnt that holds for the next piece too.
#[derive(Default)]
struct Caches {
    constants: ConstantCaches,
    operation_names: Cache<NameId>,
    known_names: FxHashMap<u32, NameId>,
    spare_cells: Vec<Vec<Cell>>,
}

/// What all readers of one chunk know.
struct SharedChunk<'a> {
    root: Node<'a>,
    /// Where syntax errors make undefined names likely.
    damage: Damage,
    has_opaque_operations: OnceLock<bool>,
    /// The bytes of the chunk, of which `root` may have only a piece.
    text: Range<usize>,
}

impl<'a> SharedChunk<'a> {
    fn new(root: Node<'a>, damage: Damage, text: Range<usize>) -> Self {
        SharedChunk { root, damage, has_opaque_operations: OnceLock::new(), text }
    }

    fn has_opaque_operations(&self) -> bool {
        let search = || self.root.subtree().any(Node::is_custom_without_grammar);
        *self.has_opaque_operations.get_or_init(search)
    }
}

/// The name and the value of an attribute.
type Entry = (RawAttributeId, RawAttributeId);

/// The parts of the operation being read. The vectors are reused for the next one.
#[derive(Default)]
struct Parts {
    operands: Vec<RawValueId>,
    /// The token and the written type of each operand.
    uses: Vec<(usize, Option<RawTypeId>)>,
    results: Vec<Option<RawTypeId>>,
    attributes: Vec<Entry>,
    successors: Vec<RawBlockId>,
    /// Whether it is in generic form and has no definition.
    is_unregistered: bool,
}

/// Reads a chunk into an empty module. `findings` holds the errors of its syntax, and gains those
/// of its names, types and attributes.
pub fn read_chunk(root: Node, module: Module, findings: &mut Findings) -> (Module, Tally) {
    let (module, tally, _) = read_shell(root, module, findings);
    (module, tally)
}

/// Like [`read_chunk`], for a chunk whose members are read later.
pub fn read_shell(root: Node, module: Module, findings: &mut Findings) -> (Module, Tally, Shell) {
    let context = module.context.clone();
    let literals = Literals::new(&context);
    let damage = Damage::new(root, &context.dialects, findings);
    let chunk = SharedChunk::new(root, damage, root.tokens().extent());
    let mut reader = Reader::new(module, &literals, &chunk);
    reader.findings = std::mem::take(findings);
    reader.spare_results = MAX_IMPLIED_RESULTS + reader.tokens.extent().len();
    reader.chunk(root);
    *findings = reader.findings;
    let Constants { aliases, identities, .. } = reader.constants;
    (reader.module, reader.tally, Shell { aliases, identities, text: chunk.text.clone() })
}

impl<'a> Reader<'a> {
    fn new(module: Module, literals: &'a Literals<'a>, shared: &'a SharedChunk<'a>) -> Self {
        Reader {
            module,
            context: literals.context,
            constants: Constants::new(literals),
            tokens: shared.root.tokens(),
            names: NameScopes::default(),
            surroundings: Surroundings::TOP_LEVEL,
            member: 0,
            spare_results: 0,
            lacks_results: false,
            findings: Findings::default(),
            tally: Tally::default(),
            shared,
            may_split: true,
            echo: None,
            default_dialect: Some("builtin"),
            operation_names: Cache::default(),
            known_names: FxHashMap::default(),
            parts: Parts::default(),
            spare_cells: Vec::new(),
            templates: None,
            key: Key::default(),
        }
    }

    fn swap_caches(&mut self, caches: &mut Caches) {
        std::mem::swap(&mut self.constants.caches, &mut caches.constants);
        std::mem::swap(&mut self.operation_names, &mut caches.operation_names);
        std::mem::swap(&mut self.known_names, &mut caches.known_names);
        std::mem::swap(&mut self.spare_cells, &mut caches.spare_cells);
    }

    fn chunk(&mut self, root: Node<'a>) {
        self.warn_of_unknown_names();
        for item in root.children() {
            match item.kind() {
                NodeKind::AliasDefinition => self.alias(item),
                NodeKind::Metadata => self.resources(item),
                _ => {}
            }
        }
        let body = self.module.body().raw_id();
        let is_statement =
            |item: &Node| item.kind().is_operation() || item.kind() == NodeKind::Error;
        self.body(root.children().filter(is_statement).collect(), body);
        self.close_blocks(Default::default());
        self.close_values();
        // A fragment may use an alias that it lacks.
        if !self.findings.has_errors() && !self.tokens.slice().is_fragment {
            self.findings.extend(self.echo.take());
        }

        let mut operations = self.module.body().operations();
        let only = operations
            .next()
            .filter(|only| only.next().is_none() && only.name() == MODULE && !only.is_opaque());
        let only = only.map(|only| only.raw_id());
        drop(operations);
        if let Some(only) = only {
            self.module.store.detach(only);
            self.module.root = only;
        }
    }

    fn alias(&mut self, definition: Node<'a>) {
        let after_equal = definition.first_token() + 2;
        if self.tokens.is_keyword(after_equal, "type") {
            self.error(
                Code::OldSpelling,
                after_equal,
                "MLIR 22 writes no `type` in the definition of an alias",
            );
        }
        match definition.children().next().map(|value| self.constants.attribute(value)) {
            Some(Ok(value)) => {
                let aliases = Arc::make_mut(&mut self.constants.aliases);
                aliases.entry(definition.first_text().into()).or_insert(value);
            }
            Some(Err(failure)) => self.report(failure),
            None => {}
        }
    }

    fn warn_of_unknown_names(&mut self) {
        let (tokens, dialects) = (self.tokens, &self.context.dialects);
        for at in tokens
            .find_all(|kind| (kind == TokenKind::AttributeName) | (kind == TokenKind::TypeName))
        {
            let (sort, dialect, name) = split_reference(tokens.text(at), tokens.rest_after(at));
            let is_alias = name.is_empty() && tokens.kind(at + 1) != TokenKind::DialectBody;
            if !is_alias && matches!(dialects.lookup(sort, dialect, name), Lookup::Missing) {
                self.warn_of_unknown(sort, dialect, name, at);
            }
        }
    }

    fn warn_of_unknown(&mut self, sort: Sort, dialect: &str, name: &str, at: usize) {
        let message = match dialect {
            "" => format!("{} has no dialect, and there is no default one here", quoted(name)),
            _ => format!("the dialect {} has no {} {}", quoted(dialect), sort.noun(), quoted(name)),
        };
        let dialects = &self.context.dialects;
        let suggest = || match dialect {
            // Several dialects have a `call`, so this takes the one that the chunk names first.
            "" => {
                let text = &self.tokens.file()[self.shared.text.clone()];
                let first_use = |dialect: &str| text.find(&format!("{dialect}."));
                let used = dialects.dialects_with(name).filter_map(|it| Some((first_use(it)?, it)));
                Some((used.min()?.1, name))
            }
            _ => Some((dialect, dialects.suggest(sort, dialect, name)?)),
        };
        let suggestion = (self.findings.omitted() == 0).then(suggest).flatten();
        let (file, span) = (self.tokens.file(), self.tokens.span(at));
        let mut warning = Diagnostic::new(Code::UnknownName, span, message);
        if let Some((dialect, meant)) = suggestion {
            let full_name = format!("{}{dialect}.{meant}", sort.sigil());
            // `!dialect<name>` has the name in its body.
            warning = if sort != Sort::Operation && !self.tokens.text(at).contains('.') {
                warning
                    .with_suggestion_at(None, Some(&full_name))
                    .with_fix(Span::of(name, file), meant)
            } else {
                warning.with_suggestion_at(Some(span.unquoted(file)), Some(&full_name))
            };
        }
        self.findings.push(match self.context.dialects.is_lenient(dialect) {
            true => warning.blaming_release(Code::UnknownName),
            false => warning,
        });
    }

    fn report(&mut self, failure: Failure) {
        if failure.is_echo {
            self.echo.get_or_insert(*failure.diagnostic);
        } else {
            self.findings.push(*failure.diagnostic);
        }
    }

    fn error(&mut self, code: Code, at: usize, message: impl Into<String>) {
        self.findings.push(Diagnostic::new(code, self.tokens.span(at), message));
    }

    fn operation(&mut self, node: Node<'a>, block: RawBlockId) {
        let results = node.children().next().filter(|child| child.kind() == NodeKind::Results);
        let name =
            results.map_or(node.first_token(), |it| it.range().end + 1).min(self.tokens.last());
        let head = Head { node, results, name, block, earlier_findings: self.findings.pushed() };
        self.parts.operands.clear();
        self.parts.successors.clear();
        if node.kind() == NodeKind::RepeatedOperation {
            let operation = self.repeated(&head);
            return self.define_results(&head, operation);
        }
        self.parsed_operation(head);
    }

    #[inline(never)]
    fn parsed_operation(&mut self, head: Head<'a>) {
        let Parts { uses, results, attributes, is_unregistered, .. } = &mut self.parts;
        *is_unregistered = false;
        uses.clear();
        results.clear();
        attributes.clear();
        let (node, outer) = (head.node, self.default_dialect);
        let read = match node.kind() {
            NodeKind::GenericOperation => self.generic(&head),
            NodeKind::KnownOperation | NodeKind::Function if node.has_grammar() => {
                self.known(&head)
            }
            _ => Ok(self.opaque(&head)),
        };
        let operation = read.unwrap_or_else(|mut failure| {
            let body = node.regions().next().map_or(node.span().end(), |it| it.span().start());
            failure.is_echo |= self.shared.damage.has_error_in(node.span().start()..body);
            self.report(failure);
            self.parts = Parts::default();
            self.add_opaque(&head)
        });
        self.default_dialect = outer;
        self.define_results(&head, operation);
    }

    #[inline]
    fn add_operand(&mut self, at: usize, ty: Option<RawTypeId>) {
        let value = self.resolve(at, ty);
        self.parts.operands.push(value);
        self.parts.uses.push((at, ty));
    }

    /// Makes an operation of `self.parts`, at the end of its block.
    fn add(&mut self, head: &Head, name: NameId, regions: usize) -> RawOperationId {
        self.add_with(head, name, regions, None)
    }

    /// Like [`add`](Self::add), but the results and the attributes may be `given`.
    #[inline]
    fn add_with(
        &mut self,
        head: &Head,
        name: NameId,
        regions: usize,
        given: Option<(&[Option<RawTypeId>], &[Entry])>,
    ) -> RawOperationId {
        let span = if self.tokens.kind(head.name) == TokenKind::End {
            Span::empty(0)
        } else {
            self.tokens.span(head.name)
        };
        let Parts { operands, results, attributes, successors, .. } = &self.parts;
        let (results, attributes) = given.unwrap_or((results, attributes));
        let operation = self.module.store.add_operation(&NewOperation {
            name,
            operands,
            results,
            attributes,
            successors,
            regions,
            span,
        });
        self.module.store.operation(operation).whole_span = head.node.span().range().into();
        self.module.store.insert(operation, head.block, None);
        operation
    }

    /// Whether the operation may have `count` results. A few bytes, such as `%a:9999999`, can ask
    /// for any number, so a count beyond the size of the text comes out of a budget.
    #[inline]
    fn affords_results(&mut self, head: &Head, count: usize) -> bool {
        if count <= head.node.range().len() {
            return true;
        }
        let left = self.spare_results.checked_sub(count);
        self.spare_results = left.unwrap_or(self.spare_results);
        self.lacks_results |= left.is_none();
        left.is_some()
    }

    fn set_location(&mut self, operation: RawOperationId, head: &Head<'a>) {
        if let Some(node) = head.node.trailing_location() {
            match self.constants.attribute(node) {
                Ok(location) => self.module.store.operation(operation).location = Some(location),
                Err(failure) => self.report(failure),
            }
        }
    }

    fn count_without_grammar(&mut self, name: &str) {
        self.tally.add(name.split_once('.').map_or("", |(dialect, _)| dialect), 1);
    }
}

/// What generic, known and opaque operations have in common: results, a name and a place.
struct Head<'a> {
    node: Node<'a>,
    results: Option<Node<'a>>,
    /// The token of its name.
    name: usize,
    block: RawBlockId,
    /// How many findings came before it.
    earlier_findings: usize,
}

impl Head<'_> {
    /// The token of each result's name, and how many results that stands for.
    fn result_names(&self) -> impl Iterator<Item = (usize, usize)> {
        let tokens = self.node.tokens();
        let names = self
            .results
            .map_or(0..0, Node::range)
            .filter(move |&at| tokens.kind(at) == TokenKind::ValueName);
        names.map(move |at| match tokens.kind(at + 1) {
            TokenKind::Colon => (at, crate::syntax::result_count(tokens.text(at + 2)).unwrap_or(1)),
            _ => (at, 1),
        })
    }

    fn result_count(&self) -> usize {
        self.result_names().map(|(_, count)| count).sum()
    }
}
