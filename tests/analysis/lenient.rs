//! The grammars of the frameworks never cause an error, and give way to a user's own.

use mlirkit::{Analysis, Code, Dialects, LoadOptions, PrintOptions, Severity};

use super::{analyse, errors};

const ADD: &str = "%a = stablehlo.iota dim = 0 : tensor<2xf32>
%b = stablehlo.add %a %a : tensor<2xf32>\n";

fn findings(text: &str, grammar: &str) -> Vec<(Code, Severity)> {
    let dialects = Dialects::upstream().with_grammar("own", grammar).unwrap();
    let analysis = Analysis::new(text, &LoadOptions::new().dialects(dialects));
    analysis.diagnostics().iter().map(|it| (it.code(), it.severity())).collect()
}

#[test]
fn only_the_misfit_is_opaque() {
    let loaded = mlirkit::load(ADD, &LoadOptions::new());
    let refusal = loaded.print(&PrintOptions::new().generic(true)).unwrap_err();
    assert_eq!(&ADD[refusal.diagnostic().span().range()], "stablehlo.add");
    assert!(loaded.print(&PrintOptions::new()).unwrap().contains("stablehlo.add %a %a"));
}

#[test]
fn a_warning_about_another_dialect_makes_no_misfit() {
    let text = "%a = stablehlo.iota dim = 0 : tensor<2x!quant.new>";
    let loaded = mlirkit::load(text, &LoadOptions::new());
    assert_eq!(
        Vec::from_iter(loaded.diagnostics().iter().map(|it| it.code())),
        [Code::UnknownName]
    );
    assert!(loaded.print(&PrintOptions::new().generic(true)).is_ok());
}

#[test]
fn more_misfits_than_are_shown_cause_no_error() {
    let misfits = (0..300).map(|it| format!("%x{it} = stablehlo.add %a %a : tensor<2xf32>\n"));
    assert_eq!(errors(&(ADD.to_owned() + &String::from_iter(misfits))), []);
}

#[test]
fn two_spellings_of_bounds_are_one_type() {
    let text = "func.func @f(%a: tensor<?xf32, #stablehlo.bounds<3>>) {
      %b = stablehlo.abs %a : tensor<?xf32, #stablehlo.type_extensions<bounds = [3]>>
      return
    }";
    assert_eq!(analyse(text).diagnostics(), []);
}

#[test]
fn a_clause_after_the_region_of_an_opaque_operation_is_no_operation() {
    let text = "tt.func @f() {
  ttg.warp_specialize()
  default {
    ttg.warp_yield
  }
  partition0() num_warps(4) {
    ttg.warp_return
  } : () -> ()
  tt.return
}";
    assert_eq!(analyse(text).diagnostics(), []);
}

#[test]
fn a_users_grammar_replaces_the_built_in_one() {
    let own =
        "ops 1; dialect stablehlo; op add { operands a, b; syntax $a `,` $b `:` type(operands); }";
    let expected =
        [(Code::UnknownName, Severity::Warning), (Code::UnexpectedToken, Severity::Error)];
    assert_eq!(findings(ADD, own), expected);
}

#[test]
fn a_lenient_grammar_amends_the_built_in_one() {
    let own = "ops 1; dialect stablehlo lenient;
        op add { syntax $lhs $rhs `:` type($written); }";
    assert_eq!(findings(ADD, own), []);
    let text = ADD.replace("dim =", "dim");
    assert_eq!(findings(&text, own), [(Code::DialectMismatch, Severity::Warning)]);
}
