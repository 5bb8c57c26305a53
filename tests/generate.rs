//! Programs from grammars. `differential` holds them to mlir-opt, and `properties` to the round trip.

use std::collections::BTreeSet;

use arbitrary::Unstructured;
use mlirkit::ir::Module;
use mlirkit::roundtrip::{Obstacle, ProgramGenerator, Selection};
use mlirkit::{Dialects, LoadOptions};

/// An own dialect with a function, a call, a type, a region and rules about shapes.
const SHOP: &str = r#"ops 2;
dialect shop;
enum Size: i32 { small, large }
type cup { parameters ounces: i64; require $ounces is 8..16; syntax `<` $ounces `>`; }
op func {
  attributes sym_name: symbol, function_type: type, sym_visibility?: string,
      arg_attrs?: array<dictionary>, res_attrs?: array<dictionary>;
  regions body;
  arguments $body inputs*;
  traits function, isolated;
  syntax Function();
}
op return { operands values*; traits terminator; parent shop.func; }
op call { operands values*; results made*; attributes callee: flat_reference; }
op brew { results made: !shop.cup; attributes size: Size; }
op weigh { operands cup: !shop.cup; results grams: "f32"; }
op tray { operands first, second; results both; same $first, $second; require $first is float;
  require $both is tensor & static & rank(1); require element($both) == $first; require shape($both) == [2]; }
op flip { operands input; results output; attributes order: dense<i64>;
  require $input, $output is tensor & ranked; require $order is permutation;
  require length($order) == rank($input); require shape($output) == shape($input)[$order]; }
op twice { results made*; regions body: block; ends_with shop.done; yields $made; }
op done { operands values*; traits terminator; parent shop.twice; }
op secret { operands cup: !shop.cup; require unknown; }
op never { operands x; require $x is integer; require $x is float; }
"#;

fn upstream(selection: Selection) -> ProgramGenerator {
    ProgramGenerator::new(&Dialects::upstream(), &selection).unwrap()
}

fn shop() -> Dialects {
    Dialects::upstream().with_grammar("shop.ops", SHOP).unwrap()
}

/// The names of the operations in some programs, each of which must be valid.
fn names_in(generator: &ProgramGenerator, dialects: Dialects, count: u64) -> BTreeSet<String> {
    let options = LoadOptions::new().dialects(dialects);
    let programs = (0..count).map(|seed| generator.generate_seeded(seed));
    let modules = Vec::from_iter(programs.map(|it| Module::parse_with(it, &options).unwrap()));
    let all = modules.iter().flat_map(|it| it.root().descendants().skip(1));
    all.map(|it| it.name().to_owned()).collect()
}

fn joined(names: BTreeSet<String>) -> String {
    Vec::from_iter(names).join(" ")
}

#[test]
fn a_users_dialect_needs_only_its_grammar() {
    let generator = ProgramGenerator::new(&shop(), &Selection::dialects(["shop"])).unwrap();
    assert_eq!(
        joined(names_in(&generator, shop(), 10)).replace("shop.", ""),
        "brew call done flip func return tray twice weigh"
    );
    assert_eq!(
        Vec::from_iter(generator.left_out()),
        [("shop.never", Obstacle::Unsolved), ("shop.secret", Obstacle::Unchecked)]
    );
}

