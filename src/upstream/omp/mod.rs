//! The `omp` dialect.

mod verifiers;

pub use verifiers::capture;

use crate::dialect::{Codec, FieldId, Style, Term, TermFunction, Trait};
use crate::ir::form::{Converted, Form, Refusal, field_codec};
use crate::ir::hooks::DialectHooks;
use crate::ir::{Block, Operation, Region};

pub const HOOKS: DialectHooks = DialectHooks {
    codecs: &[(Codec::MapClauses, field_codec!(read_map_clauses, write_map_clauses))],
    value_namers: &[(TermFunction::OmpLoop, loop_name)],
    verifiers: verifiers::ALL,
    ..DialectHooks::new("omp")
};

const CANONICAL_LOOP: &str = "omp.canonical_loop";

/// The words of `map_clauses(…)` in the order in which they are printed, each with its flags.
const MAP_CLAUSES: [(&str, &str); 21] = [
    ("always", "always"),
    ("implicit", "implicit"),
    ("ompx_hold", "ompx_hold"),
    ("close", "close"),
    ("present", "present"),
    ("tofrom", "to|from"),
    ("from", "from"),
    ("to", "to"),
    ("delete", "del"),
    ("return_param", "return_param"),
    ("storage", "storage"),
    ("private", "priv"),
    ("literal", "literal"),
    ("attach", "attach"),
    ("attach_always", "attach_always"),
    ("attach_none", "attach_none"),
    ("attach_auto", "attach_auto"),
    ("ref_ptr", "ref_ptr"),
    ("ref_ptee", "ref_ptee"),
    ("ref_ptr_ptee", "ref_ptr_ptee"),
    ("is_device_ptr", "is_device_ptr"),
];

/// Each word with its bits in the flags that the field holds.
fn map_clauses(form: &Form, flags: FieldId) -> Option<Vec<(&'static str, u64)>> {
    let cases =
        form.context.dialects.enumeration(&form.definition.fields[flags].kind, &Style::Keyword)?;
    MAP_CLAUSES.iter().map(|&(word, flags)| Some((word, cases.value_of(flags)?))).collect()
}

/// `map_clauses($flags, $words)`. As in mlir-opt, an unknown word sets no flag.
fn read_map_clauses(form: &mut Form, [flags, words]: [FieldId; 2]) -> Converted {
    let clauses = map_clauses(form, flags).ok_or(Refusal::Unknown)?;
    let bits_of = |word| clauses.iter().find(|it| it.0 == form.context.text(word)).map(|it| it.1);
    let bits = form.items(words).into_iter().filter_map(bits_of).fold(0, |all, bits| all | bits);
    let written = form.literals.case(&form.definition.fields[flags].kind, bits);
    form.cells[flags].attribute = form.cells[flags].attribute.or(written);
    Ok(())
}

fn write_map_clauses(form: &mut Form, [flags, words]: [FieldId; 2]) -> Option<()> {
    let mut left = form.context.enum_value(form.cells[flags].attribute.take()?)?;
    let mut written = Vec::from_iter((left == 0).then(|| form.context.string("none")));
    for (word, bits) in map_clauses(form, flags)? {
        if left & bits == bits {
            written.push(form.context.string(word));
            left &= !bits;
        }
    }
    form.set_items(words, &written);
    (left == 0).then_some(())
}

/// A loop's variable is named after the place of the loop, and a handle after what it stands for.
fn loop_name(operation: Operation, _: &[Term]) -> Option<String> {
    let Some(handle) = operation.results().next() else {
        return Some(format!("iv{}", place_in_nest(operation)));
    };
    let generated = handle.uses().find_map(|place| match place.operation().name() {
        CANONICAL_LOOP => Some(format!("canonloop{}", place_in_nest(place.operation()))),
        "omp.tile" => {
            // The handles that it generates come first: those of the grid, then those of a tile.
            let count =
                place.operation().attribute("operandSegmentSizes")?.as_integers()?.next()?;
            let (number, half) = (place.number() as i128, count / 2);
            let (stem, first) = if number < half { ("grid", 0) } else { ("intratile", half) };
            (number < count).then(|| format!("{stem}{}", number - first + 1))
        }
        _ => None,
    });
    Some(generated.unwrap_or_else(|| "cli".into()))
}

/// The way to a loop from its function: `_r1` enters one of several regions, `_s1` one of several
/// operations with regions, and `_d2` goes two loops deeper where there is no choice.
fn place_in_nest(innermost: Operation) -> String {
    let path = Vec::from_iter(innermost.ancestors().take_while(|it| !it.has(Trait::Isolated)));
    let (mut place, mut run) = (String::new(), Run::default());
    for &step in path.iter().rev() {
        let Some(region) = step.block().and_then(Block::region) else { continue };
        let (parent, is_loop) = (region.operation(), step.name() == CANONICAL_LOOP);
        if let Some(index) = choice(parent.regions().map(Region::raw_id), region.raw_id()) {
            (place, run) = (format!("{place}_r{index}"), Run::default());
        }
        let siblings = region.blocks().flat_map(Block::operations);
        let index = choice(siblings.filter(|it| it.regions().len() > 0), step);
        if let Some(index) = index {
            (place, run) = (format!("{place}{}_s{index}", run.suffix()), Run::default());
        }
        let is_wrapper = parent.regions().len() == 1
            && parent.name() != CANONICAL_LOOP
            && !parent.has(Trait::Isolated);
        run.loops += usize::from(is_loop);
        run.ends_in_wrapped_loop = is_loop && index.is_none() && is_wrapper;
    }
    place + &run.suffix()
}

/// The steps towards a loop since the last choice.
#[derive(Default)]
struct Run {
    loops: usize,
    /// Whether the last step is the only loop in an operation such as `omp.parallel`.
    ends_in_wrapped_loop: bool,
}

impl Run {
    fn suffix(&self) -> String {
        match self.loops {
            2.. => format!("_d{}", self.loops - 1),
            1 if self.ends_in_wrapped_loop => "_s0".into(),
            _ => String::new(),
        }
    }
}

/// The index of `own`, if there is more than one to choose from.
fn choice<T: PartialEq>(all: impl Iterator<Item = T>, own: T) -> Option<usize> {
    let all = Vec::from_iter(all);
    all.iter().position(|it| *it == own).filter(|_| all.len() > 1)
}
