//! Built-in dialects that the import of another release replaces.

use super::assert_verdicts;

const SELECT: &str = "%c = \"t.make\"() : () -> i1\n%r = arith.select %c, %a, %a : i8";

/// What the import says of `arith.select`, whose syntax is by hand.
fn arith(more_fields: &str) -> String {
    format!(
        "dialect arith replace;
        op select {{
          operands condition, true_value, false_value; results result; {more_fields} syntax opaque;
        }}
        op bygone {{ syntax attr-dict; }}"
    )
}

#[test]
fn only_the_operations_of_that_release_exist() {
    assert_verdicts(
        &arith(""),
        &[("arith.bygone", "exact"), ("%r = arith.addi %a, %a : i8", "has no operation `addi`")],
    );
}

#[test]
fn a_hand_written_form_applies_only_while_the_facts_fit() {
    let slip = SELECT.replace("%c,", "%c");
    assert_verdicts(&arith(""), &[(SELECT, "exact"), (&slip, "expected `,`")]);
    for other in ["attributes novel?: i8;", "regions body;"] {
        assert_verdicts(&arith(other), &[(SELECT, "opaque"), (&slip, "opaque")]);
    }
}

#[test]
fn a_type_that_only_cpp_defines_may_be_spelt_otherwise() {
    assert_verdicts(
        "dialect llvm replace open types, attributes; op return { syntax attr-dict; }",
        &[
            ("\"t.op\"() : () -> !llvm.func<i8 (ptr<i8>)>", "exact"),
            ("\"t.op\"() {a = #llvm.di_string_type<novel>} : () -> ()", "exact"),
        ],
    );
}

#[test]
fn mlir_14_has_its_functions_names_and_layouts() {
    assert_verdicts(
        "dialect builtin replace;
        op module { regions body; traits graph, no_terminator; default_dialect builtin; syntax $body; }
        op func { regions body; traits function, isolated; syntax opaque; }
        dialect std; op halt { syntax attr-dict; }",
        &[
            ("func private @f(memref<4xi8, offset: ?, strides: [2]>)", "opaque"),
            ("module {\n  halt\n}", "exact"),
            (
                "%m = \"t.make\"() : () -> memref<4xi8, offset: 3, strides: [2]>
                \"t.use\"(%m) : (memref<4xi8, strided<[2], offset: 3>>) -> ()",
                "exact",
            ),
        ],
    );
}
