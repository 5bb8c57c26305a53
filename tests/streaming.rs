//! A big text is handled a piece at a time, and must give what its whole tree gives.

use mlirkit::{Code, FormatOptions, LoadOptions, PrintOptions};

use crate::fuzzed::stream::{check_analysis, check_formatting};
use crate::support::{files, read};

/// Enough functions for five pieces.
const COUNT: usize = 2_000;

/// Each function calls one that is far away, and reads the global.
fn members() -> String {
    let function = |number: usize| {
        let (far, row) = ((number + COUNT / 2) % COUNT, ["%i", "%j"][number % 2]);
        format!(
            "func.func @f{number}(%i: index, %j: index) -> !row {{
  %table = memref.get_global @table : memref<4x4xi8> loc(#later)
  %cell = affine.load %table[%i, {row}] {{demo.map = #map}} : memref<4x4xi8>
  scf.for %k = %i to %j step %i {{
      \"demo.use\"(%cell,%k) : (i8, index) -> ()
  }}

  %row = call @f{far}(%j, {row}) : (index, index) -> !row
  return %row : !row
}}
"
        )
    };
    String::from_iter((0..COUNT).map(function)) + "memref.global @table : memref<4x4xi8>\n"
}

fn with_aliases(operations: &str) -> String {
    let before = "#map = affine_map<(d0) -> (d0)>\n!row = tensor<4xi8>";
    format!("{before}\n{operations}#later = loc(\"a.py\":1:2)\n")
}

fn in_module(members: &str) -> String {
    with_aliases(&format!("module @m attributes {{demo.flag}} {{\n{members}}} loc(#later)\n"))
}

fn codes(text: &str) -> Vec<Code> {
    check_analysis(text, &LoadOptions::new());
    mlirkit::check(text, &LoadOptions::new()).diagnostics().iter().map(|it| it.code()).collect()
}

#[test]
fn a_module_may_be_written_implied_or_generic() {
    let generic = format!("\"builtin.module\"() ({{\n{}}}) : () -> ()\n", members());
    for text in [in_module(&members()), with_aliases(&members()), with_aliases(&generic)] {
        assert_eq!(codes(&text), []);
        check_formatting(&text, &FormatOptions::new());
    }
}

#[test]
fn errors_between_pieces_are_found() {
    let text = in_module(&members());
    for (old, new, code) in [
        ("func.func @f1999(", "func.func @f0(", Code::InvalidSymbol),
        ("@f1900(%j", "@missing(%j", Code::InvalidSymbol),
        (
            "global @table : memref<4x4xi8>\n}",
            "global @table : memref<4x4xi16>\n}",
            Code::TypeMismatch,
        ),
        ("@f1800(%j, %i) : (index, index)", "@f1800(%j) : (index)", Code::TypeMismatch),
        ("#later = ", "#other = ", Code::UndefinedName),
        ("#later = ", "#map = 1\n#later = ", Code::Redefinition),
    ] {
        let broken = text.replacen(old, new, 1);
        assert!(codes(&broken).contains(&code), "{new}");
        check_formatting(&broken, &FormatOptions::new());
    }
}

#[test]
fn one_huge_function_is_formatted_in_pieces() {
    let line =
        |number| format!("%v{number} = demo.op  %a,%b {{size = {number}}} : i8\r\n\r\n// note\r\n");
    let body = String::from_iter((0..12_000).map(line));
    let text = format!("func.func @f(\n%a: i8) {{\ndemo.loop {{\n{body}}} -> i8\nreturn\n}}");
    check_formatting(&text, &FormatOptions::new().width(30).indent(3));

    let repeated = text.replace("%v11999 =", "%v0 =");
    let formatted = mlirkit::format_text(&repeated, &FormatOptions::new());
    assert_eq!(formatted.syntax_diagnostics()[0].code(), Code::Redefinition);
    assert!(formatted.text() == repeated);
}

/// Every operation that the fixtures print is also read and printed as a repeat.
#[test]
fn repeats_mean_what_the_first_did() {
    let (options, local) = (LoadOptions::new(), PrintOptions::new().local_scope(true));
    let loaded =
        files("snapshots/print", "mlir").into_iter().map(|it| mlirkit::load(read(it), &options));
    let modules = loaded.flat_map(|it| it.into_modules()).filter_map(|it| it.print(&local).ok());
    let is_local = |it: &String| {
        !["{-#", "distinct", "struct<\"", "module @"].iter().any(|mark| it.contains(mark))
    };
    let all = String::from_iter(modules.filter(is_local).filter(|it| it.starts_with("module")));
    let text = all.repeat(1_000_000 / all.len() + 1);
    assert_eq!(codes(&text).iter().find(|&&it| it != Code::UnknownName), None);
}

#[test]
fn long_operations_differ_by_any_one_type() {
    let operation = |number: usize| {
        let types =
            Vec::from_iter((0..70).map(|at| if at == number { "i1" } else { "i8" })).join(", ");
        format!("  %{number}:70 = \"demo.many\"() : () -> ({types})\n")
    };
    let text = format!("module {{\n{}}}\n", String::from_iter((0..70).map(operation)));
    let printed = mlirkit::ir::Module::parse(&text).unwrap().print(&PrintOptions::new()).unwrap();
    assert_eq!(printed, text);
}

#[cfg(feature = "cli")]
#[test]
fn the_number_of_threads_changes_no_output() {
    let project = crate::support::Project::new(&[("big.mlir", in_module(&members()))]);
    for job in ["fmt --diff", "print", "print --generic", "outline", "check"] {
        let [one, many] =
            [1, 5].map(|count| project.run(&format!("{job} --threads {count} big.mlir")));
        assert!((one.status, &one.out, &one.err) == (many.status, &many.out, &many.err), "{job}");
        assert!(one.out.len() + one.err.len() > 20, "{job}");
    }
}

#[cfg(all(feature = "cli", target_os = "linux"))]
#[test]
#[ignore = "needs strace"]
fn the_flag_and_the_setting_bound_the_threads() {
    let big = in_module(&members());
    let project = crate::support::Project::new(&[("a.mlir", &big), ("b.mlir", &big)]);
    let threads_started = |arguments: &str| {
        let mut traced = std::process::Command::new("strace");
        traced.args(["-f", "-e", "trace=clone,clone3", env!("CARGO_BIN_EXE_mlirkit")]);
        traced.args(arguments.split(' ')).current_dir(project.path(""));
        let done = crate::support::run(traced.env("RAYON_NUM_THREADS", "8"), "");
        done.err.matches("CLONE_THREAD").count()
    };
    assert_eq!(threads_started("check a.mlir b.mlir"), 8);
    assert_eq!(threads_started("check --threads 1 a.mlir b.mlir"), 0);
    project.write("mlirkit.toml", "threads = 3");
    assert_eq!(threads_started("print a.mlir"), 2);
    assert_eq!(threads_started("--threads 2 fmt --check a.mlir b.mlir"), 1);
}

#[test]
fn an_operation_may_go_on_past_a_cut() {
    // The `return` takes `%v`, wherever the text is cut.
    let line = |number| format!("  %v{number} = arith.constant 1 : i8\n");
    let filler = format!("  return{}\n", " ".repeat(40_000));
    let body = String::from_iter((0..9_000).map(line));
    let text = format!("func.func @f() {{\n  demo.first\n{filler}{body}}}\n");
    assert_eq!(mlirkit::outline(&text, &LoadOptions::new(), |_| ()), None);
}

#[test]
fn a_wrapped_operation_stays_generic_after_its_custom_form() {
    let text = "spirv.module Logical GLSL450 {
  spirv.func @f() \"None\" {
    %one = spirv.Constant 1 : i32
    %sum = spirv.IAdd %one, %one : i32
    %wrapped = spirv.SpecConstantOperation wraps \"spirv.IAdd\"(%one, %one) : (i32, i32) -> i32
    spirv.Return
  }
}";
    let printed = mlirkit::ir::Module::parse(text).unwrap().print(&PrintOptions::new()).unwrap();
    assert!(
        printed.contains("= spirv.IAdd %") && printed.contains("wraps \"spirv.IAdd\"(%"),
        "{printed}"
    );
}
