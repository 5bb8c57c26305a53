//! Pairs the items and the variables of two skeletons, and finds the pairs that differ.
//!
//! Which items are paired is a heuristic. Whether there is a difference is not: there is none only
//! if all items are paired, and partners have one shape and use paired variables.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::align::{Piece, align};
use super::keys::Keys;
use super::skeleton::{NONE, Skeleton};
use super::{NEW, OLD};
use crate::pipeline;

pub struct Matching<'a> {
    pub sides: [&'a Skeleton; 2],
    /// For each item, its partner on the other side or [`NONE`].
    partners: [Vec<u32>; 2],
    /// The same for each variable.
    variables: [Vec<u32>; 2],
    /// Items of one group stand at one place, so that the variables of one may replace those of
    /// another. Zero is no group.
    groups: [Vec<u32>; 2],
    group_count: u32,
    /// For each new item, whether it differs from its partner.
    is_changed: Vec<bool>,
    /// For each new item, whether it or anything in it is changed, added or removed.
    has_changes: Vec<bool>,
}

impl<'a> Matching<'a> {
    /// Compares each pair of `roots`. The `settled` new items below them count as unchanged.
    pub fn new(sides: [&'a Skeleton; 2], roots: &[[u32; 2]], settled: &FxHashSet<u32>) -> Self {
        let mut matching = Matching {
            sides,
            partners: sides.map(|it| vec![NONE; it.items.len()]),
            variables: sides.map(|it| vec![NONE; it.definers.len()]),
            groups: sides.map(|it| vec![0; it.items.len()]),
            group_count: 0,
            is_changed: vec![false; sides[NEW].items.len()],
            has_changes: vec![false; sides[NEW].items.len()],
        };
        let size = sides[OLD].text().len();
        let keys =
            pipeline::beside(size, || Keys::new(sides[OLD]), || Keys::new(sides[NEW])).into();
        for &root in roots {
            matching.pair_all(&keys, root, settled);
            matching.compare_all(root[NEW], settled);
        }
        matching
    }

    pub fn partner(&self, side: usize, index: u32) -> Option<u32> {
        Some(self.partners[side][index as usize]).filter(|&it| it != NONE)
    }

    pub fn is_changed(&self, new: u32) -> bool {
        self.is_changed[new as usize]
    }

    pub fn has_changes(&self, new: u32) -> bool {
        self.has_changes[new as usize]
    }

    fn pair_all(&mut self, keys: &[Keys; 2], root: [u32; 2], settled: &FxHashSet<u32>) {
        let mut pending = vec![root];
        while let Some(pair @ [old, new]) = pending.pop() {
            let sizes = [OLD, NEW].map(|side| self.sides[side].item(pair[side]).end - pair[side]);
            if sizes[OLD] == sizes[NEW] && keys[OLD].sources(old) == keys[NEW].sources(new) {
                (0..sizes[NEW]).for_each(|offset| self.pair([old + offset, new + offset]));
                continue;
            }
            self.pair(pair);
            if pair != root && settled.contains(&new) {
                continue;
            }
            let mut children =
                [OLD, NEW].map(|side| Vec::from_iter(self.sides[side].children(pair[side])));
            self.match_by_name(&mut children, &mut pending);
            align(keys, [&children[OLD], &children[NEW]], &mut |piece| match piece {
                Piece::Pair(pair) => pending.push(pair),
                Piece::Unpaired(runs) => {
                    self.has_changes[new as usize] = true;
                    self.group(runs);
                }
            });
        }
    }

    /// Moves the symbols of a table that have one name to `pairs`, wherever they stand.
    fn match_by_name(&self, children: &mut [Vec<u32>; 2], pairs: &mut Vec<[u32; 2]>) {
        let name = |side: usize, index| {
            self.sides[side].symbol(index).filter(|_| self.sides[side].item(index).is_unordered)
        };
        let mut by_name = FxHashMap::<&str, VecDeque<u32>>::default();
        for &old in &children[OLD] {
            if let Some(name) = name(OLD, old) {
                by_name.entry(name).or_default().push_back(old);
            }
        }
        let mut taken = FxHashSet::default();
        children[NEW].retain(|&new| {
            let partner = name(NEW, new).and_then(|it| by_name.get_mut(it)?.pop_front());
            pairs.extend(partner.map(|old| [old, new]));
            taken.extend(partner);
            partner.is_none()
        });
        children[OLD].retain(|old| !taken.contains(old));
    }

    #[inline]
    fn pair(&mut self, pair @ [old, new]: [u32; 2]) {
        (self.partners[OLD][old as usize], self.partners[NEW][new as usize]) = (new, old);
        let defined = [OLD, NEW].map(|side| self.sides[side].definitions(pair[side]));
        if defined[OLD].len() != defined[NEW].len() {
            return self.group([&[old], &[new]]);
        }
        defined[OLD]
            .iter()
            .zip(defined[NEW])
            .for_each(|(&old, &new)| self.pair_variables(old, new));
    }

    #[inline]
    fn pair_variables(&mut self, old: u32, new: u32) {
        (self.variables[OLD][old as usize], self.variables[NEW][new as usize]) = (new, old);
    }

    fn group(&mut self, items: [&[u32]; 2]) {
        self.group_count += 1;
        for (groups, items) in self.groups.iter_mut().zip(items) {
            items.iter().for_each(|&it| groups[it as usize] = self.group_count);
        }
    }

    fn compare_all(&mut self, root: u32, settled: &FxHashSet<u32>) {
        let ([before, after], mut new) = (self.sides, root);
        while new < after.item(root).end {
            let is_settled = new != root && !settled.is_empty() && settled.contains(&new);
            let Some(old) = self.partner(NEW, new).filter(|_| !is_settled) else {
                new = after.item(new).end;
                continue;
            };
            let uses = [before.uses(old), after.uses(new)];
            let is_same = before.item(old).shape == after.item(new).shape
                && uses[OLD].len() == uses[NEW].len()
                && uses[OLD].iter().zip(uses[NEW]).all(|(&old, &new)| self.correspond(old, new));
            self.is_changed[new as usize] = !is_same;
            if !is_same || self.has_changes(new) {
                self.has_changes[new as usize] = true;
                for outer in after.ancestors(new).skip(1).take_while(|&it| it >= root) {
                    if std::mem::replace(&mut self.has_changes[outer as usize], true) {
                        break;
                    }
                }
            }
            new += 1;
        }
    }

    /// Whether two variables are partners. Two that have none become partners if neither has a
    /// definition, or if the new definition replaces the old or is the old one moved.
    #[inline]
    fn correspond(&mut self, old: u32, new: u32) -> bool {
        let partners = [self.variables[OLD][old as usize], self.variables[NEW][new as usize]];
        if partners != [NONE; 2] {
            return partners == [new, old];
        }
        let definers =
            [self.sides[OLD].definers[old as usize], self.sides[NEW].definers[new as usize]];
        let may_pair = if definers.contains(&NONE) {
            definers == [NONE; 2]
        } else {
            let groups = [OLD, NEW].map(|side| self.groups[side][definers[side] as usize]);
            let origins = [OLD, NEW].map(|side| {
                let (skeleton, definer) = (self.sides[side], definers[side]);
                let is_first = skeleton.definitions(definer).first() == Some(&[old, new][side]);
                (skeleton.item(definer).shape, is_first)
            });
            (groups[OLD] != 0 && groups[OLD] == groups[NEW]) || origins[OLD] == origins[NEW]
        };
        if may_pair {
            self.pair_variables(old, new);
        }
        may_pair
    }
}
