//! Decides whether two tokens on one line have a space between them.

use std::ops::Range;

use super::gaps::Gap::{self, Keep, Space, Tight};
use super::parts;
use crate::lexer::{TokenKind, TokenKind::*, Tokens};
use crate::syntax::{Node, NodeKind, NodeKinds, boundary};

/// Where a gap lies in the tree. The gap is the one before the token `at`.
pub struct GapSite<'a> {
    /// The innermost node that holds both tokens, and its kind.
    pub owner: Node<'a>,
    pub kind: NodeKind,
    /// The kind of the nearest node around `owner` that has its own spacing rules.
    pub parent_kind: NodeKind,
    /// The kind of the child of `owner` that starts at the token `at`, if one does.
    pub starts: Option<NodeKind>,
    pub at: usize,
}

fn space_if(condition: bool) -> Gap {
    if condition { Space } else { Tight }
}

/// The usual gap between two tokens. This has no branch, so that the compiler vectorises it.
#[inline(always)]
fn usual((&previous, &next): (&TokenKind, &TokenKind)) -> Gap {
    let is_operator = |kind| (kind == Equal) | (kind == Arrow) | (kind == Colon);
    let is_closer = (next == RightParen) | (next == RightSquare);
    let has_space = is_operator(next) | (is_operator(previous) | (previous == Comma)) & !is_closer;
    // Without its space, MLIR 14's `!dialect <"text">` would be other tokens.
    let may_open_body = ((previous == TypeName) | (previous == AttributeName)) & (next == Less);
    if (previous == Dimensions) | may_open_body { Keep } else { space_if(has_space) }
}

/// The usual gap before each of these tokens. Nodes that have their own rules overwrite theirs
/// later.
pub fn usual_gaps(tokens: &Tokens, range: Range<usize>) -> Vec<Gap> {
    let (kinds, second) = (tokens.kinds(), (range.start + 1).min(range.end));
    let mut gaps = vec![Gap::Statement; second - range.start];
    gaps.extend(kinds[range.start..].iter().zip(&kinds[second..range.end]).map(usual));
    gaps
}

/// The nodes in which all gaps are the usual ones.
pub const USUAL_KINDS: NodeKinds = {
    use NodeKind::*;
    NodeKinds::of(&[
        ScalarType,
        ShapedType,
        ComplexType,
        TupleType,
        FunctionType,
        TypeList,
        NamedType,
        Literal,
        NamedAttribute,
        Dictionary,
        Entry,
        Elements,
        Operands,
        Successors,
        Properties,
        Regions,
        Arguments,
        FunctionResults,
        AffineVariables,
        DistinctAttribute,
    ])
};

#[inline]
pub fn has_own_rules(node: Node) -> bool {
    match node.kind() {
        NodeKind::Results | NodeKind::SymbolReference => node.range().len() > 1,
        NodeKind::ArrayAttribute => parts::has_element_type(node),
        kind => !USUAL_KINDS.contains(kind),
    }
}

/// The nodes in which [`amend`] sets the few gaps that are not the usual ones.
pub const NEARLY_USUAL_KINDS: NodeKinds = {
    use NodeKind::*;
    NodeKinds::of(&[GenericOperation, Parameter, BlockLabel, DenseArray])
};

/// Sets the gaps that are not the usual ones in a node of the [`NEARLY_USUAL_KINDS`]. Returns
/// whether the node has regions.
#[inline(always)]
pub fn amend(node: Node, parent_kind: NodeKind, mut set: impl FnMut(usize, Gap)) -> bool {
    use NodeKind::*;
    const SET_APART: NodeKinds = NodeKinds::of(&[Properties, Regions, Dictionary, Location]);
    match node.kind() {
        BlockLabel => set(parts::final_token(node), Tight),
        // mlir-opt writes `%a: i8` in a signature, but `workgroup(%a : i8)`.
        Parameter
            if parent_kind != FunctionClause
                && let Some(colon) = parts::parameter_colon(node) =>
        {
            set(colon, Tight)
        }
        DenseArray => node.children().for_each(|element| set(element.range().end, Tight)),
        _ => {}
    }
    let mut has_regions = false;
    node.children().for_each(|part| {
        if SET_APART.contains(part.kind()) {
            set(part.first_token(), Space);
            has_regions |= part.kind() == Regions;
        }
    });
    has_regions
}

