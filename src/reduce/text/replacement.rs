//! Finds other values for the uses of those whose definitions go.

use rustc_hash::FxHashMap;

use crate::analysis::ChunkAnalysis;
use crate::diagnostic::Span;
use crate::dialect::Trait;
use crate::edit::Splices;
use crate::ir::{Block, Definer, Operation, Value};
use crate::lexer::TokenKind;
use crate::syntax::{Node, NodeKind};

/// How many earlier operations of each block are searched for a value.
const LONGEST_SEARCH: usize = 64;

/// A use that stays, of a value that goes.
pub struct Orphan<'a> {
    pub definer: Operation<'a>,
    pub definition: Span,
    pub user: Operation<'a>,
    pub place: Span,
}

pub struct Replacer<'r, 'a> {
    chunk: &'a ChunkAnalysis,
    is_gone: &'r dyn Fn(Operation) -> bool,
    adds_arguments: bool,
    /// The new name of each value, by the place of its definition and its number in a group.
    names: FxHashMap<(usize, usize), String>,
    /// The new arguments of each function, by the token that opens its list.
    arguments: FxHashMap<usize, Vec<String>>,
    next_number: Option<u64>,
    splices: Splices,
}

impl<'r, 'a> Replacer<'r, 'a> {
    pub fn new(
        chunk: &'a ChunkAnalysis,
        is_gone: &'r dyn Fn(Operation) -> bool,
        adds_arguments: bool,
    ) -> Self {
        let (names, arguments, next_number, splices) = Default::default();
        Replacer { chunk, is_gone, adds_arguments, names, arguments, next_number, splices }
    }

    pub fn replace(&mut self, orphan: &Orphan<'a>) -> Option<()> {
        let tokens = self.chunk.root().tokens();
        let after = tokens.at_or_after(orphan.place.start()) + 1;
        let suffix = (after < tokens.last() && tokens.is_result_number(after)).then_some(after);
        let number = suffix.map_or(Some(0), |at| tokens.text(at)[1..].parse().ok())?;
        let key = (orphan.definition.start(), number);
        if !self.names.contains_key(&key) {
            let mut group =
                orphan.definer.defined_values().filter(|it| it.span() == orphan.definition);
            let value = group.nth(number);
            let argument =
                if self.adds_arguments { self.new_argument(orphan, value) } else { None };
            self.names.insert(key, argument.or_else(|| self.neighbour(orphan.definer, value))?);
        }
        let end = suffix.map_or(orphan.place.end(), |at| tokens.range(at).end);
        self.splices.replace(orphan.place.start()..end, &self.names[&key]);
        Some(())
    }

    pub fn into_splices(mut self) -> Splices {
        let tokens = self.chunk.root().tokens();
        for (opener, arguments) in self.arguments {
            let comma = if tokens.kind(opener + 1) == TokenKind::RightParen { "" } else { ", " };
            self.splices.insert_before(tokens, opener + 1, arguments.join(", ") + comma);
        }
        self.splices
    }

