//! All that a history needs of a dump: a few numbers for each operation that a pass may run on.

use xxhash_rust::xxh3::xxh3_64;

use super::Header;
use crate::diff::{ItemKind, Skeleton};

/// An operation that a pass may run on: that of the dump, or one directly in another member that is a
/// symbol or has only regions.
pub struct Member {
    pub item: u32,
    pub operation: Box<str>,
    pub symbol: Option<Box<str>>,
    pub parent: Option<usize>,
    pub children: Vec<usize>,
    pub hashes: Hashes,
}

/// What is remembered of a member, to know it again in a later dump.
#[derive(Clone, Copy)]
pub struct Hashes {
    /// The hash of its symbol, or else of its operation's name.
    pub key: u64,
    pub operation: u64,
    /// The hash of all that is in it, but for its own members.
    pub fingerprint: u64,
    /// One bit for the key of each member in it, at any depth.
    pub member_bits: u64,
    /// How many operations it has, itself and all nested ones included.
    pub operation_count: usize,
}

impl Hashes {
    pub fn member_bit(self) -> u64 {
        1 << (self.key % 64)
    }
}

/// The members of a dump, parents first.
pub struct Summary(pub Vec<Member>);

impl Summary {
    pub fn of(skeleton: &Skeleton) -> Summary {
        let (mut members, mut pending) =
            (Vec::<Member>::new(), vec![(skeleton.top_operation(), None::<usize>)]);
        while let Some((item, parent)) = pending.pop() {
            let (inner, fingerprint) = skeleton.members_and_fingerprint(item);
            let (operation, symbol) = (skeleton.name(item), skeleton.symbol(item));
            let items = item..skeleton.item(item).end;
            let hashes = Hashes {
                key: xxh3_64(symbol.unwrap_or(operation).as_bytes()),
                operation: skeleton.name_hash(item),
                fingerprint,
                member_bits: 0,
                operation_count: items
                    .filter(|&it| skeleton.item(it).kind == ItemKind::Operation)
                    .count(),
            };
            let index = members.len();
            pending.extend(inner.into_iter().rev().map(|it| (it, Some(index))));
            if let Some(parent) = parent {
                members[parent].children.push(index);
            }
            let (operation, symbol) = (operation.into(), symbol.map(Into::into));
            members.push(Member { item, operation, symbol, parent, children: Vec::new(), hashes });
        }
        for index in (0..members.len()).rev() {
            if let Member { parent: Some(parent), hashes, .. } = members[index] {
                members[parent].hashes.member_bits |= hashes.member_bits | hashes.member_bit();
            }
        }
        Summary(members)
    }

    /// For each member, whether the pass runs on it or on one around it.
    pub fn scope(&self, header: Header) -> Vec<bool> {
        let (subject, mut scope) = (header.subject(), Vec::with_capacity(self.0.len()));
        for member in &self.0 {
            let is_subject = subject == Some((&member.operation, member.symbol.as_deref()));
            scope.push(is_subject || member.parent.is_some_and(|it| scope[it]));
        }
        if scope.contains(&true) { scope } else { vec![true; scope.len()] }
    }
}
