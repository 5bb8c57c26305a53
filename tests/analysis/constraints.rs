//! The language of `require` statements.

use mlirkit::Dialects;

use super::{assert_verdicts, verdict};

/// Whether a condition is true, false or unknown, told by requiring it and then its negation.
fn truth(condition: &str, operands: &str, attribute: &str) -> Option<bool> {
    let is_refused = |condition: &str| {
        let grammar = format!(
            "dialect d; enum E: i32 {{ a, b }} type box {{ parameters of: type; syntax `<` $of `>`; }}
            op f {{ operands x, more*; attributes n?: any, e: E = b; require {condition}; }}"
        );
        let count = operands.split(", ").count();
        let values = Vec::from_iter((0..count).map(|index| format!("%v#{index}"))).join(", ");
        let text = format!(
            "%v:{count} = \"t.make\"() : () -> ({operands})
            \"d.f\"({values}) {{{attribute}}} : ({operands}) -> ()"
        );
        let said = verdict(&grammar, &text);
        assert!(said == "exact" || said.starts_with("`d.f` "), "{said}");
        said != "exact"
    };
    match [condition, &format!("not ({condition})")].map(is_refused) {
        [true, true] => panic!("{condition} is both true and false"),
        [is_false, is_true] => (is_false != is_true).then_some(is_true),
    }
}

#[test]
fn conditions_on_types_are_true_false_or_unknown() {
    for (condition, operands, expected) in [
        ("$x is signless | float", "ui8", Some(false)),
        ("$x is tensor & rank(2) & element(f32)", "tensor<2x?xf32>", Some(true)),
        ("$x is rank(2)", "tensor<*xf32>", None),
        ("$x is unknown | f32", "f32", Some(true)),
        ("$x is unknown | f32", "i8", None),
        ("$x is not unknown & f32", "i8", Some(false)),
        ("$x is d.undeclared", "i8", None),
        ("$x is shaped", "!other.thing", None),
        ("$x is tensor", "!other.thing", Some(false)),
        ("$x is !d.box & .of(i8)", "!d.box<i8>", Some(true)),
        ("$x.of == i1", "!d.box<i8>", Some(false)),
        ("$x.absent == i1", "!d.box<i8>", None),
        ("$x is space(3)", "memref<f32>", Some(false)),
        ("$more is float", "i8, f32, i8", Some(false)),
        ("$more is length(2)", "i8, f32, i8", Some(true)),
        ("$more == $x", "!o.t<a>, !o.t<b>", None),
        ("element($x) == f32", "complex<f32>", Some(true)),
        ("element_or_self($x) == f32", "complex<f32>", Some(false)),
        ("shape($x) == shape($more[0])", "tensor<?xi8>, tensor<4xi8>", Some(false)),
        ("compatible(shape($x), [3, 5])", "tensor<?x4xi8>", Some(false)),
        ("shape($x)[-1] * 2 - 1 == 7", "tensor<?x4xi8>", Some(true)),
        ("shape($x)[0] > 0", "tensor<?x4xi8>", None),
        ("shape($x)[2] > 0", "tensor<?x4xi8>", None),
        ("without(shape($x), [0, 2]) == [3]", "tensor<2x3x4xi8>", Some(true)),
        (
            "concat(drop(shape($x), 2), take(shape($x), 1)) == [4, 2]",
            "tensor<2x3x4xi8>",
            Some(true),
        ),
        ("dynamic_count($x) == length($more)", "memref<?x?xi8>, index", Some(false)),
        ("1 / (rank($x) - 1) == 0", "vector<2xi8>", None),
        ("same_shape(operands)", "tensor<?x2xi8>, tensor<3x?xf32>, tensor<4x2xi8>", Some(false)),
        ("same_shape(operands)", "vector<[2]xi8>, vector<2xi8>", Some(false)),
        ("same_type(operands)", "tensor<?xi8>, tensor<4xi8>", Some(true)),
        ("elementwise($more, $x)", "i8, vector<2xi8>", Some(false)),
        ("elementwise($more, $x)", "vector<2xi8>, i1, vector<2xi8>", Some(true)),
        ("broadcastable($more, $x)", "tensor<2x3xi8>, tensor<2x1xi8>, tensor<3xi8>", Some(true)),
        ("broadcastable($more, $x)", "tensor<2x3xi8>, tensor<2x2xi8>, tensor<3xi8>", Some(false)),
    ] {
        assert_eq!(truth(condition, operands, ""), expected, "{condition} of {operands}");
    }
}