/// Whether a planned gap is written as a space. A space is neither added nor removed where that
/// would change how the text splits into words.
#[inline]
pub fn has_space(tokens: &Tokens, at: usize, gap: Gap) -> bool {
    match (gap, tokens.touches_previous(at)) {
        (Space, true) => !looks_like_one_word(tokens, at),
        (Tight, false) => ends_in_dash(tokens, at - 1),
        (_, touches) => !touches,
    }
}

/// `2mod` is two tokens to MLIR, but one to FileCheck and to a reader.
fn looks_like_one_word(tokens: &Tokens, at: usize) -> bool {
    let is_word_character =
        |character: char| character.is_ascii_alphanumeric() || "_$.".contains(character);
    tokens.text(at - 1).ends_with(is_word_character)
        && tokens.text(at).starts_with(is_word_character)
}

/// Whether the token is a name such as `%flag-`, whose dash would lex together with a following `>`
/// or `}`.
fn ends_in_dash(tokens: &Tokens, at: usize) -> bool {
    tokens.kind(at) != Minus && tokens.text(at).ends_with('-')
}

/// Whether the gap between these tokens lies just inside `(…)` or `[…]`.
#[inline(always)]
pub fn is_bracket_padding(previous: TokenKind, next: TokenKind) -> bool {
    (previous == LeftParen)
        | (previous == LeftSquare)
        | (next == RightParen)
        | (next == RightSquare)
}

/// Dialects print `alloc( 2)`, and `op( : )` for no operands, and CHECK lines quote that. Other
/// padding inside both brackets is the author's, and goes.
fn bracket_padding(tokens: &Tokens, place: &GapSite) -> Gap {
    // Tokens that touch stay so, whether the gap is kept or tight.
    if tokens.touches_previous(place.at) && !tokens.starts_line(place.at) {
        return Tight;
    }
    let Range { start: first, end: closer } = parts::bracket_contents(place.owner);
    let is_printed = || {
        tokens.touches_previous(first) != tokens.touches_previous(closer)
            || tokens.kind(first) == Colon
    };
    if place.kind == NodeKind::OpaqueGroup && is_printed() { Keep } else { Tight }
}

/// The gap in a node that [`has_own_rules`].
#[inline(never)]
pub fn gap(tokens: &Tokens, place: &GapSite) -> Gap {
    let (previous, next) = (tokens.kind_before(place.at), tokens.kind(place.at));
    match (previous, next) {
        _ if is_bracket_padding(previous, next) => return bracket_padding(tokens, place),
        (_, Comma) => return Tight,
        (Comma, _) => return Space,
        _ => {}
    }
    match place.kind {
        NodeKind::OpaqueFunction | NodeKind::Function
            if place.starts == Some(NodeKind::Arguments) =>
        {
            Tight
        }
        NodeKind::OpaqueOperation
        | NodeKind::OpaqueFunction
        | NodeKind::OpaqueGroup
        | NodeKind::OpaqueValue
        | NodeKind::OpaqueParameter => opaque(tokens, place, previous, next),
        NodeKind::AliasDefinition | NodeKind::Function | NodeKind::FunctionAttributes => Space,
        NodeKind::Region => inline_region(place),
        NodeKind::ArrayAttribute => Keep,
        NodeKind::StridedLayout => space_if(previous == Colon),
        NodeKind::AffineMap | NodeKind::AffineSet => affine(place, previous, next),
        NodeKind::AffineNegation => space_if(place.at > parts::after_first(place.owner).start),
        NodeKind::Location => space_if(
            [place.at - 1, place.at]
                .iter()
                .any(|&at| tokens.is_keyword(at, "at") || tokens.is_keyword(at, "to")),
        ),
        _ => Tight,
    }
}

/// The gap inside the braces of `{ demo.yield }`. If the first word has no dialect, an opaque
/// operation's braces may not be a region at all.
fn inline_region(place: &GapSite) -> Gap {
    match place.owner.children().next() {
        None => Tight,
        Some(first) if first.first_kind() == Word && !first.first_text().contains('.') => {
            if place.parent_kind == NodeKind::OpaqueOperation { Keep } else { Space }
        }
        Some(_) => Space,
    }
}

