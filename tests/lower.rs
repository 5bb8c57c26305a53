//! `func` to `llvm`. The comparison with mlir-opt is in `differential.rs`.

use mlirkit::ir::Module;
use mlirkit::{Code, PrintOptions};

#[cfg(feature = "cli")]
use crate::support;

fn lowered(text: &str) -> String {
    Module::parse(text).unwrap().lower().unwrap().print(&PrintOptions::new()).unwrap()
}

#[test]
fn what_cannot_be_lowered_is_an_error_at_its_place() {
    for (function, code, problem) in [
        (
            "@f() attributes {llvm.linkage = \"weak\"}",
            Code::InvalidFunction,
            "that is not a linkage",
        ),
        (
            "@f() attributes {llvm.linkage = #llvm.linkage<weak>}",
            Code::InvalidFunction,
            "not `weak`",
        ),
        (
            "@f() attributes {llvm.linkage = #llvm.linkage<common>} { return }",
            Code::InvalidFunction,
            "`common`",
        ),
        ("@f(memref<4xf32>)", Code::Unsupported, "the type `memref<4xf32>`"),
        ("@f(!llvm.struct<\"named\", (index)>)", Code::Unsupported, "which is not lowered"),
        ("@f() -> tensor<f32>", Code::Unsupported, "the type `tensor<f32>`"),
        ("@f(vector<[2]x2xf32>)", Code::Unsupported, "the type `vector<[2]x2xf32>`"),
        (
            "@f() attributes {func.varargs = true, llvm.emit_c_interface}",
            Code::Unsupported,
            "variadic",
        ),
        ("@g() attributes {llvm.emit_c_interface}", Code::InvalidSymbol, "`_mlir_ciface_g`"),
        ("@f() attributes {alignment = \"wide\"}", Code::InvalidOperation, "`alignment`"),
    ] {
        let text = format!("func.func private @_mlir_ciface_g()\nfunc.func private {function}");
        let error = Module::parse(text).unwrap().lower().unwrap_err();
        let message = error.to_string();
        assert!(message.starts_with("2:1: error: ") && message.contains(problem), "{message}");
        assert!(error.diagnostics().iter().any(|it| it.code() == code), "{message}");
    }
}

#[test]
fn operations_without_a_grammar_keep_their_values() {
    let text = lowered(
        "func.func @f(%n: index) -> index {
           %m = my.twice %n : index
           %r = call @f(%m) : (index) -> index
           my.show %r
           return %r : index
         }",
    );
    let cast = "builtin.unrealized_conversion_cast";
    assert_eq!(
        text,
        format!(
            "module {{
  llvm.func @f(%v: i64) -> i64 {{
    %n = {cast} %v : i64 to index
    %m = my.twice %n : index
    %v_0 = {cast} %m : index to i64
    %v_1 = llvm.call @f(%v_0) : (i64) -> i64
    %r = {cast} %v_1 : i64 to index
    my.show %r
    llvm.return %v_1 : i64
  }}
}}
"
        )
    );
}

/// mlir-opt makes an invalid call of this.
#[test]
fn a_call_of_a_variadic_function_names_its_type() {
    let text = lowered(
        "func.func private @log(i32) attributes {func.varargs = true}
         func.func @f(%x: i32) { call @log(%x) : (i32) -> ()  return }",
    );
    assert!(text.contains("llvm.call @log(%arg0) vararg(!llvm.func<void (i32, ...)>)"), "{text}");
}

#[cfg(feature = "cli")]
#[test]
fn the_command_gives_all_or_nothing() {
    let good = "func.func private @f(index)\n";
    let lower = |text: &str| support::run(&mut support::mlirkit("lower -"), text);
    assert!(lower(good).out.contains("llvm.func @f(i64)"));
    let done = lower(&format!("{good}// -----\nfunc.func private @g(tensor<i8>)"));
    assert!(
        done.status == Some(1) && done.out.is_empty() && done.err.contains("<stdin>:3:1"),
        "{done:?}"
    );
}

#[test]
fn index_has_the_width_that_the_data_layout_gives() {
    for (entries, width) in [
        ("index = 0x20", 32),
        ("i8 = dense<[8, 8]> : vector<2xi64>, #dlti.dl_entry<!size, 16 : i32>", 16),
        ("#entry", 24),
        ("\"my.note\" = \"index = 8\", \"my.map\" = #dlti.map<index = 8>", 64),
    ] {
        let text = lowered(&format!(
            "!size = index  #entry = #dlti.dl_entry<index, 24>
             module attributes {{dlti.dl_spec = #dlti.dl_spec<{entries}>}} {{ func.func private @f(index) }}"
        ));
        assert!(text.contains(&format!("llvm.func @f(i{width})")), "{text}");
    }
}

#[test]
fn opaque_text_that_may_hold_a_func_operation_is_refused() {
    let lowers = |body: &str| {
        let text = format!("func.func private @g()\nfunc.func @f() {{\n  {body}\n  return\n}}");
        mlirkit::ir::Module::parse(text)
            .unwrap()
            .lower()
            .map_err(|error| error.diagnostics()[0].code())
            .map(drop)
    };
    for body in [
        "my.barrier call @g() : () -> ()",
        "my.spawn func.call @g() : () -> ()",
        "my.region {\n    call @g() : () -> ()\n  }",
    ] {
        assert_eq!(lowers(body), Err(mlirkit::Code::NeedsGrammar), "{body}");
    }
    assert_eq!(lowers("my.note \"func.call\" {func.tag = 1, call = @g}"), Ok(()));
}