    fn node(&self, operation: Operation) -> Option<Node<'a>> {
        self.chunk.node_of(operation)
    }

    /// The `(` after the name of a function, or of an opaque operation that starts like one.
    fn argument_list(&self, operation: Operation) -> Option<usize> {
        (operation.has(Trait::Function) || operation.is_opaque()).then_some(())?;
        let node = self.node(operation).filter(|it| it.kind() != NodeKind::GenericOperation)?;
        let (tokens, mut header) =
            (node.tokens(), node.pieces_around_regions().into_iter().next()?);
        header.find(|&at| tokens.kind(at) == TokenKind::SymbolName)?;
        header.find(|&at| tokens.kind(at) == TokenKind::LeftParen)
    }

    /// It goes first, where it needs no knowledge of what ends the list.
    fn new_argument(&mut self, orphan: &Orphan<'a>, value: Option<Value>) -> Option<String> {
        let tokens = self.chunk.root().tokens();
        let opener = orphan.definer.ancestors().skip(1).find_map(|it| self.argument_list(it))?;
        let known = value.and_then(Value::ty).map(|ty| ty.to_string());
        let (ty, name) = (known.or_else(|| self.likely_type(orphan))?, self.fresh_name());
        // A dialect may write a keyword before each argument, as in `in %a: i1`.
        let has_keyword = tokens.kind(opener + 1) == TokenKind::Word
            && tokens.kind(opener + 2) == TokenKind::ValueName;
        let keyword =
            if has_keyword { format!("{} ", tokens.text(opener + 1)) } else { String::new() };
        self.arguments.entry(opener).or_default().push(format!("{keyword}{name}: {ty}"));
        Some(name)
    }

    /// The type after an argument's name, or else the last type of the operation, as in most syntaxes.
    fn likely_type(&self, orphan: &Orphan) -> Option<String> {
        use TokenKind::*;
        let node = self.node(orphan.definer)?;
        let (tokens, name) = (node.tokens(), node.tokens().at_or_after(orphan.definition.start()));
        let starts_type = |&at: &usize| {
            matches!(tokens.kind(at), IntegerType | FloatType | Index | TypeName)
                || tokens.is_touching_angle(at + 1)
                    && matches!(tokens.kind(at), Tensor | Memref | Vector | Complex | Tuple)
        };
        // The last token of the type that starts here.
        let end = |start: usize| match tokens.kind(start + 1) {
            DialectBody => Some(start + 1),
            Less => {
                let mut depth = 0;
                (start + 1..node.range().end).find(|&at| {
                    depth +=
                        i32::from(tokens.kind(at) == Less) - i32::from(tokens.kind(at) == Greater);
                    depth == 0
                })
            }
            _ => Some(start),
        };
        let starts = node.pieces_around_regions().into_iter().flatten().filter(starts_type);
        let types = starts.filter_map(|start| Some(start..end(start)? + 1));
        let follows_name = |start: usize| start == name + 2 && tokens.kind(name + 1) == Colon;
        let likely = types.max_by_key(|it| (follows_name(it.start), it.end, it.len()))?;
        Some(tokens.text_of(likely).into())
    }

    fn fresh_name(&mut self) -> String {
        let tokens = self.chunk.root().tokens();
        let number = self.next_number.get_or_insert_with(|| {
            let names = (0..tokens.last()).filter(|&at| tokens.kind(at) == TokenKind::ValueName);
            let numbers =
                names.filter_map(|at| tokens.text(at).strip_prefix("%arg")?.parse::<u32>().ok());
            numbers.max().map_or(0, |last| u64::from(last) + 1)
        });
        format!("%arg{}", std::mem::replace(number, *number + 1))
    }

    /// A value that stays, is in scope at `definer`, and has the type of `value` as far as is known.
    fn neighbour(&self, definer: Operation<'a>, value: Option<Value>) -> Option<String> {
        let ty = value.and_then(Value::type_id);
        let stays = |it: &Value| match it.definer() {
            Definer::Operation { owner, .. } => !(self.is_gone)(owner),
            Definer::Block { owner, .. } => {
                owner.region().is_some_and(|it| !(self.is_gone)(it.operation()))
            }
            Definer::Opaque => {
                !definer.whole_span().is_some_and(|own| own.range().contains(&it.span().start()))
            }
        };
        let mut is_visible = true;
        let scopes = definer.ancestors().take_while(|it| {
            let was_visible = is_visible;
            is_visible = !it.parent().is_some_and(|parent| parent.has(Trait::Isolated));
            was_visible
        });
        let earlier = scopes.flat_map(|operation| {
            let previous = std::iter::successors(operation.previous(), |it| it.previous());
            let arguments = operation.block().into_iter().flat_map(Block::arguments);
            previous.take(LONGEST_SEARCH).flat_map(Operation::results).chain(arguments)
        });
        let fits = |it: &Value| ty.zip(it.type_id()).is_none_or(|(wanted, own)| wanted == own);
        let mut found = definer.operands().chain(earlier).filter(|it| stays(it) && fits(it));
        found.find_map(|it| Some(it.name()?.into_owned()))
    }
}
