//! Enums and bit flags.

use std::collections::HashSet;

use super::dialect::Shared;
use super::item;
use super::record::Record;

/// Adds an enum to those of the dialect, and returns its name there.
pub fn declare(enumeration: Record, shared: &mut Shared) -> String {
    let is_flags = enumeration.is("BitEnumBase") || enumeration.is("BitEnumAttr");
    let (mut next, mut seen, mut cases) = (0, HashSet::new(), Vec::new());
    for case in enumeration.records("enumerants") {
        let (name, value) = (item::name(case.text("str")), case.number("value") as u64);
        if seen.insert(name.clone()) {
            cases.push(if is_flags || value != next { format!("{name} = {value}") } else { name });
            next = value.wrapping_add(1);
        }
    }
    let storage = width(enumeration);
    let grouped = if enumeration.flag("printBitEnumPrimaryGroups") { " grouped" } else { "" };
    let quoted = if enumeration.flag("printBitEnumQuoted") { " quoted" } else { "" };
    let flags = format!(" {}{grouped}{quoted}", item::string(separator(enumeration)));
    let declaration = |name: &str| match is_flags {
        true => format!("flags {name}: i{storage}{flags} {{\n{}", cases.join(",\n")),
        false => format!("enum {name}: i{storage} {{\n{}", cases.join(",\n")),
    };
    let class = enumeration.text("className");
    let is_taken = shared.enums.get(class).is_some_and(|earlier| *earlier != declaration(class));
    let name = if is_taken { enumeration.name() } else { class };
    shared.enums.insert(name.into(), declaration(name));
    name.into()
}

/// Up to MLIR 14, flags had no choice of separator.
pub fn separator(flags: Record<'_>) -> &str {
    Some(flags.untrimmed("separator")).filter(|it| !it.is_empty()).unwrap_or("|")
}

/// How many bits store an enum. Older releases have that only in its C++ type, such as `uint32_t`.
fn width(enumeration: Record) -> i64 {
    let digits = enumeration.text("underlyingType").trim_matches(|it: char| !it.is_ascii_digit());
    let stated = Some(enumeration.number("bitwidth")).filter(|&it| it > 0);
    stated.or_else(|| digits.parse().ok()).unwrap_or(32).clamp(2, 64)
}
