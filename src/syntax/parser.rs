//! Runs the lexer, the grammar and the rules on one stretch of text.

use super::{Repeats, SharedNames, Tree, grammar, rules};
use crate::diagnostic::{Diagnostic, Findings};
use crate::dialect::{Lookup, Registry, Support};
use crate::lexer::{Slice, TokenList};

impl Tree {
    /// A chunk. With `dialects`, whatever has a grammar there is parsed by it.
    pub fn parse(
        file: &str,
        slice: impl Into<Slice>,
        dialects: Option<&Registry>,
        findings: &mut Findings,
    ) -> Tree {
        Tree::parse_except(file, slice.into(), dialects, &[], findings)
    }

    /// Like [`parse`](Self::parse), but leaves some operations opaque. `misfits` has the tokens of
    /// their names, in order.
    pub fn parse_except(
        file: &str,
        slice: Slice,
        dialects: Option<&Registry>,
        misfits: &[usize],
        findings: &mut Findings,
    ) -> Tree {
        let tree = Tree::unchecked(file, slice, dialects, misfits, None, findings);
        rules::check(tree.root(file), dialects, None, findings);
        tree
    }

    /// A part of a chunk. The aliases that it lacks go to `names`, and are no findings.
    pub(super) fn parse_piece(
        file: &str,
        slice: Slice,
        dialects: Option<&Registry>,
        repeats: Option<&Repeats>,
        names: &mut SharedNames,
        findings: &mut Findings,
    ) -> Tree {
        let tree = Tree::unchecked(file, slice, dialects, &[], repeats, findings);
        rules::check(tree.root(file), dialects, Some(names), findings);
        tree
    }

    fn unchecked(
        file: &str,
        slice: Slice,
        dialects: Option<&Registry>,
        misfits: &[usize],
        repeats: Option<&Repeats>,
        findings: &mut Findings,
    ) -> Tree {
        let tokens = lex(file, slice, dialects);
        let nodes = grammar::parse_chunk(tokens.view(file), dialects, misfits, repeats, findings);
        Tree { tokens, nodes }
    }

    /// A text that is one attribute or type, which is then the root.
    pub fn parse_attribute(text: &str, dialects: &Registry) -> Result<Tree, Diagnostic> {
        let tokens = lex(text, Slice::from(0..text.len()), Some(dialects));
        let tree = Tree { nodes: grammar::parse_attribute(tokens.view(text), dialects)?, tokens };
        let mut findings = Findings::default();
        rules::check_attribute(tree.root(text), dialects, &mut findings);
        findings.kept().first().cloned().map_or(Ok(tree), Err)
    }
}

fn lex(file: &str, slice: Slice, dialects: Option<&Registry>) -> TokenList {
    TokenList::new(file, slice, &|name, body| match dialects
        .map(|it| it.type_or_attribute(name, body))
    {
        Some(Lookup::Known(definition)) => {
            definition.support == Support::Exact
                && !(definition.syntax.is_empty() && name.contains('.'))
        }
        _ => false,
    })
}
