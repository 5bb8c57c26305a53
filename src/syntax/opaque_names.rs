//! Which `%values` and `^blocks` in the text of an opaque operation may be definitions.
//!
//! A dialect's parser can define a value only as an argument of a region, and a function's
//! declaration names arguments that nothing can use. Every other name is a use, unless the guess
//! at where the operation ends was wrong.

use super::boundary::{self, LineStart};
use super::{Node, NodeKind, Surroundings};
use crate::lexer::TokenKind::*;

/// How many later lines are searched for a region that may be this operation's.
const MOST_CLAUSES: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NameRole {
    /// Each name must be defined elsewhere.
    Use,
    /// A name may be an argument of the operation's own regions or signature.
    MaybeArgument,
    /// A name may be defined for the rest of the region that the operation is in.
    MaybeShared,
}

impl Node<'_> {
    /// The role of the names among `own`, which are this operation's tokens outside its regions.
    pub fn name_role(self, own: &[usize], surroundings: Surroundings) -> NameRole {
        let tokens = self.tokens();
        // `%x = word` or `^label:` in the middle of a line may start the next statement.
        let starts_statement =
            |&at: &usize| boundary::line_start(&tokens, at) == LineStart::Statement;

        if self.kind() == NodeKind::Error
            || own.iter().any(starts_statement)
            || self.has_detached_region()
        {
            NameRole::MaybeShared
        } else if self.may_have_region() || self.may_declare_function(own, surroundings) {
            NameRole::MaybeArgument
        } else {
            NameRole::Use
        }
    }

    /// Whether the value at `at` stands next to the word `as`. Dialects use such a name as a label,
    /// and need not resolve it.
    pub fn is_label_for_value(self, at: usize) -> bool {
        [at - 1, at + 1].iter().any(|&beside| self.tokens().is_keyword(beside, "as"))
    }

    /// Braces such as `{}` and `{ halt }` do not show whether they are a region.
    fn may_have_region(self) -> bool {
        let tokens = self.tokens();
        self.subtree().any(|node| match node.kind() {
            NodeKind::Region => true,
            NodeKind::Dictionary => node.range().len() <= 3,
            NodeKind::OpaqueGroup => {
                node.first_kind() == LeftBrace && node.range().any(|at| tokens.kind(at).is_word())
            }
            _ => false,
        })
    }

    /// `hw.module.extern @adder(in %a : i1)`
    fn may_declare_function(self, own: &[usize], surroundings: Surroundings) -> bool {
        let (tokens, name) = (self.tokens(), self.name_token());
        let has_symbol =
            own.first().is_some_and(|&first| (name..first).any(|at| tokens.kind(at) == SymbolName));
        let is_parameter = |&at: &usize| {
            tokens.kind(at + 1) == Colon && !matches!(tokens.kind_before(at), Colon | Equal)
        };
        let has_parameters = || {
            self.children().any(|list| {
                list.first_kind() == LeftParen
                    && list
                        .range()
                        .find(|&at| tokens.kind(at) == ValueName)
                        .is_some_and(|at| is_parameter(&at))
            })
        };
        self.kind() == NodeKind::OpaqueFunction
            || (name == self.first_token()
                && has_symbol
                && (!surroundings.is_in_function || has_parameters()))
    }

    /// A line that starts with a bare word is taken for an operation, but may be a clause of the
    /// operation before it.
    fn has_detached_region(self) -> bool {
        let is_bare = |node: &Node| {
            node.kind() == NodeKind::OpaqueOperation
                && node.first_kind().is_word()
                && !node.first_text().contains('.')
        };
        let clauses = std::iter::successors(self.next_statement(), |it| it.next_statement());
        clauses.take(MOST_CLAUSES).take_while(is_bare).any(Node::may_have_region)
    }
}
