//! Tells which member of a dump is which operation of the earlier dumps.

use std::cmp::Reverse;
use std::collections::VecDeque;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::summary::{Hashes, Member, Summary};
use crate::keywords::MODULE;

/// How many operations of one name a dump is compared with, to find which of them it shows.
const MOST_CANDIDATES: usize = 1 << 10;

/// An operation as it was last dumped.
pub struct Tracked {
    pub hashes: Hashes,
    pub dump: usize,
    pub item: u32,
    /// The pass of that dump, if it was still to run.
    pub next_pass: Option<Arc<str>>,
    /// Whether it is the symbol that is asked for, or in it.
    pub is_in_focus: bool,
    children: Vec<usize>,
    has_parent: bool,
}

/// Where a member of a dump is among the tracked operations.
#[derive(Clone, Copy, Default)]
pub struct Place {
    pub index: usize,
    pub is_new: bool,
    /// Whether the symbol that is asked for has joined or left its children.
    pub has_focus_moved: bool,
}

#[derive(Default)]
pub struct Tracker {
    /// The name of the symbol that is asked for. Without one, all are.
    pub focus: Option<String>,
    pub tracked: Vec<Tracked>,
    /// Indices of `tracked` by their keys, the oldest first.
    by_key: FxHashMap<u64, Vec<usize>>,
}

impl Tracker {
    /// The place of each member of a dump. It starts to track the new ones, and drops the lost ones.
    pub fn place(&mut self, summary: &Summary, dump: usize) -> Vec<Place> {
        let members = &summary.0;
        let mut places = vec![Place::default(); members.len()];
        places[0] = self.find_or_add(&members[0], dump, |_, it| may_be_top(it.hashes, members));
        for (number, member) in members.iter().enumerate() {
            let (parent, top) = (places[number].index, places[0].index);
            let (new, lost) = self.match_children(parent, summary, &member.children, &mut places);
            let mut has_focus_moved = self.forget(lost);
            for child in new {
                // It may have been dumped by itself before.
                places[child] = self
                    .find_or_add(&members[child], dump, |index, it| !it.has_parent && index != top);
                self.tracked[places[child].index].has_parent = true;
                has_focus_moved |= self.is_focus(&members[child]);
            }
            places[number].has_focus_moved = has_focus_moved && !places[number].is_new;
            let children = Vec::from_iter(member.children.iter().map(|&child| places[child].index));
            for &child in &children {
                self.tracked[child].is_in_focus |= self.tracked[parent].is_in_focus;
            }
            self.tracked[parent].children = children;
        }
        places
    }

    pub fn is_focus(&self, member: &Member) -> bool {
        self.focus.is_none() || self.focus.as_deref() == member.symbol.as_deref()
    }

    /// A dump does not say which table its operation is in, so of several with one name it is taken
    /// to show the one that it resembles most.
    fn find_or_add(
        &mut self,
        member: &Member,
        dump: usize,
        may_be: impl Fn(usize, &Tracked) -> bool,
    ) -> Place {
        let Member { hashes, item, .. } = *member;
        let candidates =
            self.by_key.get(&hashes.key).into_iter().flatten().rev().take(MOST_CANDIDATES);
        let found =
            candidates.copied().filter(|&it| may_be(it, &self.tracked[it])).min_by_key(|&it| {
                let Tracked { hashes: other, dump, .. } = self.tracked[it];
                (
                    other.fingerprint != hashes.fingerprint,
                    other.operation != hashes.operation,
                    (other.member_bits ^ hashes.member_bits).count_ones(),
                    other.operation_count.abs_diff(hashes.operation_count),
                    Reverse(dump),
                )
            });
        let index = found.unwrap_or(self.tracked.len());
        if found.is_none() {
            let (is_in_focus, (next_pass, children)) = (self.is_focus(member), Default::default());
            self.tracked.push(Tracked {
                hashes,
                dump,
                item,
                next_pass,
                is_in_focus,
                children,
                has_parent: false,
            });
            self.by_key.entry(hashes.key).or_default().push(index);
        }
        Place { index, is_new: found.is_none(), has_focus_moved: false }
    }

    /// Places the `children` that the tracked `parent` has had before. Returns the other children,
    /// and those of the parent that are gone.
    fn match_children(
        &mut self,
        parent: usize,
        summary: &Summary,
        children: &[usize],
        places: &mut [Place],
    ) -> (Vec<usize>, Vec<usize>) {
        let (mut new, mut lost) =
            (children.to_vec(), std::mem::take(&mut self.tracked[parent].children));
        // Of several with one name, the unchanged are matched first, and then the others in order.
        for identify in [|it: Hashes| (it.key, it.fingerprint), |it: Hashes| (it.key, 0)] {
            let mut waiting = FxHashMap::<_, VecDeque<usize>>::default();
            for index in lost {
                waiting.entry(identify(self.tracked[index].hashes)).or_default().push_back(index);
            }
            new.retain(|&child| {
                let found = waiting.get_mut(&identify(summary.0[child].hashes));
                found
                    .and_then(VecDeque::pop_front)
                    .map(|index| places[child].index = index)
                    .is_none()
            });
            lost = waiting.into_values().flatten().collect();
            lost.sort_unstable();
        }
        (new, lost)
    }

    /// Returns whether the symbol that is asked for was among these or in them.
    fn forget(&mut self, mut lost: Vec<usize>) -> bool {
        let mut had_focus = false;
        while let Some(index) = lost.pop() {
            let Tracked { hashes, is_in_focus, ref mut children, .. } = self.tracked[index];
            had_focus |= is_in_focus;
            lost.append(children);
            self.by_key.entry(hashes.key).and_modify(|all| all.retain(|&it| it != index));
        }
        had_focus
    }
}

/// Whether an earlier operation of the same name may be the top one of a dump. It is not if the dump
/// has it inside. Nor is a table with none of the same members, but for a module, which is mostly the
/// only one.
fn may_be_top(earlier: Hashes, members: &[Member]) -> bool {
    let (top, is_earlier) = (&members[0], |it: &Member| {
        (it.hashes.key, it.hashes.fingerprint) == (earlier.key, earlier.fingerprint)
    });
    let bits = [earlier.member_bits, top.hashes.member_bits];
    let is_unrelated = !bits.contains(&0) && bits[0] & bits[1] == 0 && &*top.operation != MODULE;
    let may_be_inside = top.hashes.member_bits & earlier.member_bit() != 0;
    is_earlier(top) || !(is_unrelated || (may_be_inside && members.iter().any(is_earlier)))
}
