//! Follows each symbol from dump to dump.
//!
//! A symbol is compared with the last dump that showed it, whether alone or in its module. So a pass
//! is not blamed for what the passes around or inside it did.

use std::cmp::Reverse;
use std::collections::VecDeque;
use std::fmt;
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use xxhash_rust::xxh3::xxh3_128;

use super::Dump;
use super::entry::{Change, Entry, Status};
use super::summary::{Member, Summary, Traits};
use crate::diff::DiffOptions;

/// How many members the summaries that are kept for dumps of the same text may have.
const MOST_CACHED: usize = 1 << 14;
/// How many operations of one name a dump is compared with, to find which of them it shows.
const MOST_NAMESAKES: usize = 1 << 10;

/// The latest state of every symbol in a log. It keeps no dump.
pub struct History {
    options: DiffOptions,
    focus: Option<String>,
    known: Vec<Known>,
    /// Indices of `known` by their keys, the oldest first.
    namesakes: FxHashMap<u64, Vec<usize>>,
    summaries: FxHashMap<u128, Arc<Summary>>,
    cached_members: usize,
}

/// A member as it was last dumped.
struct Known {
    traits: Traits,
    dump: usize,
    item: u32,
    /// The pass of that dump, if it was still to run.
    next_pass: Option<Arc<str>>,
    children: Vec<usize>,
    has_parent: bool,
    /// Whether it is the symbol that is asked for, or in it.
    is_in_focus: bool,
}

impl History {
    /// The options say how dumps are read, and what makes a difference.
    pub fn new(options: DiffOptions) -> Self {
        let (known, namesakes, summaries) = Default::default();
        History { options, focus: None, known, namesakes, summaries, cached_members: 0 }
    }

    /// Makes the entries speak only of the symbol of this name, given without its `@`.
    #[must_use]
    pub fn symbol(self, name: impl Into<String>) -> Self {
        History { focus: Some(name.into()), ..self }
    }

    /// Adds the next dumps of the log, and returns an entry for each. They are read in parallel, so
    /// give a few megabytes at a time.
    pub fn record(&mut self, dumps: &[Dump]) -> Vec<Entry> {
        if self.cached_members > MOST_CACHED {
            self.summaries.clear();
            self.cached_members = 0;
        }
        // Most passes change nothing, so most dumps need not be parsed.
        let hashes = Vec::from_iter(dumps.iter().map(|it| xxh3_128(it.ir().as_bytes())));
        let mut seen = FxHashSet::default();
        let is_new =
            |(hash, _): &(&u128, &Dump)| !self.summaries.contains_key(hash) && seen.insert(**hash);
        let unread = Vec::from_iter(hashes.iter().zip(dumps).filter(is_new));
        let summarize = |&(&hash, dump): &(&u128, &Dump)| {
            (hash, Arc::new(Summary::of(&dump.skeleton(&self.options))))
        };
        let read: Vec<_> = match &unread[..] {
            [only] => vec![summarize(only)],
            _ => unread.par_iter().map(summarize).collect(),
        };
        self.cached_members += read.iter().map(|(_, summary)| summary.0.len()).sum::<usize>();
        self.summaries.extend(read);
        let entry = |(dump, hash)| self.entry(dump, &self.summaries[&hash].clone());
        dumps.iter().zip(hashes).map(entry).collect()
    }

    fn entry(&mut self, dump: &Dump, summary: &Summary) -> Entry {
        let (members, header) = (&summary.0, dump.header());
        let scope = summary.scope(header);
        let subject = &members[scope.iter().position(|&it| it).unwrap_or(0)];
        let mut entry = Entry::of(subject, Status::Unrelated);
        if dump.is_cut_off() {
            let is_related = self.focus.is_none() || members.iter().any(|it| self.is_focus(it));
            return if is_related { Entry { status: Status::CutOff, ..entry } } else { entry };
        }
        let (oldest_new, next_pass) =
            (self.known.len(), header.is_before().then(|| header.pass().into()));
        let mut places = vec![0; members.len()];
        let namesake = self.likeliest(members[0].traits, |_| true);
        places[0] = namesake.unwrap_or_else(|| self.add(&members[0], dump, false));
        for (index, member) in members.iter().enumerate() {
            let (place, is_new) = (places[index], places[index] >= oldest_new);
            let has_focus_come_or_gone =
                self.place_children(summary, index, &mut places, dump) && !is_new;
            let known = &mut self.known[place];
            entry.known.extend((!is_new).then_some(member.item));
            if !scope[index] {
                continue;
            }
            if (known.is_in_focus || has_focus_come_or_gone) && entry.status == Status::Unrelated {
                let status = if is_new { Status::First } else { Status::Same };
                entry = Entry { known: entry.known, ..Entry::of(member, status) };
            }
            if (known.is_in_focus || has_focus_come_or_gone)
                && known.traits.fingerprint != member.traits.fingerprint
            {
                let (items, culprit) = ([known.item, member.item], known.next_pass.take());
                entry.changes.push(Change {
                    earlier_dump: known.dump,
                    items,
                    culprit: culprit.filter(|_| header.is_before()),
                });
                entry.status = Status::Changed;
            }
            (known.traits, known.dump, known.item) = (member.traits, dump.number(), member.item);
            known.next_pass.clone_from(&next_pass);
        }
        entry
    }

