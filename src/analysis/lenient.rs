//! Reads a chunk again if it does not fit the grammar of a lenient dialect.
//!
//! Such a dialect changes from one release of its framework to the next, so its grammar must never
//! cause an error. A finding cannot tell whether it did: a result's type may be refused far away,
//! by an operation of another dialect. So the errors that count are those that remain without the
//! grammar, and the others become warnings.

use super::{Checked, ChunkAnalysis, Dialects};
use crate::diagnostic::{Code, Diagnostic, Findings, Severity};
use crate::dialect::Lookup;
use crate::syntax::{Damage, Node, NodeKind};

/// Whether a text may use a lenient dialect. A wrong `true` only costs time.
pub fn is_named_in(text: &str, dialects: &Dialects) -> bool {
    dialects.0.lenient_dialects().any(|name| {
        let mut places = memchr::memmem::find_iter(text.as_bytes(), name);
        places.any(|at| text[at + name.len()..].starts_with(['.', '<']))
    })
}

/// Replaces `strict`, which is what reading `chunk` gave. It first tries to make only the misfits
/// opaque, and then every operation, type and attribute of the lenient dialects. Also returns the
/// analysis that the result was read from, unless that is `chunk`.
pub fn relax(chunk: &ChunkAnalysis, strict: Checked) -> (Option<ChunkAnalysis>, Checked) {
    let read = |dialects, misfits| {
        let other = chunk.parse_again(dialects, misfits);
        let checked = other.read();
        (Some(other), checked)
    };
    let dialects = &chunk.dialects.0;
    let misfits =
        misfits(chunk.root(), &strict.findings, |name| match dialects.operation(name, None) {
            Lookup::Known(definition) => dialects.is_lenient(definition.split_name().0),
            _ => false,
        });
    let mut doubts = strict.findings.clone();
    let mut chosen =
        if misfits.is_empty() { (None, strict) } else { read(&chunk.dialects, &misfits) };
    let file = chunk.root().tokens().file();
    // Such a warning points at `d.op` or `!d.type`, or at just the `!d` of `!d<type>`.
    let is_unknown_name = |it: &Diagnostic| {
        (it.code(), it.severity()) == (Code::UnknownName, Severity::Warning)
            && is_named_in(&format!("{}<", &file[it.span().range()]), &chunk.dialects)
    };
    let is_unsettled = |it: &&Diagnostic| it.severity() != Severity::Note && !is_unknown_name(it);
    let unsettled = Vec::from_iter(chosen.1.findings.kept().iter().filter(is_unsettled));
    if !unsettled.is_empty() {
        let plain = read(&Dialects(chunk.dialects.0.without_lenient().clone()), &[]);
        if !unsettled.iter().all(|it| plain.1.findings.contains(it)) {
            doubts.absorb(chosen.1.findings);
            chosen = plain;
        }
    }

    // Near a real error, a misfit is most likely that error again.
    let (tree, findings) = (chosen.0.as_ref().unwrap_or(chunk), &mut chosen.1.findings);
    let damage = Damage::new(tree.root(), &tree.dialects.0, findings);
    for doubt in doubts.kept().iter().filter(|it| it.severity() != Severity::Note) {
        if !findings.contains(doubt) && !damage.covers(doubt.span().start()) {
            let code = if is_unknown_name(doubt) { doubt.code() } else { Code::DialectMismatch };
            findings.push(doubt.clone().blaming_release(code));
        }
    }
    chosen
}

/// The name tokens, in order, of the operations that have an error and a name that `may_differ`.
pub fn misfits(root: Node, findings: &Findings, may_differ: impl Fn(&str) -> bool) -> Vec<usize> {
    let name_of = |node: Node| root.tokens().text(node.name_token());
    let has_finding = |node: Node, severity: Severity| {
        let found = || findings.kept().iter().filter(|it| it.severity() == severity);
        let pieces = node.pieces_around_regions();
        let mut spans = pieces.into_iter().map(|piece| root.tokens().span_of(piece).range());
        spans.any(|bytes| found().any(|it| bytes.contains(&it.span().start())))
    };
    // The grammar of an operation may end before its text does. The rest is then a statement.
    let is_remnant = |node: Node| {
        let is_bare = !node.has_grammar() && !name_of(node).contains('.');
        is_bare && (has_finding(node, Severity::Error) || has_finding(node, Severity::Warning))
    };
    let is_misfit = |node: &Node| {
        node.kind() == NodeKind::Error
            || has_finding(*node, Severity::Error)
            || node.next_statement().is_some_and(is_remnant)
    };
    let statements =
        root.subtree().filter(|it| it.kind().is_operation() || it.kind() == NodeKind::Error);
    statements
        .filter(|it| may_differ(name_of(*it)))
        .filter(is_misfit)
        .map(Node::name_token)
        .collect()
}