/// `affine_set<(i)[n] : (i - n >= 0)>`
fn affine(place: &GapSite, previous: TokenKind, next: TokenKind) -> Gap {
    let contents = parts::angle_contents(place.owner);
    let is_at_angle = place.at <= contents.start || place.at == contents.end;
    let is_in_comparison = matches!(previous, Less | Greater | Equal) && next == Equal;
    space_if(!is_at_angle && !is_in_comparison)
}

fn opaque(tokens: &Tokens, place: &GapSite, previous: TokenKind, next: TokenKind) -> Gap {
    let is_outermost = is_outermost(place.kind);
    let starts_own_word =
        matches!(place.starts, Some(NodeKind::Region | NodeKind::Dictionary | NodeKind::Location));
    match (previous, next) {
        (LeftBrace, _) | (_, RightBrace) => Keep,
        (_, Arrow) => arrow(tokens, place.at, is_outermost),
        (Arrow, _) => arrow(tokens, place.at - 1, is_outermost),
        (_, Colon) => colon(tokens, place.at, is_outermost),
        (Colon, _) => colon(tokens, place.at - 1, is_outermost),
        (_, Equal) => equal(tokens, place, place.at),
        (Equal, _) => equal(tokens, place, place.at - 1),
        (Word, LeftBrace) if !tokens.is_keyword(place.at - 1, "attributes") => Keep,
        _ if starts_own_word => Space,
        _ => between_words(previous, next, is_outermost),
    }
}

/// Whether an opaque node's own tokens are outside all brackets.
fn is_outermost(kind: NodeKind) -> bool {
    !matches!(kind, NodeKind::OpaqueGroup | NodeKind::OpaqueParameter)
}

fn between_words(previous: TokenKind, next: TokenKind, is_outermost: bool) -> Gap {
    match (previous, next) {
        (Word, ValueName | SymbolName | BlockName) | (RightBrace | RightParen, Word)
            if is_outermost =>
        {
            Space
        }
        _ => Keep,
    }
}

/// For each of these tokens, the gap that it has in the input, if that is tight just inside a bracket
/// or before a comma, and else one space. Opaque text keeps such a gap, without a call of [`gap`].
pub fn plain_gaps(tokens: &Tokens, range: Range<usize>) -> Vec<Option<Gap>> {
    // This has no branch, so that the compiler vectorises it.
    let unchanged = |((&previous, &next), &spaces): ((&TokenKind, &TokenKind), &u8)| {
        let is_tight = is_bracket_padding(previous, next) | (next == Comma);
        let plan = if is_tight { Tight } else { Space };
        (spaces == plan as u8).then_some(plan)
    };
    let (kinds, second) = (tokens.kinds(), (range.start + 1).min(range.end));
    let pairs = kinds[range.start..].iter().zip(&kinds[second..range.end]);
    let mut gaps = vec![None; second - range.start];
    gaps.extend(pairs.zip(tokens.spaces(second..range.end)).map(unchanged));
    gaps
}

/// Outside brackets a `->` introduces result types, but not in `0->1` or `a->b`.
fn arrow(tokens: &Tokens, at: usize, is_outermost: bool) -> Gap {
    let is_other = tokens.kind_before(at) == Integer
        || matches!(tokens.kind(at + 1), Integer | Word | String | ValueName | SymbolName);
    if is_outermost && !is_other { Space } else { Keep }
}

/// Outside brackets a `:` introduces types, but not in `@a::@b`, `0:4` or `key: value`.
fn colon(tokens: &Tokens, at: usize, is_outermost: bool) -> Gap {
    let (previous, next) = (tokens.kind_before(at), tokens.kind(at + 1));
    let is_key =
        previous == Word && tokens.touches_previous(at) && !boundary::is_dotted(tokens, at - 1);
    let is_other = previous == Colon || matches!(next, Colon | Integer | Equal) || is_key;
    if is_outermost && !is_other { Space } else { Keep }
}

/// An `=` after results or after a value binds a name, and gets spaces. Only the dialect knows how
/// any other `=` is spaced.
fn equal(tokens: &Tokens, place: &GapSite, at: usize) -> Gap {
    let follows_results = || {
        let first = place.owner.children().next();
        first.is_some_and(|first| first.kind() == NodeKind::Results && first.range().end == at)
    };
    let binds_value =
        tokens.kind_before(at) == ValueName && !matches!(tokens.kind(at + 1), Equal | Greater);
    if binds_value || follows_results() { Space } else { Keep }
}