#[test]
fn a_grammar_that_needs_itself_ends_the_search() {
    let grammar = "ops 2; dialect deep;
        attribute tree { parameters children: array<#deep.tree>; syntax `<` $children `>`; }
        type knot { parameters left: !deep.knot, right: !deep.knot; syntax `<` $left `,` $right `>`; }
        op plant { attributes tree: #deep.tree; }
        op tie { results knot: !deep.knot; }
        op loop { regions body: block; ends_with deep.next; }
        op next { regions body: block; ends_with deep.next; traits terminator; }";
    let dialects = Dialects::upstream().with_grammar("deep.ops", grammar).unwrap();
    let generator = ProgramGenerator::new(&dialects, &Selection::dialects(["deep"])).unwrap();
    assert_eq!(
        Vec::from_iter(generator.left_out().map(|it| it.0)),
        ["deep.loop", "deep.next", "deep.tie"]
    );
    assert!(names_in(&generator, dialects, 2).contains("deep.plant"));
}

#[test]
fn narrow_constraints_are_met() {
    let grammar = "ops 2; dialect odd;
        op shared { operands x; require $x is memref & space(3); }
        op encoded { operands x; require $x is tensor & ranked; require has(encoding($x)); }
        op twelve { results x; require $x is signless & width(12); }
        op key { attributes key: string; require length($key) == 16; }";
    let dialects = Dialects::upstream().with_grammar("odd.ops", grammar).unwrap();
    let generator = ProgramGenerator::new(&dialects, &Selection::dialects(["odd"])).unwrap();
    assert_eq!(Vec::from_iter(generator.left_out()), []);
}

#[test]
fn an_unchecked_operation_is_made_on_request() {
    let all = Selection::dialects(["shop"]);
    for selection in [all.clone().unchecked(true), all.operations(["shop.secret"])] {
        let generator = ProgramGenerator::new(&shop(), &selection).unwrap();
        assert!(names_in(&generator, shop(), 3).contains("shop.secret"));
    }
}

#[test]
fn programs_have_every_operation_that_is_not_named_as_left_out() {
    let wanted = ["func", "arith", "scf", "cf", "tensor"];
    let generator = upstream(Selection::dialects(wanted));
    let (dialects, made) = (Dialects::upstream(), names_in(&generator, Dialects::upstream(), 60));
    let all = dialects.operations().map(|(name, _)| name);
    let all = all.filter(|name| wanted.contains(&name.split('.').next().unwrap()));
    let missing = BTreeSet::from_iter(all.filter(|&name| !made.contains(name)));
    assert_eq!(missing, generator.left_out().map(|it| it.0).collect());
    assert!(made.len() > 85, "{made:?}");
}

#[test]
fn operations_and_exclusions_narrow_it() {
    let names = |selection| joined(names_in(&upstream(selection), Dialects::upstream(), 5));
    let none = Selection::default;
    assert_eq!(
        names(none().operations(["arith.max*i", "scf.if"])),
        "arith.maxsi arith.maxui func.func func.return scf.if scf.yield"
    );
    // The implied body of `linalg.add` on floats would need it.
    let add = names(none().operations(["linalg.add"]).exclude(["arith.addf"]));
    assert!(add.contains("arith.addi") && !add.contains("arith.addf"), "{add}");
}

#[test]
fn a_selection_that_gives_nothing_says_why() {
    let error = |selection| {
        ProgramGenerator::new(&Dialects::upstream(), &selection).unwrap_err().to_string()
    };
    let arith = || Selection::dialects(["arith"]);
    assert_eq!(
        error(Selection::dialects(["arth"])),
        "no grammar describes the dialect `arth`; did you mean `arith`?"
    );
    assert_eq!(
        error(arith().exclude(["arith.ceildivs"])),
        "no operation is called `arith.ceildivs`; did you mean `arith.ceildivsi`?"
    );
    assert_eq!(error(arith().exclude(["arith.*"])), "none of the selected operations can be made");
    assert!(error(arith().exclude(["func.return"])).starts_with("no function is left"));
    assert!(error(Selection::dialects(["spirv"])).contains("is unchecked"));
}

#[test]
fn nearly_every_result_is_used() {
    let generator = upstream(Selection::dialects(["func", "arith", "scf", "cf"])).size(600);
    let module = Module::parse(generator.generate_seeded(1)).unwrap();
    let results = Vec::from_iter(module.root().descendants().flat_map(|it| it.results()));
    let unused = results.iter().filter(|it| it.uses().next().is_none()).count();
    assert!(results.len() > 250 && unused * 20 < results.len(), "{unused} of {}", results.len());
    assert!((600..700).contains(&module.root().descendants().count()));
}

#[test]
fn the_seed_alone_selects_the_program() {
    let program =
        |dialects: [&str; 2], seed| upstream(Selection::dialects(dialects)).generate_seeded(seed);
    assert_eq!(program(["arith", "scf"], 3), program(["scf", "arith"], 3));
    assert_ne!(program(["arith", "scf"], 3), program(["arith", "scf"], 4));
}

#[test]
fn a_fuzzers_bytes_of_any_length_give_a_valid_program() {
    let generator = upstream(Selection::dialects(["func", "arith", "scf", "cf"]));
    let bytes = Vec::from_iter((0..=255u8).map(|it| it.wrapping_mul(37)));
    let size = |length: usize| {
        let program = generator.generate(&mut Unstructured::new(&bytes[..length]));
        Module::parse(program).unwrap().root().descendants().count()
    };
    let sizes = Vec::from_iter((0..bytes.len()).step_by(7).map(size));
    assert!(sizes[0] == 1 && sizes[sizes.len() - 1] >= 40, "{sizes:?}");
}

#[test]
fn the_dialects_of_frameworks_have_recipes() {
    for dialect in ["stablehlo", "tosa"] {
        let names = names_in(&upstream(Selection::dialects([dialect])), Dialects::upstream(), 10);
        assert!(names.len() > 35 && names.contains(&format!("{dialect}.transpose")), "{names:?}");
    }
}

#[test]
#[cfg(feature = "cli")]
fn the_command_takes_the_grammars_of_the_settings_and_names_what_it_leaves_out() {
    let settings = "dialects = [\"shop.ops\"]\n";
    let project = crate::support::Project::new(&[("mlirkit.toml", settings), ("shop.ops", SHOP)]);
    let done = project.run("generate --seed 1 --dialects shop");
    assert!(done.status == Some(0) && done.out.contains("shop.func @f1"), "{done:?}");
    assert_eq!(
        done.err,
        "note: cannot make 1 operation whose C++ has rules that the grammar lacks (--unchecked tries anyway): shop.secret\n\
         note: cannot make 1 operation for which no valid form was found: shop.never\n"
    );
    assert_eq!(project.run("generate --seed 1 --dialects shop --quiet").err, "");
    let unknown = project.run("generate --seed 1 --dialects shop --isolated");
    assert!(unknown.status == Some(2) && unknown.err.contains("dialect `shop`"), "{unknown:?}");
}
