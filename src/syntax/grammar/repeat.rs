//! Skips an operation that the reader of a piece has met before, but for its region and location.

use super::location::trailing_location;
use super::operation::region;
use super::prelude::*;
use crate::dialect::{Definition, Lookup};
use crate::syntax::repeat::{self, Extent};

/// From the name of the operation on, whose node is `node` and whose first token is `first`. `None`
/// if it is no repeat, and nothing is read then.
#[inline]
pub fn repeated_operation(input: &mut ParserInput, node: usize, first: usize) -> Option<Parsed> {
    let (tokens, name) = (input.tokens(), input.position());
    let state = input.state();
    let (repeats, dialects) = state.repeats.zip(state.dialects)?;
    let extent = state.key.set(&tokens, first)?;
    (extent.end > name && Some(extent.end) != state.piece_end).then_some(())?;
    let key = state.key.digest();
    let found = repeats.get(key).or_else(|| {
        let name = Some(tokens.text(name)).filter(|_| !repeat::has_dialect(&tokens, name))?;
        let Lookup::Known(definition) = dialects.operation(name, state.default_dialect) else {
            return None;
        };
        repeats.get(key.with(definition.id.to_tag().into()))
    })?;
    state.nodes.set_tag(node, found.tag);
    let definition = found.definition.filter(|_| extent.region.is_some());
    Some(own_parts(input, extent, definition.map(|id| dialects.definition(id))))
}

#[inline]
fn own_parts<'t>(
    input: &mut ParserInput<'t, '_>,
    extent: Extent,
    definition: Option<&'t Definition>,
) -> Parsed {
    if let Some(braces) = extent.region {
        input.skip_to(braces.start);
        let outer = input.state().default_dialect;
        input.state().default_dialect =
            definition.map_or(outer, |it| it.default_dialect.as_deref());
        let parsed = input.check(region());
        input.state().default_dialect = outer;
        parsed?;
        if input.position() != braces.end {
            return input.fail("");
        }
    }
    input.skip_to(extent.end);
    if input.next_kind() == Loc { input.check(trailing_location()) } else { Ok(()) }
}
