//! What each pass of the reducer achieves. `command` has the tests of running a command.

#[cfg(all(feature = "cli", unix))]
mod command;

use mlirkit::LoadOptions;
use mlirkit::ir::Module;

use crate::fuzzed::programs::GENERATORS;

/// Reduces a text while it has all these parts. Each candidate of a valid text must be valid.
fn keeping(parts: &[&str], text: &str) -> String {
    let is_valid = |text: &str| mlirkit::load(text, &LoadOptions::new()).diagnostics().is_empty();
    let was_valid = is_valid(text);
    mlirkit::reduce(text, &LoadOptions::new(), &|candidate: &str| {
        assert!(!was_valid || is_valid(candidate), "{candidate}");
        parts.iter().all(|part| candidate.contains(part))
    })
}

#[test]
fn chunks_symbols_aliases_comments_and_locations_go() {
    let text = r#"
        func.func private @other()
        // -----
        #unused = affine_map<(d0) -> (d0)>
        #place = loc("a.py":1:2)
        func.func private @helper() -> i32
        // The culprit.
        func.func @main(%x: i32, %y: f32) -> (i32, f32) attributes {tag = [1, 2]} {
          %a = call @helper() : () -> i32 loc(#place)
          %b = arith.divsi %a, %x {note = "long text"} : i32
          %c = arith.addi %b, %b : i32
          return %c, %y : i32, f32
        }
        // -----
        func.func private @last()"#;
    insta::assert_snapshot!(keeping(&["divsi"], text), @r#"
    func.func @main(%arg0: i32, %arg1: i32) {
      %0 = arith.divsi %arg0, %arg1 : i32
      return
    }
    "#);
}

#[test]
fn a_region_is_lifted_out_of_its_loops() {
    let text = "
        func.func @f(%n: index, %m: memref<64x64xf32>, %zero: f32) -> f32 {
          %sum = scf.for %i = %n to %n step %n iter_args(%a = %zero) -> f32 {
            %inner = scf.for %j = %n to %n step %n iter_args(%b = %a) -> f32 {
              %x = memref.load %m[%i, %j] : memref<64x64xf32>
              %y = arith.addf %b, %x : f32
              scf.yield %y : f32
            }
            scf.yield %inner : f32
          }
          return %sum : f32
        }";
    insta::assert_snapshot!(keeping(&["memref.load"], text), @r#"
    func.func @f(%arg0: index, %arg1: index, %arg2: memref<1x1xf32>) {
      %0 = memref.load %arg2[%arg0, %arg1] : memref<1x1xf32>
      return
    }
    "#);
    insta::assert_snapshot!(keeping(&["scf.for"], text), @r#"
    func.func @f(%arg0: index) {
      scf.for %arg1 = %arg0 to %arg0 step %arg0 {
      }
      return
    }
    "#);
}

#[test]
fn blocks_and_their_arguments_go() {
    let text = "
        func.func @f(%c: i1, %x: i32) -> i32 {
          cf.cond_br %c, ^left(%x : i32), ^right
        ^left(%l: i32):
          %square = arith.muli %l, %l : i32
          cf.cond_br %c, ^left(%square : i32), ^join(%square, %x : i32, i32)
        ^right:
          cf.br ^join(%x, %x : i32, i32)
        ^join(%a: i32, %b: i32):
          return %a : i32
        }";
    insta::assert_snapshot!(keeping(&["arith.muli"], text), @r#"
    func.func @f(%arg0: i32) {
      %0 = arith.muli %arg0, %arg0 : i32
      return
    }
    "#);
}

#[test]
fn a_call_and_its_callee_lose_their_arguments_together() {
    let text = "
        llvm.func @callee(%a: i32, %b: i64) -> i32 { llvm.return %a : i32 }
        llvm.func @caller(%a: i32, %b: i64) -> i32 {
          %r = llvm.call @callee(%a, %b) : (i32, i64) -> i32
          llvm.return %r : i32
        }";
    insta::assert_snapshot!(keeping(&["llvm.call"], text), @r#"
    llvm.func @callee()
    llvm.call @callee() : () -> ()
    "#);
}

#[test]
fn literals_shrink() {
    let text = r#"%c = arith.constant {note = "a long note"} dense<[[1.5, 2.5], [3.5, 4.5]]> : tensor<2x2xf32>"#;
    insta::assert_snapshot!(keeping(&["dense", "note", "xf32"], text), @r#"%c = arith.constant {note = ""} dense<0.0> : tensor<1x1xf32>"#);
}

#[test]
fn a_dialect_without_a_grammar_gets_arguments_too() {
    let text = "
        hw.module @top(in %a: i8, in %b: i8, out o: i8) {
          %sum = comb.add %a, %b : i8
          %wide = comb.concat %sum, %a : (i8, i8) -> i16
          %bad = comb.divu %wide, %wide : i16
          hw.output %sum : i8
        }";
    let small = mlirkit::reduce(text, &LoadOptions::new(), &|it: &str| {
        let is_defined = |name: &str| {
            it.contains(&format!("in {name}: i16")) || it.contains(&format!("{name} ="))
        };
        let operand =
            it.split_once("comb.divu ").and_then(|it| it.1.split_once(',')).map(|it| it.0);
        operand.is_some_and(is_defined) && it.contains("hw.module @top(") && it.contains(" : i16")
    });
    assert!(
        small.contains("@top(in %arg1: i16)") && small.matches("comb.").count() == 1,
        "{small}"
    );
}

#[test]
fn text_that_is_no_mlir_shrinks_by_lines_and_words() {
    let text = "func.func @f( {{{\n  \"unclosed\n  §§ alpha ) ] beta gamma\n%x = = =\n";
    assert_eq!(keeping(&["§", "beta"], text).split_whitespace().collect::<String>(), "§beta");
}

#[test]
fn generated_programs_end_small_and_alike_on_any_number_of_threads() {
    let pools =
        [1, 3].map(|count| rayon::ThreadPoolBuilder::new().num_threads(count).build().unwrap());
    for generator in &*GENERATORS {
        let text = generator.generate_seeded(2);
        let module = Module::parse(&text).unwrap();
        let wanted = module
            .root()
            .descendants()
            .filter(|it| {
                it.results().len() > 0
                    && it.whole_span().is_some()
                    && !it.name().starts_with("func.")
            })
            .last()
            .unwrap()
            .name();
        let [small, other] =
            pools.each_ref().map(|pool| pool.install(|| keeping(&[wanted], &text)));
        assert_eq!(small, other);
        assert!(Module::parse(&small).unwrap().root().descendants().count() <= 7, "{small}");
    }
}
