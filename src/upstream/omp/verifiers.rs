//! Where OpenMP's constructs may stand, and what their regions hold.

use crate::diagnostic::quoted;
use crate::ir::Operation;
use crate::ir::hooks::OperationVerifier;
use crate::verify::{Known, Subject, Verdict, require, verifiers};

pub const ALL: fn(&str) -> Option<OperationVerifier> = verifiers! {
    "cancel" | "cancellation_point" => cancel,
    "sections" => sections,
    "atomic.capture" => capture,
};

fn cancel(op: &Subject) -> Verdict {
    let wanted = match op.case("cancel_directive")? {
        "parallel" => "omp.parallel",
        "loop" => "omp.wsloop",
        "sections" => "omp.sections",
        _ => return Ok(()),
    };
    // Each loop and each section is an operation of its own inside its construct.
    let is_construct = |it: &Operation| {
        it.name().starts_with("omp.") && !matches!(it.name(), "omp.loop_nest" | "omp.section")
    };
    let construct = op.operation.ancestors().skip(1).find(is_construct).known()?;
    require!(
        construct.name() == wanted,
        code = InvalidStructure,
        "must stand in `{wanted}`, not {}",
        quoted(construct.name())
    );
    require!(
        op.name() != "cancel" || construct.attribute("nowait").is_none(),
        "cannot cancel a construct that has `nowait`"
    );
    Ok(())
}

fn sections(op: &Subject) -> Verdict {
    for inner in op.operation.children().filter(|it| !it.is_opaque()) {
        require!(
            matches!(inner.name(), "omp.section" | "omp.terminator"),
            code = InvalidStructure,
            "can hold only `omp.section`, but has {}",
            quoted(inner.name())
        );
    }
    Ok(())
}

/// Also for OpenACC's, whose operations have the same names.
pub fn capture(op: &Subject) -> Verdict {
    let steps = op.operation.children().map(|it| it.name().split_once('.').unwrap_or_default().1);
    require!(
        matches!(
            Vec::from_iter(steps)[..],
            ["atomic.update", "atomic.read", _]
                | ["atomic.read", "atomic.update" | "atomic.write", _]
        ),
        code = InvalidStructure,
        "needs an update and a read in either order, or a read and then a write"
    );
    Ok(())
}
