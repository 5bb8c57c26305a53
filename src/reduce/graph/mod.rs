//! The passes that edit the IR of a valid chunk, and print it.

mod blocks;
mod rebuild;
mod signatures;

use super::candidate::Candidate;
use super::search::Choices;
use crate::asm::PrintOptions;
use crate::ir::{Module, RawOperationId};
use crate::syntax::NodeKind;

/// One thing to remove: an operation, and a position that the pass gives a meaning to.
type Place = (RawOperationId, usize);

#[derive(Clone, Copy)]
pub struct Pass {
    places: fn(&Module) -> Vec<Place>,
    /// Places go from the last to the first, so the earlier positions stay right.
    remove: fn(&mut Module, Place) -> Option<()>,
}

pub const PASSES: [Pass; 9] = [
    signatures::BODIES,
    signatures::RESULTS,
    blocks::ARGUMENTS,
    blocks::BLOCKS,
    blocks::BRANCHES,
    blocks::JUMPS,
    signatures::YIELDS,
    signatures::OPERANDS,
    signatures::ARGUMENTS,
];

fn module(best: &Candidate) -> Option<&Module> {
    let mut modules = best.analysis.modules();
    modules.next().filter(|_| best.is_valid() && modules.next().is_none())
}

fn print(module: &Module, is_generic: bool) -> Option<String> {
    let has_locations = module.root().descendants().any(|it| it.location().is_some());
    module.print(&PrintOptions::new().generic(is_generic).debuginfo(has_locations)).ok()
}

pub fn printed(best: &Candidate, is_generic: bool) -> Option<String> {
    print(module(best)?, is_generic)
}

/// The custom form of a text in generic form, in which the other passes can do more.
pub fn reprint(best: &Candidate) -> Choices<'_> {
    let has_generic = best.chunks().any(|chunk| {
        let mut generic =
            chunk.root().subtree().filter(|it| it.kind() == NodeKind::GenericOperation);
        generic.any(|it| it.definition(&chunk.dialects.0).is_some())
    });
    Choices::new(usize::from(has_generic), |_| printed(best, false))
}

pub fn choices(best: &Candidate, pass: Pass, is_generic: bool) -> Choices<'_> {
    let places = module(best).map(pass.places).unwrap_or_default();
    Choices::new(places.len(), move |run| {
        let mut module = module(best)?.clone();
        // What cannot go stays, and the rest of the run is still worth a try.
        let removed =
            places[run].iter().rev().filter_map(|&place| (pass.remove)(&mut module, place));
        (removed.count() > 0).then(|| print(&module, is_generic))?
    })
}
