//! Reads and verifies a big chunk piece by piece, each while it is in the cache.
//!
//! The shell comes first: the aliases, the resources, and the module without its members. Each piece
//! of members is then parsed, read and verified in a module of its own. What refers to a symbol of
//! another piece is verified once all are joined.

use std::sync::{Arc, Mutex};

use super::{Checked, Dialects, lenient};
use crate::asm::{MemberReader, ReadMembers, Shell, Templates, read_shell};
use crate::diagnostic::{Findings, Severity};
use crate::dialect::{Origin, Trait};
use crate::ir::form::Literals;
use crate::ir::graph::Source;
use crate::ir::{Module, RawOperationId};
use crate::lexer::chunk::Part;
use crate::pipeline::{self, PIECE_BYTES};
use crate::syntax::{Ledger, Members, Piece, SharedNames, Tree};
use crate::verify::{ValidShapes, verify_joined, verify_members};

const USUAL_OPERATION_BYTES: usize = 40;

/// How much of the IR is kept.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kept {
    All,
    /// Only what references between pieces need. Such a module must go no further.
    Symbols,
}

/// What the threads have learnt of the operations so far.
struct Learnt {
    templates: Templates,
    valid_shapes: ValidShapes,
}

impl Learnt {
    const CAPACITY: usize = if cfg!(fuzzing) { 8 } else { 1 << 15 };

    fn new() -> Self {
        Learnt {
            templates: Templates::new(Self::CAPACITY),
            valid_shapes: ValidShapes::new(Self::CAPACITY),
        }
    }

    /// For the next piece. Full tables start again, since the later parts of a dump may repeat other
    /// operations.
    fn current(shared: &Mutex<Arc<Learnt>>) -> Option<Arc<Learnt>> {
        let mut learnt = shared.lock().ok()?;
        if learnt.templates.repeats.is_full() || learnt.valid_shapes.is_full() {
            *learnt = Arc::new(Learnt::new());
        }
        Some(learnt.clone())
    }
}

struct CheckedPiece {
    read: ReadMembers,
    names: SharedNames,
    /// The operations that wait for the symbols of other pieces.
    waiting: Vec<RawOperationId>,
}

/// `None` if the chunk must be analysed as a whole. That is always so if it has an error, since the
/// reach of an error depends on the whole tree.
pub fn check(
    source: &Arc<Source>,
    chunk: &Part,
    dialects: &Dialects,
    kept: Kept,
) -> Option<Checked> {
    let text = &*source.text;
    let members = Members::of(text, chunk.range.clone()).filter(|_| !chunk.is_fragment())?;
    let (mut whole, shell, [before, after]) = check_shell(source, &members, dialects)?;
    let (mut ledger, mut identities) = (Ledger::default(), shell.identities.clone());
    ledger.add(&before)?;

    let (blank, mut waiting) = (whole.module.sibling_with_attributes(), Vec::new());
    let body = whole.module.body().raw_id();
    if kept == Kept::All {
        // Room that is never written takes no memory, and growing would copy.
        whole.module.store.reserve(members.pieces.len() * PIECE_BYTES / USUAL_OPERATION_BYTES);
    }
    let learnt = Mutex::new(Arc::new(Learnt::new()));
    pipeline::in_order(
        &members.pieces,
        || (Literals::new(&blank.context), MemberReader::default()),
        |worker, piece| {
            check_piece(piece, &blank, &shell, &*Learnt::current(&learnt)?, worker, kept)
        },
        |_, CheckedPiece { read, names, waiting: own }| {
            ledger.add(&names).filter(|()| identities.agree_with(&read.identities))?;
            identities.extend(read.identities);
            let shift = whole.module.store.operations.len();
            waiting.extend(own.iter().map(|id| RawOperationId::new(id.index() + shift)));
            whole.module.absorb(read.module, body);
            whole.findings.absorb(read.findings);
            whole.tally.add_all(&read.tally);
            Some(())
        },
    )?;
    ledger.add(&after).filter(|()| ledger.is_settled())?;
    verify_joined(&whole.module, &waiting, &mut whole.findings);

    // A warning may come of a lenient dialect, and the chunk is then read again.
    let has_warnings = whole.findings.kept().iter().any(|it| it.severity() != Severity::Note);
    let is_doubtful = has_warnings && lenient::is_named_in(&text[chunk.range.clone()], dialects);
    (!whole.findings.has_errors() && !is_doubtful).then_some(whole)
}

/// The empty module, what its members need of it, and the names defined before and after them.
fn check_shell(
    source: &Arc<Source>,
    members: &Members,
    dialects: &Dialects,
) -> Option<(Checked, Shell, [SharedNames; 2])> {
    let mut findings = Findings::default();
    let tree = Tree::parse(&source.text, members.shell.clone(), Some(&dialects.0), &mut findings);
    let root = Some(tree.root(&source.text)).filter(|_| findings.is_empty())?;
    let empty = dialects.empty_module(source.clone());
    let (mut module, tally, shell) = read_shell(root, empty, &mut findings);
    // A generic module has no block while it is empty.
    let region = module.root().regions().next()?;
    if region.blocks().len() == 0 {
        let region = region.raw_id();
        module.append_new_block(region, []);
    }
    let is_empty = module.root().children().next().is_none()
        && module.store.values.is_empty()
        && module.root().whole_span().is_some() == members.is_wrapped
        && module.root().definition().is_some_and(|it| it.origin != Origin::User);
    let checked = Checked { module, findings, tally };
    (is_empty && !checked.findings.has_errors())
        .then(|| (checked, shell, members.names_around(root)))
}

fn check_piece(
    piece: &Piece,
    blank: &Module,
    shell: &Shell,
    Learnt { templates, valid_shapes }: &Learnt,
    (literals, reader): &mut (Literals, MemberReader),
    kept: Kept,
) -> Option<CheckedPiece> {
    let parsed =
        piece.parse(blank.source(), Some(&blank.context.dialects), Some(&templates.repeats))?;
    let module = blank.sibling_with_attributes();
    let mut read = reader.read(parsed.root(blank.source()), module, shell, literals, templates)?;
    // Whether a terminator is in its place depends on the next piece.
    if read.findings.has_errors() || read.module.body().last()?.has(Trait::Terminator) {
        return None;
    }
    let mut waiting = verify_members(&read.module, literals, valid_shapes, &mut read.findings);
    if kept == Kept::Symbols {
        read.module = read.module.only_symbols_and(&mut waiting);
    }
    (!read.findings.has_errors()).then_some(CheckedPiece { read, names: parsed.names, waiting })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::LoadOptions;

    #[test]
    fn a_check_keeps_only_symbols_and_far_references() {
        let function = |number| {
            let body = "  %0 = arith.constant 0 : i8\n  call @last() : () -> ()\n  return\n";
            format!("func.func @f{number}() {{\n{body}}}\n")
        };
        let members = String::from_iter((0..9_000).map(function));
        let options = LoadOptions::new();
        let source = options.source(format!("module {{\n{members}func.func private @last()\n}}\n"));
        let chunk = Part::chunk(0..source.text.len());
        let count = |kept, name| {
            let module = check(&source, &chunk, &options.dialects, kept).unwrap().module;
            module.root().descendants().filter(|it| it.name() == name).count()
        };
        assert_eq!(count(Kept::All, "arith.constant"), 9_000);
        assert_eq!(count(Kept::Symbols, "arith.constant"), 0);
        assert_eq!(count(Kept::Symbols, "func.func"), 9_001);
    }
}
