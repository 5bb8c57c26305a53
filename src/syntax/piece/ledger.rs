//! The rules of `syntax::rules` that span pieces: a region defines no name twice, and an alias is
//! defined before it is used.

use rustc_hash::FxHashSet;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::Piece;
use crate::syntax::{Node, NodeKind, rules};

/// What a piece tells the others, as hashes, so that its tree can go.
#[derive(Default)]
pub struct SharedNames {
    /// The aliases that it defines, and the values and blocks of the regions that it shares.
    definitions: Vec<u64>,
    /// The aliases that it uses and lacks, each with whether the definition may come later.
    needs: Vec<(u64, bool)>,
}

impl SharedNames {
    pub fn add_need(&mut self, alias: &str, may_be_later: bool) {
        self.needs.push((xxh3_64(alias.as_bytes()), may_be_later));
    }

    /// Adds what a chunk or a region defines among these tokens.
    pub fn add_definitions(&mut self, scope: Node, own: &std::ops::Range<usize>) {
        let tokens = scope.tokens();
        let is_region = scope.kind() == NodeKind::Region;
        let seed = if is_region { tokens.range(scope.first_token()).start + 1 } else { 0 };
        let mut add = |at| {
            if own.contains(&at) {
                self.definitions.push(xxh3_64_with_seed(tokens.bytes(at), seed as u64));
            }
        };
        for statement in scope.children() {
            match statement.kind() {
                NodeKind::AliasDefinition => add(statement.first_token()),
                _ => rules::each_defined_name(statement, &mut add),
            }
        }
    }
}

/// The names of a chunk's pieces so far.
#[derive(Default)]
pub struct Ledger {
    defined: FxHashSet<u64>,
    /// The aliases that were used and are not defined yet: those that must not be any more, and
    /// those that may be.
    awaited: [FxHashSet<u64>; 2],
}

impl Ledger {
    /// Takes the names of the next piece. `None` if they break a rule.
    pub fn enter(&mut self, piece: &Piece, names: &SharedNames) -> Option<()> {
        self.add(names)?;
        if piece.ends_chunk {
            // The aliases of a fragment may be elsewhere.
            (std::mem::take(self).is_settled() || piece.is_fragment).then_some(())?;
        }
        Some(())
    }

    pub fn add(&mut self, names: &SharedNames) -> Option<()> {
        for &(alias, may_be_later) in names.needs.iter().filter(|it| !self.defined.contains(&it.0))
        {
            self.awaited[usize::from(may_be_later)].insert(alias);
        }
        let [missed, later] = &mut self.awaited;
        let mut is_in_order = |&name: &u64| {
            later.remove(&name);
            self.defined.insert(name) && !missed.contains(&name)
        };
        names.definitions.iter().all(&mut is_in_order).then_some(())
    }

    pub fn is_settled(&self) -> bool {
        self.awaited.iter().all(FxHashSet::is_empty)
    }
}
