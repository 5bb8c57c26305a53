//! Which `%values` and `^blocks` in the text of an opaque operation may be definitions.
//!
//! A dialect's parser can define a value only as an argument of a region, and a function's
//! declaration names arguments that nothing can use. Every other name is a use, unless the guess
//! at where the operation ends was wrong.

use std::ops::Range;

use super::boundary::{self, LineStart};
use super::{Node, NodeKind, Surroundings};
use crate::dialect::{Definition, Role};
use crate::lexer::TokenKind::*;

/// How many later lines are searched for a region that may be this operation's.
const MOST_CLAUSES: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NameRole {
    /// The name must be defined elsewhere.
    Use,
    /// A name may be an argument of the operation's own regions or signature.
    MaybeArgument,
    /// A name may be defined for the rest of the region that the operation is in.
    MaybeShared,
}

/// How likely the braces in an opaque operation are to be a region.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum RegionChance {
    None,
    /// `{nsw}`, or `{} : i8`
    Low,
    High,
}

impl<'a> Node<'a> {
    /// The role of each of `own`, which are the names of this operation outside its regions.
    pub fn name_roles(
        self,
        own: &[usize],
        surroundings: Surroundings,
        definition: Option<&Definition>,
    ) -> impl Fn(usize) -> NameRole + use<'a> {
        let (tokens, parentheses) = (self.tokens(), self.parentheses());
        let may_have_regions = definition
            .is_none_or(|it| it.fields.is_empty() || it.fields_of(Role::Region).next().is_some());
        let chance = if may_have_regions || self.regions().next().is_some() {
            self.region_chance()
        } else {
            RegionChance::None
        };
        let is_in_parentheses = move |at: usize| {
            let later = parentheses.partition_point(|it| it.end <= at);
            parentheses.get(later).is_some_and(|it| it.contains(&at))
        };
        // `%x = word` or `^label:` in the middle of a line may start the next statement.
        let starts_statement =
            |&at: &usize| boundary::line_start(&tokens, at) == LineStart::Statement;
        // A function with an error in its signature still keeps its arguments to itself.
        let is_function = surroundings.holds_symbols && self.regions().next().is_some();
        let is_shared = (self.kind() == NodeKind::Error && !is_function)
            || own.iter().any(starts_statement)
            || self.has_detached_region();
        let has_arguments = chance == RegionChance::High
            || own.first().is_some_and(|&first| {
                is_in_parentheses(first) && self.may_declare_function(first, surroundings)
            })
            || self.kind() == NodeKind::OpaqueFunction;
        move |at| {
            // `(%x: i8)` or `%i = …`
            let is_bound = tokens.kind(at + 1) == Equal
                || (tokens.kind(at + 1) == Colon && is_in_parentheses(at));
            // In `-> %old as i8` and `%old as %new`, a dialect need not resolve the name.
            let is_beside_as =
                [at.saturating_sub(1), at + 1].iter().any(|&it| tokens.is_keyword(it, "as"));
            if is_shared {
                NameRole::MaybeShared
            } else if has_arguments || is_beside_as || (chance == RegionChance::Low && is_bound) {
                NameRole::MaybeArgument
            } else {
                NameRole::Use
            }
        }
    }

    /// The highest chance among all braces of this operation.
    fn region_chance(self) -> RegionChance {
        let (tokens, mut most) = (self.tokens(), RegionChance::None);
        for node in self.subtree().filter(|it| it.first_kind() == LeftBrace) {
            let (inside, has_types) =
                (node.range().len().saturating_sub(2), tokens.kind(node.range().end) == Colon);
            let has_word = || node.range().any(|at| tokens.kind(at).is_word());
            most = most.max(match node.kind() {
                NodeKind::Region => return RegionChance::High,
                NodeKind::Dictionary if inside == 0 && !has_types => RegionChance::High,
                NodeKind::Dictionary if inside <= 1 => RegionChance::Low,
                NodeKind::OpaqueGroup if has_word() && !has_types => RegionChance::High,
                NodeKind::OpaqueGroup if has_word() => RegionChance::Low,
                _ => RegionChance::None,
            });
        }
        most
    }

    /// `hw.module.extern @adder(in %a : i1)`, where `first_name` is the `%a`. A call looks the same,
    /// but stands in a function or has results.
    fn may_declare_function(self, first_name: usize, surroundings: Surroundings) -> bool {
        let (tokens, name) = (self.tokens(), self.name_token());
        let is_named =
            (name + 1..first_name).any(|at| matches!(tokens.kind(at), SymbolName | String));
        let says_so =
            || ["decl", "extern", "import"].iter().any(|it| tokens.text(name).contains(it));
        let stands_alone = name == self.first_token() && !surroundings.is_in_function;
        is_named && (stands_alone || says_so())
    }

    /// The tokens of each `(…)` that is not nested in other brackets.
    fn parentheses(self) -> Vec<Range<usize>> {
        self.children().filter(|it| it.first_kind() == LeftParen).map(Node::range).collect()
    }

    /// A line that starts with a bare word is taken for an operation, but may be a clause of the
    /// operation before it. `module` is the one such operation with a region, so it is no clause.
    fn has_detached_region(self) -> bool {
        let is_bare = |node: &Node| {
            node.kind() == NodeKind::OpaqueOperation
                && node.first_kind().is_word()
                && !node.first_text().contains('.')
                && node.first_text() != "module"
        };
        let clauses = std::iter::successors(self.next_statement(), |it| it.next_statement());
        clauses
            .take(MOST_CLAUSES)
            .take_while(is_bare)
            .any(|it| it.region_chance() == RegionChance::High)
    }
}
