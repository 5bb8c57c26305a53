//! Names that must differ from their siblings: keys, affine variables, and the labels and results
//! of one region. Scopes, which resolve the uses of names, are in `asm/read/names.rs`.

use std::borrow::Cow;
use std::cmp::Ordering;

use crate::diagnostic::{Code, Diagnostic, Findings, quoted};
use crate::lexer::{TokenKind, Tokens, string};
use crate::limits::MAX_RESULT_GROUP;
use crate::syntax::grammar::WORD_OPERATORS;
use crate::syntax::{Node, NodeKind};

/// The names of one scope with their tokens. The list is reused from scope to scope.
#[derive(Default)]
pub struct Siblings<'a> {
    list: Vec<(Cow<'a, [u8]>, usize)>,
}

impl<'a> Siblings<'a> {
    /// The values and blocks that a region defines itself. Whether a nested region may reuse
    /// their names depends on its operation.
    #[inline(never)]
    pub fn check_definitions(&mut self, region: Node<'a>, findings: &mut Findings) {
        let tokens = region.tokens();
        let mut sieve = Sieve::default();
        for statement in region.children() {
            each_defined_name(statement, |at| {
                sieve.add(&tokens, at);
                if (tokens.kind(at + 1), tokens.kind(at + 2))
                    == (TokenKind::Colon, TokenKind::Integer)
                    && statement.kind() != NodeKind::BlockLabel
                {
                    check_result_count(&tokens, at + 2, findings);
                }
            });
        }
        if sieve.may_have_repeat {
            self.list.clear();
            region.children().for_each(|it| each_defined_name(it, |at| self.add(&tokens, at)));
            self.report_repeats(&tokens, Code::Redefinition, findings);
        }
    }

    #[inline(never)]
    pub fn check_keys(&mut self, dictionary: Node<'a>, findings: &mut Findings) {
        let (tokens, mut sieve) = (dictionary.tokens(), Sieve::default());
        let keys = dictionary.children_of_kind(NodeKind::Entry).map(Node::first_token);
        keys.clone().for_each(|key| sieve.add(&tokens, key));
        if !sieve.may_have_repeat {
            return;
        }
        self.list.clear();
        for key in keys {
            if tokens.bytes(key) == b"\"\"" {
                findings.push(Diagnostic::new(
                    Code::InvalidAttribute,
                    tokens.span(key),
                    "a key cannot be empty",
                ));
            }
            self.add(&tokens, key);
        }
        self.report_repeats(&tokens, Code::DuplicateKey, findings);
    }

    #[inline(never)]
    pub fn check_affine_variables(&mut self, map: Node<'a>, findings: &mut Findings) {
        let Some(variables) = map.child(NodeKind::AffineVariables) else { return };
        let tokens = map.tokens();
        let is_word = |at: &usize| tokens.kind(*at).is_word();
        self.list.clear();
        variables.range().filter(is_word).for_each(|at| self.add(&tokens, at));
        self.report_repeats(&tokens, Code::Redefinition, findings);

        for at in (variables.range().end..map.range().end).filter(is_word) {
            let name = tokens.text(at);
            let is_declared = self
                .list
                .binary_search_by(|(declared, _)| order(declared, name.as_bytes()))
                .is_ok();
            if !is_declared && !WORD_OPERATORS.contains(&name) {
                let message = format!("{} is no dimension or symbol here", quoted(name));
                findings.push(
                    Diagnostic::new(Code::UndefinedName, tokens.span(at), message)
                        .with_related(variables.span(), "these are"),
                );
            }
        }
    }

    #[inline(always)]
    fn add(&mut self, tokens: &Tokens<'a>, at: usize) {
        let name = match tokens.kind(at) {
            TokenKind::String => string::spelled_bytes(tokens.text(at)),
            _ => Cow::Borrowed(tokens.bytes(at)),
        };
        self.list.push((name, at));
    }

    /// Leaves the list sorted.
    fn report_repeats(&mut self, tokens: &Tokens, code: Code, findings: &mut Findings) {
        if self.list.len() < 2 {
            return;
        }
        self.list.sort_unstable_by(|(left, first), (right, second)| {
            order(left, right).then(first.cmp(second))
        });
        for same in self.list.chunk_by(|(left, _), (right, _)| order(left, right).is_eq()) {
            for &(_, repeat) in &same[1..] {
                findings.push(repetition(tokens, code, same[0].1, repeat));
            }
        }
    }
}

/// Shows that a few names all differ, without comparing them.
#[derive(Default)]
struct Sieve {
    seen: [u64; 16],
    may_have_repeat: bool,
}

impl Sieve {
    #[inline(always)]
    fn add(&mut self, tokens: &Tokens, at: usize) {
        let name = tokens.bytes(at);
        let byte = |from_end: usize| u32::from(name[name.len().saturating_sub(from_end)]);
        let summary = byte(1) | byte(2) << 8 | byte(3) << 16 | (name.len() as u32) << 24;
        let bit = (summary.wrapping_mul(0x9E37_79B1) >> 22) as usize;
        // A string may spell another name.
        self.may_have_repeat |= (self.seen[bit / 64] >> (bit % 64) & 1 != 0) | (name[0] == b'"');
        self.seen[bit / 64] |= 1 << (bit % 64);
    }
}

/// Calls `visit` with the token of each value and block that a statement defines in its region.
#[inline]
pub fn each_defined_name(statement: Node, visit: impl FnMut(usize)) {
    if statement.kind() == NodeKind::BlockLabel {
        let arguments = statement.children().flat_map(Node::children);
        std::iter::once(statement).chain(arguments).map(Node::first_token).for_each(visit);
    } else if let Some(results) =
        statement.children().next().filter(|node| node.kind() == NodeKind::Results)
    {
        let tokens = statement.tokens();
        results.range().filter(|&at| tokens.kind(at) == TokenKind::ValueName).for_each(visit);
    }
}

/// An order that only needs to bring equal names together. The length or the last byte mostly
/// settles it.
#[inline]
fn order(left: &[u8], right: &[u8]) -> Ordering {
    left.len().cmp(&right.len()).then_with(|| left.iter().rev().cmp(right.iter().rev()))
}

pub fn repetition(tokens: &Tokens, code: Code, first: usize, repeat: usize) -> Diagnostic {
    let name = quoted(tokens.text(repeat));
    let message = match code {
        Code::DuplicateKey => format!("this dictionary already has the key {name}"),
        _ => format!("{name} is defined twice"),
    };
    Diagnostic::new(code, tokens.span(repeat), message)
        .with_related(tokens.span(first), "first given here")
}

/// The `2` of `%pair:2`, unless it is past the limit.
pub fn result_count(digits: &str) -> Option<usize> {
    string::unsigned(digits)
        .filter(|&count| count <= MAX_RESULT_GROUP as u64)
        .map(|count| count as usize)
}

fn check_result_count(tokens: &Tokens, at: usize, findings: &mut Findings) {
    let (code, message) = match result_count(tokens.text(at)) {
        Some(1..) => return,
        Some(0) => (Code::UnexpectedToken, "a name must stand for at least one result".into()),
        _ => (
            Code::LimitExceeded,
            format!("a name can stand for at most {MAX_RESULT_GROUP} results"),
        ),
    };
    findings.push(Diagnostic::new(code, tokens.span(at), message));
}