    fn is_focus(&self, member: &Member) -> bool {
        self.focus.is_none() || self.focus.as_deref() == member.symbol.as_deref()
    }

    fn add(&mut self, member: &Member, dump: &Dump, has_parent: bool) -> usize {
        let Member { traits, item, .. } = *member;
        let (is_in_focus, (next_pass, children)) = (self.is_focus(member), Default::default());
        self.known.push(Known {
            traits,
            dump: dump.number(),
            item,
            next_pass,
            children,
            has_parent,
            is_in_focus,
        });
        self.namesakes.entry(traits.key).or_default().push(self.known.len() - 1);
        self.known.len() - 1
    }

    /// A dump does not say which table its operation is in, so among namesakes it is taken to show
    /// the one that it resembles most.
    fn likeliest(&self, traits: Traits, is_free: impl Fn(&Known) -> bool) -> Option<usize> {
        let namesakes = self.namesakes.get(&traits.key)?.iter().rev().take(MOST_NAMESAKES);
        namesakes.copied().filter(|&it| is_free(&self.known[it])).min_by_key(|&it| {
            let Known { traits: other, dump, .. } = self.known[it];
            (
                other.fingerprint != traits.fingerprint,
                other.operation != traits.operation,
                (other.sketch ^ traits.sketch).count_ones(),
                other.size.abs_diff(traits.size),
                Reverse(dump),
            )
        })
    }

    /// Finds the children of a member among the known ones, and forgets those that it has lost.
    /// Returns whether the symbol that is asked for is new among them, or lost.
    fn place_children(
        &mut self,
        summary: &Summary,
        parent: usize,
        places: &mut [usize],
        dump: &Dump,
    ) -> bool {
        let (place, children) = (places[parent], &summary.0[parent].children);
        let mut former = std::mem::take(&mut self.known[place].children);
        let mut unplaced = children.clone();
        // Namesakes that have not changed are found first, and then the others in their order.
        for identify in [|it: Traits| (it.key, it.fingerprint), |it: Traits| (it.key, 0)] {
            let mut waiting = FxHashMap::<_, VecDeque<usize>>::default();
            for known in former {
                waiting.entry(identify(self.known[known].traits)).or_default().push_back(known);
            }
            unplaced.retain(|&child| {
                let found = waiting
                    .get_mut(&identify(summary.0[child].traits))
                    .and_then(VecDeque::pop_front);
                found.map(|known| places[child] = known).is_none()
            });
            former = waiting.into_values().flatten().collect();
            former.sort_unstable();
        }
        let mut has_focus_moved = false;
        for child in unplaced {
            // The dump's own operation has no parent either, and cannot be inside itself.
            let is_free = |it: &Known| !it.has_parent && !std::ptr::eq(it, &self.known[places[0]]);
            let member = &summary.0[child];
            places[child] = self
                .likeliest(member.traits, is_free)
                .unwrap_or_else(|| self.add(member, dump, true));
            self.known[places[child]].has_parent = true;
            has_focus_moved |= self.is_focus(member);
        }
        while let Some(lost) = former.pop() {
            let Known { traits, is_in_focus, ref mut children, .. } = self.known[lost];
            has_focus_moved |= is_in_focus;
            former.append(children);
            self.namesakes.entry(traits.key).and_modify(|all| all.retain(|&it| it != lost));
        }
        for &child in children {
            self.known[places[child]].is_in_focus |= self.known[place].is_in_focus;
        }
        self.known[place].children = children.iter().map(|&child| places[child]).collect();
        has_focus_moved
    }
}

impl Entry {
    fn of(member: &Member, status: Status) -> Entry {
        let (operation, symbol) =
            (member.operation.to_string(), member.symbol.as_deref().map(Into::into));
        Entry {
            status,
            operation,
            symbol,
            size: member.traits.size,
            changes: Vec::new(),
            known: Vec::new(),
        }
    }
}

impl fmt::Debug for History {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("History").field("symbol", &self.focus).finish_non_exhaustive()
    }
}
