//! `extract`. In each input, the lines that start with `-` are to go.

use mlirkit::{Analysis, LoadOptions};

use crate::support::{mlirkit, run};

fn assert_extracts(symbols: &[&str], marked: &str) {
    let lines = || marked.split_inclusive('\n');
    let text = String::from_iter(lines().map(|line| line.strip_prefix('-').unwrap_or(line)));
    let expected = String::from_iter(lines().filter(|line| !line.starts_with('-')));
    for ending in ["\n", "\r\n"] {
        let analysis = Analysis::new(text.replace('\n', ending), &LoadOptions::new());
        assert_eq!(analysis.diagnostics(), []);
        assert_eq!(analysis.extract(symbols).unwrap(), expected.replace('\n', ending));
    }
    assert_eq!(Analysis::new(expected, &LoadOptions::new()).diagnostics(), []);
}

#[test]
fn callees_globals_aliases_and_resources_come_along_with_their_comments() {
    assert_extracts(
        &["@main"],
        r#"// The head of the file.
-
-#unused = 1
!buffer = memref<1xi8>
module @model attributes {t.flag} {
-  // Not called.
-  func.func private @other() // Nor is this.
-  memref.global @spare : !buffer = dense_resource<spare>

  // The weights.
  memref.global @weights : !buffer = dense_resource<blob>
  func.func @helper() {
    %weights = memref.get_global @weights : !buffer loc(#here)
    call @main() : () -> ()
    return
  }
  // CHECK: helper

  func.func @main() {
    call @helper() : () -> () // Recursion.
    return
  }
}
#file = loc("a.py":1:1)
#here = loc("name"(#file))
-#nowhere = loc(unknown)

{-#
  dialect_resources: {
    builtin: {
-      spare: "0x0100000002",
      blob: "0x0100000001"
    }
  }
#-}
"#,
    );
}

#[test]
fn only_the_needed_members_of_a_table_stay() {
    let text = "module @a {\n  func.func private @f()\n-  func.func private @g()\n}\n";
    assert_extracts(&["@user"], &format!("{text}t.func @user() {{\n  t.launch @a::@f\n}}\n"));
    assert_extracts(&["@a::@f"], &format!("{text}-func.func private @f()\n"));
    assert_extracts(
        &["f"],
        "-module @a {\n-  func.func private @f()\n-}\nfunc.func private @f()\n",
    );
}

#[test]
fn without_a_grammar_containers_stay_whole_and_globals_keep_their_initializers() {
    assert_extracts(
        &["@main"],
        "t.executable private @e {
  t.export public @run
  t.export public @other
}
t.global private @g : i8
-t.global private @h : i8
t.initializer {
  t.store @g
}
-t.initializer {
-  t.store @h
-}
t.func @main() {
  t.dispatch @e::@run
  t.load @g
}
",
    );
}

#[test]
fn each_chunk_that_has_a_symbol_gives_a_chunk() {
    let text = "t.func @a()\nt.func @b()\n// -----\nt.func @b()\n\n// -----\nt.func @c()\n";
    let done = run(&mut mlirkit("extract - @a @c"), text);
    assert_eq!(done.out, "t.func @a()\n\n// -----\n\nt.func @c()\n");
}

#[test]
fn a_missing_symbol_or_a_syntax_error_gives_no_output() {
    let done = run(&mut mlirkit("extract - @mian"), "t.func @main()");
    assert_eq!((done.status, &*done.out), (Some(2), ""));
    assert!(done.err.contains("no symbol `@mian`; did you mean `@main`?"), "{done:?}");
    let done = run(&mut mlirkit("extract - @main"), "t.func @main() {");
    assert_eq!((done.status, &*done.out), (Some(1), ""));
}

#[test]
fn what_is_declared_of_a_symbol_or_of_the_whole_file_stays() {
    assert_extracts(
        &["@a"],
        "// RUN: opt %s\n-t.func @b()\nt.include \"a.h\"\nt.func @a()\nt.entry \"compute\", @a\n-t.entry \"compute\", @b\n",
    );
}
