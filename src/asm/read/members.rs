//! Reads the members of a module from one tree for each piece, after its shell.

use std::sync::Arc;

use super::{Caches, Reader, SharedChunk, Tally, Templates};
use crate::asm::constant::{Aliases, Identities};
use crate::diagnostic::Findings;
use crate::ir::Module;
use crate::ir::form::Literals;
use crate::syntax::Node;

/// What the members need of the shell of their chunk.
pub struct Shell {
    pub(super) aliases: Arc<Aliases>,
    pub identities: Identities,
    pub(super) text: std::ops::Range<usize>,
}

/// Members as the body of a module of their own.
pub struct ReadMembers {
    pub module: Module,
    pub findings: Findings,
    pub tally: Tally,
    pub identities: Identities,
}

/// Reads piece after piece on one thread.
#[derive(Default)]
pub struct MemberReader {
    caches: Caches,
}

impl MemberReader {
    /// Reads the operations under `root` into an empty module. `None` if they depend on more than
    /// the shell. The tree must have been parsed with the repeats of these `templates`.
    pub fn read(
        &mut self,
        root: Node,
        module: Module,
        shell: &Shell,
        literals: &Literals,
        templates: &Templates,
    ) -> Option<ReadMembers> {
        let members = Vec::from_iter(root.children());
        members.iter().all(|it| it.kind().is_operation()).then_some(())?;
        let chunk = SharedChunk::new(root, Default::default(), shell.text.clone());
        let mut reader = Reader::new(module, literals, &chunk);
        reader.may_split = false;
        reader.constants.aliases = shell.aliases.clone();
        reader.templates = Some(templates);
        templates.look_ahead(root);
        reader.swap_caches(&mut self.caches);
        reader.warn_of_unknown_names();
        let finished = reader.piece(&members);
        reader.swap_caches(&mut self.caches);
        finished.filter(|it| it.1.is_none()).map(|it| it.0)
    }
}
