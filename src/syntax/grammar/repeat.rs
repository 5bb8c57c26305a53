//! Skips an operation that the reader of a piece has met before.

use super::location::trailing_location;
use super::prelude::*;
use crate::dialect::Lookup;
use crate::syntax::{boundary, repeat};

/// From the name of the operation on, whose node is `node` and whose first token is `first`. `None`
/// if it is no repeat, and nothing is read then.
#[inline]
pub fn repeated_operation(input: &mut ParserInput, node: usize, first: usize) -> Option<Parsed> {
    let (tokens, name) = (input.tokens(), input.position());
    let state = input.state();
    let (repeats, dialects) = state.repeats.zip(state.dialects)?;
    let end = repeat::key(&tokens, first, &mut state.key).filter(|&end| end > name)?;
    let variant = match tokens.kind(name) == String || boundary::is_dotted(&tokens, name) {
        true => 0,
        false => match dialects.operation(tokens.text(name), state.default_dialect) {
            Lookup::Known(definition) => definition.id.to_tag(),
            _ => return None,
        },
    };
    let tag = repeats.get(&state.key, variant.into())?;
    state.nodes.set_tag(node, tag);
    input.skip_to(end);
    Some(if input.next_kind() == Loc { input.check(trailing_location()) } else { Ok(()) })
}
