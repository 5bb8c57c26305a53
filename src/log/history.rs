//! Follows each symbol from dump to dump.
//!
//! A symbol is compared with the last dump that showed it, whether alone or in its module. So a pass
//! is not blamed for what the passes around or inside it did.

use std::fmt;
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_128;

use super::Dump;
use super::entry::{Change, Entry, Status};
use super::summary::Summary;
use super::tracker::Tracker;
use crate::diff::DiffOptions;

/// How many members the summaries that are kept for dumps of the same text may have.
const MOST_CACHED: usize = 1 << 14;

/// The latest state of every symbol in a log. It keeps no dump.
pub struct History {
    options: DiffOptions,
    tracker: Tracker,
    /// By the hash of a dump's text.
    summaries: FxHashMap<u128, Arc<Summary>>,
    cached_members: usize,
}

impl History {
    /// The options say how dumps are read, and what makes a difference.
    pub fn new(options: DiffOptions) -> Self {
        let (tracker, summaries, cached_members) = Default::default();
        History { options, tracker, summaries, cached_members }
    }

    /// Makes the entries speak only of the symbol of this name, given without its `@`.
    #[must_use]
    pub fn symbol(mut self, name: impl Into<String>) -> Self {
        self.tracker.focus = Some(name.into());
        self
    }

    /// Adds the next dumps of the log, and returns an entry for each. They are read in parallel, so
    /// give a few megabytes at a time.
    pub fn record(&mut self, dumps: &[Dump]) -> Vec<Entry> {
        let summaries = self.summarize(dumps);
        dumps.iter().zip(summaries).map(|(dump, summary)| self.entry(dump, &summary)).collect()
    }

    /// Most passes change nothing, so most dumps need not be parsed.
    fn summarize(&mut self, dumps: &[Dump]) -> Vec<Arc<Summary>> {
        let hashes = Vec::from_iter(dumps.iter().map(|it| xxh3_128(it.ir().as_bytes())));
        let wanted = FxHashMap::from_iter(hashes.iter().copied().zip(dumps));
        if self.cached_members > MOST_CACHED {
            self.summaries.retain(|hash, _| wanted.contains_key(hash));
            self.cached_members = 0;
        }
        let unread =
            Vec::from_iter(wanted.into_iter().filter(|it| !self.summaries.contains_key(&it.0)));
        let summarize = |&(hash, dump): &(u128, &Dump)| {
            (hash, Arc::new(Summary::of(&dump.skeleton(&self.options))))
        };
        let read: Vec<_> = match &unread[..] {
            [only] => vec![summarize(only)],
            _ => unread.par_iter().map(summarize).collect(),
        };
        self.cached_members += read.iter().map(|(_, summary)| summary.0.len()).sum::<usize>();
        self.summaries.extend(read);
        hashes.iter().map(|hash| self.summaries[hash].clone()).collect()
    }

    fn entry(&mut self, dump: &Dump, summary: &Summary) -> Entry {
        let (members, header) = (&summary.0, dump.header());
        let scope = summary.scope(header);
        let subject = &members[scope.iter().position(|&it| it).unwrap_or(0)];
        if dump.is_cut_off() {
            let is_related = members.iter().any(|it| self.tracker.is_focus(it));
            return Entry::of(subject, if is_related { Status::CutOff } else { Status::Unrelated });
        }
        let places = self.tracker.place(summary, dump.number());
        let next_pass = header.is_before().then(|| header.pass().into());
        let (mut first, mut changes) = (None, Vec::new());
        for ((member, place), _) in members.iter().zip(&places).zip(scope).filter(|it| it.1) {
            let tracked = &mut self.tracker.tracked[place.index];
            if tracked.is_in_focus || place.has_focus_moved {
                first.get_or_insert((
                    member,
                    if place.is_new { Status::First } else { Status::Same },
                ));
                if tracked.hashes.fingerprint != member.hashes.fingerprint {
                    let pass = tracked.next_pass.take().filter(|_| header.is_before());
                    changes.push(Change {
                        earlier_dump: tracked.dump,
                        items: [tracked.item, member.item],
                        pass,
                    });
                }
            }
            (tracked.hashes, tracked.dump, tracked.item) =
                (member.hashes, dump.number(), member.item);
            tracked.next_pass.clone_from(&next_pass);
        }
        let (member, status) = first.unwrap_or((subject, Status::Unrelated));
        if changes.is_empty() {
            return Entry::of(member, status);
        }
        let settled =
            members.iter().zip(places).filter(|it| !it.1.is_new).map(|it| it.0.item).collect();
        Entry { changes, settled, ..Entry::of(member, Status::Changed) }
    }
}

impl fmt::Debug for History {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("History")
            .field("symbol", &self.tracker.focus)
            .finish_non_exhaustive()
    }
}
