//! Text that keeps its meaning only if it is treated otherwise than `mlir-opt` treats it.

use mlirkit::ir::Module;
use mlirkit::{LoadOptions, PrintOptions, roundtrip};

use super::refusal;

/// The generic form of a text whose round trip holds.
#[track_caller]
fn generic(text: &str) -> String {
    let loaded = mlirkit::load(text, &LoadOptions::new());
    assert_eq!(roundtrip::check_meaning(&loaded).unwrap().by_meaning, 1);
    loaded.print(&PrintOptions::new().generic(true)).unwrap()
}

#[test]
fn a_new_alias_takes_no_name_that_an_unknown_attribute_mentions() {
    let printed =
        generic(r#""t.op"() {a = #t.layout<#map>, b = affine_map<(i) -> (i + 1)>} : () -> ()"#);
    assert!(printed.contains("{a = #t.layout<#map>, b = #map1}"), "{printed}");
}

#[test]
fn bits_beyond_the_width_of_an_element_mean_nothing() {
    for (bytes, element, expected) in [
        ("0F5F", "i4", "[-1, -1]"),
        ("71F20102", "complex<ui4>", "[(1,2), (1,2)]"),
        ("01000000000000000000000000000000F0", "i130", "1"),
    ] {
        let printed = generic(&format!(
            r#""t.op"() {{a = dense<"0x{bytes}"> : tensor<2x{element}>}} : () -> ()"#
        ));
        assert!(printed.contains(&format!("a = dense<{expected}>")), "{printed}");
    }
}

#[test]
fn the_id_of_a_specialization_constant_keeps_its_type() {
    for (written, expected) in [("5", "5 : i64"), ("5 : i32", "5 : i32")] {
        let printed = generic(&format!(
            "spirv.module Logical GLSL450 {{ spirv.SpecConstant @c spec_id({written}) = true }}"
        ));
        assert!(printed.contains(&format!("{{spec_id = {expected}}}")), "{printed}");
    }
}

#[test]
fn an_llvm_function_whose_generic_form_could_not_be_read_is_refused() {
    for (text, problem) in [
        ("llvm.func @f(!llvm.void)", "cannot take `!llvm.void` or a function"),
        ("llvm.func @f() -> !llvm.label", "cannot return a function, metadata or a label"),
    ] {
        assert_eq!(refusal(Module::parse(text)), format!("1:1: error: `llvm.func` {problem}"));
    }
}
