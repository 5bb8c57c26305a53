//! Grammars that know only a part of an operation's syntax.

use super::assert_verdicts;

#[test]
fn a_wrong_guess_is_no_finding() {
    assert_verdicts(
        r#"dialect d; op pair { operands x: "i8", y: "i8"; syntax $x `,` $y guess `twice`; }"#,
        &[
            ("d.pair %a, %a twice", "exact"),
            ("d.pair %a, %a thrice", "opaque"),
            ("d.pair %a, %a twice over", "opaque"),
            ("d.pair %a %a twice", "expected `,`"),
            ("d.pair %a, %typo thrice", "`%typo`"),
        ],
    );
}

#[test]
fn what_comes_before_an_unknown_directive_is_checked() {
    assert_verdicts(
        "dialect d; op pair { operands x, y; syntax $x `,` $y custom<Types>(type($x), type($y)); }",
        &[("d.pair %a, %a : any <thing>", "opaque"), ("d.pair %a %a : i8", "expected `,`")],
    );
}

#[test]
fn a_value_confirms_the_guess_at_a_directive_of_attributes() {
    assert_verdicts(
        r#"dialect d;
        fragment Name($name) = guess (`name` $name^)?;
        op guessed, unknown, tied { operands x: "i8", y: "i8"; attributes name?: string; }
        op guessed { syntax custom<Name>($name) $x `,` $y; }
        op unknown { syntax custom<Other>($name) $x `,` $y custom<Other>($name); }
        op tied { syntax custom<Tied>(ref($x)) custom<Name>($name) $x `,` $y; }"#,
        &[
            ("d.guessed name \"n\" %a, %a", "exact"),
            ("d.guessed called \"n\" %a, %a", "opaque"),
            ("d.guessed name \"n\" %a %a", "expected `,`"),
            ("d.unknown %a, %a\n%b = t.make", "opaque"),
            ("d.unknown as it likes %a, %a or not", "opaque"),
            ("d.unknown %a %a", "expected `,`"),
            ("d.tied %a %a, %a", "opaque"),
        ],
    );
}

#[test]
fn a_short_form_that_only_cpp_knows_is_no_finding() {
    assert_verdicts(
        "dialect d open types, attributes;
        op take { operands x: foreign; syntax $x `:` type($x); }
        op tag { attributes what: foreign_attribute; syntax $what; }",
        &[
            ("%t = t.make\nd.take %t : <4 x 2>", "opaque"),
            ("d.tag #d.level<3>", "exact"),
            ("d.tag <3>", "opaque"),
            ("d.take %a <4>", "expected `:`"),
        ],
    );
}

#[test]
fn a_function_of_unknown_syntax_has_a_symbol_arguments_and_a_scope() {
    assert_verdicts(
        "dialect d; op func { regions body; traits function, isolated, no_terminator; syntax opaque; }",
        &[
            ("d.func @f(%x: i8) oddly {\n  %y = arith.addi %x, %x : i8\n}", "opaque"),
            ("d.func @f(%x: i8) oddly {\n  %y = arith.addi %x, %x : i16\n}", "is used as `i16`"),
            ("d.func @f(%x: i8) {\n  t.use %typo\n}", "`%typo`"),
            ("d.func @f() {\n  %y = arith.addi %a, %a : i8\n}", "isolated"),
            ("d.func @f() {\n  t.use\n}\nd.func @f() {\n  t.use\n}", "`@f`"),
        ],
    );
}
