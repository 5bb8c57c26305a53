//! Every `#alias` and `!alias` is defined once, and before it is used.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::names::repetition;
use crate::diagnostic::{Code, Diagnostic, Findings, MOST_CANDIDATES, closest, quoted};
use crate::lexer::{TokenKind::*, Tokens};
use crate::syntax::{Node, NodeKind, NodeKinds, SharedNames};

/// The tokens of each alias's definition, by its name.
type Definitions<'a> = FxHashMap<&'a str, std::ops::Range<usize>>;

/// `is_exact` holds the text to MLIR 22, and not to any version.
pub fn check(
    root: Node,
    is_exact: bool,
    mut shared: Option<&mut SharedNames>,
    findings: &mut Findings,
) {
    let tokens = root.tokens();
    let definitions = collect_definitions(root, findings);
    let mut locations =
        root.nodes_of(0..root.subtree().len(), NodeKinds::of(&[NodeKind::Location])).peekable();
    let names =
        tokens.find_all(|kind| (kind == AttributeName) | (kind == TypeName) | (kind == HashNumber));
    for at in names.filter(|&at| is_alias(&tokens, at)) {
        let name = tokens.text(at);
        let error = |problem| {
            Diagnostic::new(
                Code::UndefinedName,
                tokens.span(at),
                format!("the alias {} {problem}", quoted(name)),
            )
        };
        // mlir-opt prints location aliases at the end of the file.
        let mut may_be_later = || {
            while locations.next_if(|location| location.range().end <= at).is_some() {}
            let location = locations.peek().filter(|location| location.first_token() < at);
            location.is_some_and(|&location| !is_exact || may_name_later_alias(location))
        };
        match definitions.get(name) {
            Some(definition) if definition.end <= at || tokens.kind(at + 1) == Equal => {}
            Some(definition) => {
                if !may_be_later() {
                    let error = error("is used before its definition");
                    findings
                        .push(error.with_related(tokens.span(definition.start), "defined here"));
                }
            }
            None if let Some(shared) = &mut shared => shared.add_need(name, may_be_later()),
            None if tokens.slice().is_fragment => {}
            None => {
                let is_cheap = findings.omitted() == 0 && definitions.len() <= MOST_CANDIDATES;
                let candidates = definitions.keys().copied().take_while(|_| is_cheap);
                let suggestion = closest(name, candidates.filter(|other| other[..1] == name[..1]));
                findings.push(error("is not defined").with_suggestion(suggestion));
            }
        }
    }
}

/// Whether a location may name an alias that is defined later. Only a whole `loc(#alias)` may,
/// after an operation or an argument and not as the value of an attribute.
fn may_name_later_alias(location: Node) -> bool {
    let before = location.tokens().kind_before(location.first_token());
    location.range().len() == 4 && !matches!(before, Equal | Comma | LeftSquare | Less)
}

fn collect_definitions<'a>(root: Node<'a>, findings: &mut Findings) -> Definitions<'a> {
    let tokens = root.tokens();
    let mut definitions = Definitions::default();
    // A definition with a syntax error still counts, so that its uses add no errors of their own.
    for definition in root
        .children()
        .filter(|node| matches!(node.first_kind(), AttributeName | TypeName | HashNumber))
    {
        let at = definition.first_token();
        if definition.kind() == NodeKind::AliasDefinition && tokens.text(at).contains('.') {
            let message = "an alias cannot have a `.` in its name, which is for dialects";
            findings.push(Diagnostic::new(Code::UnexpectedToken, tokens.span(at), message));
        }
        match definitions.entry(tokens.text(at)) {
            _ if tokens.kind(at + 1) != Equal => {}
            Entry::Occupied(first) => {
                findings.push(repetition(&tokens, Code::Redefinition, first.get().start, at))
            }
            Entry::Vacant(vacant) => drop(vacant.insert(definition.range())),
        }
    }
    definitions
}

#[inline]
fn is_alias(tokens: &Tokens, at: usize) -> bool {
    match tokens.kind(at) {
        AttributeName | TypeName => {
            let has_body = matches!(tokens.kind(at + 1), DialectBody | Invalid)
                || tokens.is_touching_angle(at + 1)
                || tokens.is_spaced_body(at + 1);
            !has_body && !tokens.bytes(at).contains(&b'.')
        }
        HashNumber => !tokens.is_result_number(at),
        _ => false,
    }
}
