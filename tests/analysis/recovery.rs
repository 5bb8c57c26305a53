//! An error hides nothing in another function, and has no echo in its own.

use mlirkit::Code;

use super::{analyse, errors};

const FAULTY: [&str; 8] = [
    "func.func @a(%x: i8) -> i8 {\n  \"t.op\"() {s = \"open} : () -> ()\n  return %x : i8\n}",
    "func.func @a(%x: i8) -> i8 {\n  %y = arith.addi %x, %x : i8 {}\n  return %y : i8\n}",
    "func.func @a(%x: i8) -> i8 {\n  %y = arith.addi %x %x : i8\n  return %y : i8\n}",
    "func.func @a(%x: i8) -> i8 {\n  %y, = arith.addi %x, %x : i8\n  return %y : i8\n}",
    "func.func @a(%x i8) -> i8 {\n  return %x : i8\n}",
    "func.func @a(%x: i8) -> i8 {\n  return %x : i9\n}",
    "func.func @a(%x: i8) -> i8 {\n  return %z : i8\n}",
    "func.func @a(%x: !missing) -> i8 {\n  return %x : i8\n}",
];

#[test]
fn the_next_function_is_checked_in_full() {
    let later = [
        ("return %nope : i8", Code::UndefinedName, "%nope"),
        ("cf.br ^nope", Code::UndefinedName, "^nope"),
        ("return", Code::TypeMismatch, "return"),
        ("%r = call @nope() : () -> i8  return %r : i8", Code::InvalidSymbol, "call"),
        ("%r = arith.addi %r, %r : i8  return %r : i8", Code::Dominance, "arith.addi"),
    ];
    for first in FAULTY {
        assert_eq!(errors(first).len(), 1, "{first}");
        for (body, code, culprit) in later {
            let both = format!("{first}\nfunc.func @b() -> i8 {{ {body} }}");
            for text in [format!("module {{\nmodule @m {{\n{both}\n}}\n}}"), both] {
                assert_eq!(errors(&text)[1..], [(code, culprit)], "{text}");
            }
        }
    }
}

#[test]
fn a_faulty_function_still_has_its_symbol_and_its_ir() {
    for first in FAULTY {
        let text = format!("{first}\nfunc.func @b(%x: i8) {{ call @a(%x) : (i8) -> i8  return }}");
        assert_eq!(errors(&text).len(), 1, "{text}");
        let analysis = analyse(&text);
        let symbols = analysis.modules().flat_map(|module| module.body().operations());
        assert_eq!(Vec::from_iter(symbols.map(|it| it.symbol_name().unwrap())), ["a", "b"]);
    }
}

#[test]
fn a_lost_brace_is_one_error() {
    for text in [
        "func.func @a(%x: i8) {\n  return\nfunc.func @b(%x: i8) {\n  return\n}",
        "module {\nfunc.func @a() {\n  return\nfunc.func @b() {\n  return\n}\n}",
        "func.func @a(%x: i8) -> i8 {\n  cf.br ^b }\n  return %x : i8\n}",
    ] {
        assert_eq!(errors(text).len(), 1, "{text}");
    }
}

#[test]
fn an_unclosed_function_hides_nothing_before_it() {
    let text = "func.func @a() -> i8 { return }\nfunc.func @b() {\n  return";
    assert_eq!(errors(text), [(Code::TypeMismatch, "return"), (Code::UnbalancedBracket, "")]);
}
