//! Makes numbers, strings, dense data and the sizes of shapes smaller.

use std::ops::Range;

use super::{nodes, spliced};
use crate::edit::Splices;
use crate::lexer::TokenKind;
use crate::reduce::candidate::Candidate;
use crate::reduce::search::Choices;
use crate::syntax::NodeKind;

pub fn literals(best: &Candidate) -> Choices<'_> {
    let mut literals = Vec::<(Range<usize>, [&str; 2])>::new();
    for node in
        nodes(best).filter(|it| matches!(it.kind(), NodeKind::Literal | NodeKind::ElementData))
    {
        let (tokens, bytes) = (node.tokens(), node.span().range());
        let value = node.range().find(|&at| tokens.kind(at) != TokenKind::Minus);
        literals.extend(value.and_then(|at| {
            let own = bytes.start..tokens.range(at).end;
            match (node.kind(), tokens.kind(at)) {
                (NodeKind::ElementData, _) => Some((bytes, ["<0>", "<0.0>"])),
                (_, TokenKind::Integer) => Some((own, ["0", "1"])),
                (_, TokenKind::Float) => Some((own, ["0.0", "1.0"])),
                (_, TokenKind::String) => Some((own, [r#""""#, r#""a""#])),
                _ => None,
            }
        }));
    }
    literals.retain(|(bytes, smaller)| best.text()[bytes.clone()] != *smaller[0]);
    Choices::new(literals.len(), move |run| {
        [0, 1].map(|which| {
            let mut splices = Splices::default();
            literals[run.clone()]
                .iter()
                .for_each(|(bytes, to)| splices.replace(bytes.clone(), to[which]));
            spliced(best, &splices)
        })
    })
}

/// Replaces a size wherever a shape has it, since the types of a value must stay alike.
pub fn dimensions(best: &Candidate) -> Choices<'_> {
    let mut sizes = Vec::<(&str, usize)>::new();
    for tokens in best.chunks().map(|chunk| chunk.root().tokens()) {
        for at in (0..tokens.last()).filter(|&at| tokens.kind(at) == TokenKind::Dimensions) {
            let mut start = tokens.range(at).start;
            for size in tokens.text(at).split('x') {
                sizes.extend(size.parse().is_ok_and(|it: u64| it > 1).then_some((size, start)));
                start += size.len() + 1;
            }
        }
    }
    sizes.sort_unstable();
    let groups = Vec::from_iter(sizes.chunk_by(|left, right| left.0 == right.0).map(<[_]>::to_vec));
    Choices::new(groups.len(), move |run| {
        ["1", "2"].map(|smaller| {
            let mut splices = Splices::default();
            for (size, start) in groups[run.clone()].iter().flatten() {
                splices.replace(*start..start + size.len(), smaller);
            }
            spliced(best, &splices)
        })
    })
}
