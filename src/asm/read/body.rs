//! Reads the body of a big module on several threads. That works while its operations share no
//! values or blocks, as is true of functions. After the first shared name, one thread reads the
//! rest.

use super::{Literals, ReadMembers, Reader};
use crate::diagnostic::Diagnostic;
use crate::ir::RawBlockId;
use crate::pipeline::{self, PIECE, Share};
use crate::syntax::Node;

/// Members, and the first of their errors that looks like the consequence of another.
type Finished = (ReadMembers, Option<Diagnostic>);

impl<'a> Reader<'a> {
    pub(super) fn body(&mut self, statements: Vec<Node<'a>>, block: RawBlockId) {
        let pieces: Vec<_> = statements
            .chunk_by(|left, right| left.index() / PIECE == right.index() / PIECE)
            .collect();
        if pipeline::workers_for(pieces.len()) == 1 {
            return self.statements(&statements, block);
        }
        let (blank, aliases) = (self.module.sibling(), self.constants.aliases.clone());
        let (shared, default_dialect, surroundings) =
            (self.shared, self.default_dialect, self.surroundings);
        let worker = |share: Share<&[Node<'a>], Finished>| {
            let literals = Literals::new(&blank.context);
            let mut reader = Reader::new(blank.sibling(), &literals, shared);
            (reader.constants.aliases, reader.default_dialect) = (aliases.clone(), default_dialect);
            (reader.surroundings, reader.may_split) = (surroundings, false);
            share.work(|piece| reader.piece(piece));
        };
        pipeline::run_ahead(&pieces, worker, |next| {
            let mut is_apart = true;
            for piece in &pieces {
                is_apart &= self.names.is_empty();
                match is_apart.then(&mut *next).flatten() {
                    Some(finished)
                        if self.constants.identities.agree_with(&finished.0.identities) =>
                    {
                        self.absorb(finished, block)
                    }
                    _ => self.statements(piece, block),
                }
            }
        });
    }

    fn statements(&mut self, statements: &[Node<'a>], block: RawBlockId) {
        crate::stack::with_room(|| statements.iter().for_each(|&node| self.operation(node, block)));
    }

    /// Reads a piece into a module of its own. Gives `None` if the piece must be read in order: it
    /// defines or awaits a name that another piece could share, or it needs the budget of results.
    pub(super) fn piece(&mut self, statements: &[Node<'a>]) -> Option<Finished> {
        // A bare word may be a clause of the operation before it.
        let is_bare =
            |it: &Node| it.is_custom_without_grammar() && !it.operation_name().contains('.');
        if statements.first().is_some_and(is_bare) {
            return None;
        }
        let (blank, block) = (self.module.sibling(), self.module.body().raw_id());
        // An operation mostly has more than twelve tokens.
        self.module.store.reserve(statements.iter().map(|it| it.range().len()).sum::<usize>() / 12);
        self.statements(statements, block);
        let lacks_results = std::mem::take(&mut self.lacks_results);
        let is_apart = std::mem::take(&mut self.names).is_empty() && !lacks_results;
        let members = ReadMembers {
            module: std::mem::replace(&mut self.module, blank),
            findings: std::mem::take(&mut self.findings),
            tally: std::mem::take(&mut self.tally),
            identities: std::mem::take(&mut self.constants.identities),
        };
        Some((members, self.echo.take())).filter(|_| is_apart)
    }

    fn absorb(&mut self, (members, echo): Finished, block: RawBlockId) {
        self.module.absorb(members.module, block);
        self.findings.absorb(members.findings);
        self.echo = self.echo.take().or(echo);
        self.constants.identities.extend(members.identities);
        self.tally.add_all(&members.tally);
    }
}
