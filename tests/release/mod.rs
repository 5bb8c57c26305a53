//! What worked with release 0.1.0 still works. `.ci/check-api` does the same for the Rust API.
//!
//! The files in `frozen/` hold what that release accepted or wrote, so they are only ever added to.
//! With `MLIRKIT` naming the release's program, these tests show that it passes them too.

mod commands;
mod stored;

use crate::support::read;

/// The lines of a frozen list, without its comments.
fn frozen_lines(name: &str) -> Vec<String> {
    let text = read(format!("tests/release/frozen/{name}"));
    let lines = text.lines().filter(|line| !line.is_empty() && !line.starts_with("# "));
    let lines = Vec::from_iter(lines.map(String::from));
    assert!(!lines.is_empty(), "{name}");
    lines
}

/// Another test keeps the header true to the library.
#[test]
fn the_c_header_has_each_type_and_function() {
    let header = read("include/mlirkit.h");
    let code = header.lines().filter(|line| !line.trim_start().starts_with("//"));
    let code = Vec::from_iter(code.flat_map(str::split_whitespace)).join(" ");
    for declaration in frozen_lines("c-declarations.txt") {
        assert!(code.contains(&format!(" {declaration}")), "the header lacks {declaration}");
    }
}

#[test]
fn each_code_keeps_its_name() {
    use mlirkit::Code::*;
    #[rustfmt::skip]
    let codes = [
        InvalidToken, UnexpectedToken, UnbalancedBracket, MergeConflict, InvalidType,
        InvalidAttribute, DuplicateKey, Redefinition, UndefinedName, InvalidFunction,
        UnknownLinkage, UnknownName, OldSpelling, TypeMismatch, InvalidOperation, InvalidStructure,
        Dominance, InvalidSymbol, IgnoredLinkage, NeedsGrammar, InvalidGrammar, InvalidEdit,
        LimitExceeded, PinnedPositions, Unformatted, NotText, FileAccess, InvalidSettings,
        Unsupported, InvalidCall, Trap, Custom, Internal,
    ];
    assert_eq!(frozen_lines("codes.txt"), codes.map(|code| format!("{code:?} {code}")));
}
