//! Drops the items of lists in brackets: attributes, array elements and parameters, in any dialect.

use std::ops::Range;

use super::spliced;
use crate::edit::Splices;
use crate::lexer::{TokenKind, Tokens};
use crate::reduce::candidate::Candidate;
use crate::reduce::search::Choices;
use crate::syntax::NodeKind;

pub fn list_items(best: &Candidate) -> Choices<'_> {
    let lists = Vec::from_iter(best.chunks().flat_map(|chunk| {
        let regions = chunk.root().subtree().filter(|node| node.kind() == NodeKind::Region);
        lists(chunk.root().tokens(), &Vec::from_iter(regions.map(|it| it.first_token())))
    }));
    let places = lists
        .iter()
        .enumerate()
        .flat_map(|(list, items)| (0..items.len()).map(move |it| (list, it)));
    let places = Vec::from_iter(places);
    Choices::new(places.len(), move |run| {
        let mut splices = Splices::default();
        for dropped in places[run].chunk_by(|left, right| left.0 == right.0) {
            let (items, first, last) =
                (&lists[dropped[0].0], dropped[0].1, dropped[dropped.len() - 1].1);
            // One comma goes with them: the one after, or else the one before.
            let bytes = match (items.get(last + 1), first.checked_sub(1)) {
                (Some(next), _) => items[first].start..next.start,
                (None, Some(previous)) => items[previous].end..items[last].end,
                (None, None) => items[first].start..items[last].end,
            };
            splices.replace(bytes, "");
        }
        [spliced(best, &splices)]
    })
}

/// The bytes of the items of each list. `regions` has the sorted tokens that open a region.
fn lists(tokens: Tokens, regions: &[usize]) -> Vec<Vec<Range<usize>>> {
    let (mut open, mut lists) = (Vec::<(usize, usize, Vec<_>)>::new(), Vec::new());
    for at in 0..tokens.last() {
        let kind = tokens.kind(at);
        let is_closer = kind.is_closer() || kind == TokenKind::Greater;
        if let Some((_, start, items)) =
            open.last_mut().filter(|_| is_closer || kind == TokenKind::Comma)
        {
            items.extend((*start < at).then(|| tokens.span_of(*start..at).range()));
            *start = at + 1;
        }
        if kind.is_opener() || kind == TokenKind::Less {
            open.push((at, at + 1, Vec::new()));
        } else if let Some((opener, _, items)) = open.pop_if(|_| is_closer) {
            lists.extend(regions.binary_search(&opener).is_err().then_some(items));
        }
    }
    lists
}