#[test]
fn conditions_on_attributes_are_true_false_or_unknown() {
    for (condition, attribute, expected) in [
        ("$n is 1..4", "", None),
        ("has($n)", "", Some(false)),
        ("has($n) implies $n is power_of_two", "n = 6", Some(false)),
        ("$n is -2..2 and $n != 0", "n = -2", Some(true)),
        ("$n is permutation", "n = array<i64: 2, 0, 1>", Some(true)),
        ("$n is each(0..) & ascending", "n = [1, 1]", Some(false)),
        ("sum($n) == product($n)", "n = dense<2> : tensor<2xi8>", Some(true)),
        ("$n is elements & element(i8) & shape([2])", "n = dense<2> : tensor<2xi8>", Some(true)),
        ("type($n) == $x", "n = 1 : i16", Some(false)),
        ("inputs($n) == [$x]", "n = (i8) -> ()", Some(true)),
        ("dimensions($n) + symbols($n) == 3", "n = affine_map<(i, j)[k] -> (i)>", Some(true)),
        ("$n is case(left, \"far right\")", "n = \"far right\"", Some(true)),
        ("$e is case(a)", "", Some(false)),
        ("$n is 2..", "n = array<i64: 1, 2>", Some(false)),
        ("$n is not 0", "n = [1, 0]", Some(false)),
        ("current", "", Some(true)),
        (&format!("{}$n == 1", "$n == 0 or ".repeat(100)), "n = 1", Some(true)),
    ] {
        assert_eq!(truth(condition, "i8", attribute), expected, "{condition} of {attribute}");
    }
}

#[test]
fn an_array_that_aliases_double_at_each_level_is_not_walked_to_its_end() {
    let levels = String::from_iter((0..60).map(|n| format!("#v{} = [#v{n}, #v{n}]\n", n + 1)));
    let text = format!("#v0 = [1]\n{levels}\"d.f\"() {{n = #v60}} : () -> ()");
    let grammar = "ops 2; dialect d; op f { attributes n: any; require $n + 1 > 0; }";
    let dialects = Dialects::upstream().with_grammar("d.ops", grammar).unwrap();
    let loaded = mlirkit::load(text, &mlirkit::LoadOptions::new().dialects(dialects));
    assert_eq!(loaded.diagnostics(), []);
}

#[test]
fn a_later_declaration_adds_to_the_requirements_or_drops_them() {
    let base = "dialect d; op f { operands x; require $x is float; syntax $x `:` type($x); }";
    for (later, expected) in [
        ("op f { require $x is width(8); }", "`x` to be a float"),
        ("op f { require nothing; }", "exact"),
        ("op f { require nothing; require $x is i1 else \"is for flags\"; }", "`d.f` is for flags"),
        ("op f { operands y; syntax $y `:` type($y); }", "exact"),
    ] {
        assert_verdicts(&format!("{base} {later}"), &[("d.f %a : i8", expected)]);
    }
}

#[test]
fn an_operand_of_unknown_type_is_not_guessed() {
    let text = "%x = other.make\n%y = d.f %x, %a";
    let grammar =
        "dialect d; op f { operands x, y; results r; traits inferred_types; syntax $x `,` $y;";
    assert_verdicts(
        &format!("{grammar} require $x is float; require same(values); }}"),
        &[(text, "opaque")],
    );
    assert_verdicts(
        &format!("{grammar} require $x, $y is float; }}"),
        &[(text, "`y` to be a float")],
    );
}

#[test]
fn an_operation_that_is_kept_as_written_has_its_types_checked() {
    let grammar = "dialect d; op f { operands x, y?; require $x is float; require has($y);
        syntax $x `<` tokens `>` `:` type($x); }";
    let valid = "%x = \"t.make\"() : () -> f32\nd.f %x <so> : f32";
    assert_verdicts(grammar, &[("d.f %a <so> : i8", "`x` to be a float"), (valid, "opaque")]);
}

#[test]
fn a_faulty_requirement_is_refused_with_its_cause() {
    let deep = format!("require $x is {}i8", "not ".repeat(100));
    let long = format!("require 1{} == 2", " + 1".repeat(100_000));
    for (statement, complaint) in [
        ("require $y is float", "has no field `y`"),
        ("require $x is flaot", "expected a constraint, found `flaot`"),
        ("require $x is !d.absent", "has no type `absent`"),
        ("require rank($x)", "this is a value, not a condition"),
        ("require rank($x, $x) == 1", "this takes 1 arguments, not 2"),
        ("require 0 <= rank($x) < 2", "comparisons cannot be chained"),
        ("require $x is Loop", "nested more than"),
        (&deep, "nested more than"),
        (&long, "nested more than"),
    ] {
        let grammar = format!(
            "ops 2; dialect d; constraint Loop = Loop; op f {{ operands x; {statement}; }}"
        );
        let error = Dialects::upstream().with_grammar("d.ops", grammar).unwrap_err();
        assert!(error.to_string().contains(complaint), "{error}");
    }
}
