//! Operations that compute values.

use super::types::{address_space, body_of, may_be, members};
use crate::verify::{Known, Subject, Verdict, require};

pub fn bitcast(op: &Subject) -> Verdict {
    let (source, result) = (op.typed("arg")?, op.typed("res")?);
    let scalars =
        [source, result].map(|it| Some(it.ty.element_or_self()).filter(|it| !it.is_open()));
    let (from, to) = (address_space(scalars[0].known()?), address_space(scalars[1].known()?));
    require!(
        from.is_some() == to.is_some(),
        at = source,
        help = "`llvm.ptrtoint` and `llvm.inttoptr` convert between pointers and integers",
        "can cast a pointer only to and from another, but casts {source} to {result}"
    );
    require!(
        from.is_none() || source.is_vector() == result.is_vector(),
        at = source,
        "cannot cast between one pointer and a vector of them"
    );
    require!(
        from == to,
        at = source,
        help = "use `llvm.addrspacecast`",
        "cannot change the address space, as from {source} to {result}"
    );
    Ok(())
}

pub fn sine_and_cosine(op: &Subject) -> Verdict {
    let (value, result, context) = (op.typed("val")?, op.typed("res")?, op.context());
    let is_pair = match body_of(context, result.ty.id) {
        Some(body) => {
            body.len() == 2
                && members(context, result.ty.id)
                    .all(|it| op.operation.module().may_be_same(it, value.ty.id))
        }
        None => may_be(result.ty, "llvm.struct"),
    };
    require!(is_pair, at = result, "needs a struct of two {value} as its result, but has {result}");
    Ok(())
}
