//! Decides which of two lists of siblings stand for each other, keeping their order.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;
use similar::{Algorithm, DiffOp};

use super::hash::mix;
use super::keys::Keys;
use super::skeleton::NONE;
use super::{NEW, OLD};

type Key = fn(&Keys, u32) -> u64;

/// Two items are anchors if they share one of these keys, and no sibling on either side has it.
const IDENTIFYING: [Key; 3] = [
    |keys, index| keys.sources(index),
    |keys, index| keys.sinks(index),
    |keys, index| keys.neighbours(index),
];

/// The items between the anchors are aligned by each of these keys in turn.
const RESEMBLING: [Key; 4] = [
    |keys, index| keys.neighbours(index),
    |keys, index| mix(keys.skeleton.item(index).shape, keys.skeleton.name_hash(index)),
    |keys, index| match keys.skeleton.name(index) {
        "" => keys.skeleton.item(index).kind as u64,
        _ => keys.skeleton.name_hash(index),
    },
    // A loop that became another kind of loop still has its body compared.
    |keys, index| match keys.skeleton.children(index).next() {
        Some(_) => keys.skeleton.item(index).kind as u64,
        None => mix(keys.sources(index), 1),
    },
];

/// Gives `found` the lists in pieces and in order: a pair of partners, or a run on each side that
/// has none.
pub fn align(keys: &[Keys; 2], lists: [&[u32]; 2], found: &mut impl FnMut(Piece)) {
    let [old, new] = lists;
    let is_same = |(old, new): &(&u32, &u32)| keys[OLD].sources(**old) == keys[NEW].sources(**new);
    let prefix = old.iter().zip(new).take_while(is_same).count();
    (0..prefix).for_each(|at| found(Piece::Pair([old[at], new[at]])));
    let rest = lists.map(|list| &list[prefix..]);
    let anchors = if rest.iter().any(|it| it.len() < 2) { Vec::new() } else { anchors(keys, rest) };
    split_at(keys, rest, anchors, &RESEMBLING, found);
}

pub enum Piece<'a> {
    Pair([u32; 2]),
    Unpaired([&'a [u32]; 2]),
}

/// Pairs the items at these positions, and aligns what is between them by the `finer` keys.
fn split_at(
    keys: &[Keys; 2],
    [old, new]: [&[u32]; 2],
    positions: Vec<[usize; 2]>,
    finer: &[Key],
    found: &mut impl FnMut(Piece),
) {
    let mut start = [0, 0];
    for end in positions.into_iter().chain([[old.len(), new.len()]]) {
        let between = [&old[start[OLD]..end[OLD]], &new[start[NEW]..end[NEW]]];
        match finer.split_first() {
            Some((&key, finer)) if between.iter().all(|it| !it.is_empty()) => {
                split_at(keys, between, common_subsequence(keys, between, key), finer, found)
            }
            _ if between.iter().all(|it| it.is_empty()) => {}
            _ => found(Piece::Unpaired(between)),
        }
        if end[OLD] < old.len() {
            found(Piece::Pair([old[end[OLD]], new[end[NEW]]]));
        }
        start = end.map(|it| it + 1);
    }
}

fn common_subsequence(keys: &[Keys; 2], lists: [&[u32]; 2], key: Key) -> Vec<[usize; 2]> {
    let [old, new] =
        [OLD, NEW].map(|side| Vec::from_iter(lists[side].iter().map(|&it| key(&keys[side], it))));
    if old == new {
        return (0..old.len()).map(|at| [at, at]).collect();
    }
    let mut positions = Vec::new();
    for step in similar::capture_diff_slices(Algorithm::Myers, &old, &new) {
        if let DiffOp::Equal { old_index, new_index, len } = step {
            positions.extend((0..len).map(|at| [old_index + at, new_index + at]));
        }
    }
    positions
}

/// The positions of the longest run of anchors that both sides have in the same order.
fn anchors(keys: &[Keys; 2], lists: [&[u32]; 2]) -> Vec<[usize; 2]> {
    const REPEATED: u32 = NONE - 1;
    let mut candidates = Vec::new();
    let mut positions = FxHashMap::<u64, [u32; 2]>::default();
    for key in IDENTIFYING {
        for side in [OLD, NEW] {
            for (at, &item) in (0..).zip(lists[side]) {
                let position = match positions.entry(key(&keys[side], item)) {
                    Entry::Vacant(_) if side == NEW => continue,
                    entry => &mut entry.or_insert([NONE; 2])[side],
                };
                *position = if *position == NONE { at } else { REPEATED };
            }
        }
        let unique =
            positions.drain().map(|(_, it)| it).filter(|it| it.iter().all(|&at| at < REPEATED));
        candidates.extend(unique.map(|it| it.map(|at| at as usize)));
    }
    candidates.sort_unstable_by_key(|&[old, new]| (old, std::cmp::Reverse(new)));
    candidates.dedup();
    longest_increasing(&candidates)
}

/// The longest subsequence whose new positions increase.
fn longest_increasing(pairs: &[[usize; 2]]) -> Vec<[usize; 2]> {
    // For each length, the pair that ends the best subsequence so far.
    let (mut ends, mut previous) = (Vec::<usize>::new(), Vec::with_capacity(pairs.len()));
    for (index, pair) in pairs.iter().enumerate() {
        let length = ends.partition_point(|&end| pairs[end][NEW] < pair[NEW]);
        previous.push(length.checked_sub(1).map(|shorter| ends[shorter]));
        match ends.get_mut(length) {
            Some(end) => *end = index,
            None => ends.push(index),
        }
    }
    let chain = std::iter::successors(ends.last().copied(), |&index| previous[index]);
    let mut longest = Vec::from_iter(chain.map(|index| pairs[index]));
    longest.reverse();
    longest
}
