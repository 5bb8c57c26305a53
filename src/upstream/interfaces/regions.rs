//! The arguments and terminators of single-block regions.

use crate::asm::brief;
use crate::ir::{Block, Operation, Type};
use crate::verify::{Known, Subject, Typed, Verdict, counted, require};

/// Checks the types of a block's arguments. `reason` completes "one for each".
pub fn require_arguments<'a>(
    op: &Subject,
    block: Block,
    wanted: impl ExactSizeIterator<Item = Option<Type<'a>>>,
    reason: &str,
) -> Verdict {
    let arguments = block.arguments();
    require!(
        arguments.len() == wanted.len(),
        "needs {}, one for each {reason}, but has {}",
        counted(wanted.len(), "region argument"),
        arguments.len()
    );
    for (number, (argument, wanted)) in arguments.zip(wanted).enumerate() {
        if let (Ok(argument), Some(wanted)) = (Typed::of(argument), wanted) {
            require!(
                op.same(argument.ty, wanted),
                at = argument,
                "needs {} as its region argument {number}, but has {argument}",
                brief(wanted)
            );
        }
    }
    Ok(())
}

/// The terminator of a block, if it has this name.
pub fn terminator<'a>(block: Block<'a>, name: &str) -> Verdict<Operation<'a>> {
    block.last().filter(|last| last.name() == name && !last.is_opaque()).known()
}

/// Checks the types of a terminator's operands. `reason` completes "one for each".
pub fn require_yielded<'a>(
    op: &Subject,
    terminator: Operation,
    wanted: impl ExactSizeIterator<Item = Option<Type<'a>>>,
    reason: &str,
) -> Verdict {
    let (name, values) = (terminator.name(), terminator.operands());
    require!(
        values.len() == wanted.len(),
        code = TypeMismatch,
        "needs {} from `{name}`, one for each {reason}, but gets {}",
        counted(wanted.len(), "value"),
        values.len()
    );
    for (value, wanted) in values.zip(wanted) {
        if let (Ok(value), Some(wanted)) = (Typed::of(value), wanted) {
            require!(
                op.same(value.ty, wanted),
                at = value,
                "gets {value} from `{name}`, but needs {}",
                brief(wanted)
            );
        }
    }
    Ok(())
}

/// Checks that the operation's parent is as `is_allowed` says, unless that is not upstream's and so
/// may implement any interface. `wanted` completes "must stand directly in".
pub fn require_parent<'a>(
    op: &Subject<'a>,
    wanted: &str,
    is_allowed: impl Fn(&str) -> bool,
) -> Verdict<Operation<'a>> {
    let parent = op.operation.parent().known()?;
    let name = &parent.upstream_definition().known()?.name;
    require!(is_allowed(name), code = InvalidStructure, "must stand directly in {wanted}");
    Ok(parent)
}
