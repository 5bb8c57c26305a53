//! `outline`, `stats` and `fmt --elide`.

use crate::support::{Project, mlirkit, run};

const DUMP: &str = "module @model {
  util.global private @bias : tensor<4xf32>
  llvm.func internal @log(%format: !llvm.ptr, ...) {
    llvm.return
  }
  tt.func nested @\"a b\"(%x: f32 {tt.fast}) -> (f32, i1)
  hw.module @gate(in %a: i1, out b: i1) {
    sv.ifdef @SYNTHESIS {
      sv.finish 1
    }
  }
}
";

#[test]
fn outline_lists_the_symbols_of_any_dialect() {
    let project = Project::new(&[("a.mlir", DUMP), ("none.mlir", "a.b")]);
    assert_eq!(
        project.run("outline").out,
        "a.mlir
  1  module public @model
  2    util.global private @bias : tensor<4xf32>
  3    llvm.func public linkage<internal> @log : (!llvm.ptr, ...) -> ()
  6    tt.func nested @a b : (f32) -> (f32, i1)
  7    hw.module public @gate : (in %a: i1, out b: i1)
"
    );
    let json: serde_json::Value =
        serde_json::from_str(&project.run("outline --output-format json").out).unwrap();
    assert_eq!(
        json[0]["symbols"][2],
        serde_json::json!({
            "line": 3, "depth": 1, "operation": "llvm.func", "name": "log", "visibility": "public",
            "linkage": "internal", "signature": "(!llvm.ptr, ...) -> ()",
        })
    );
}

/// With `#` for each hash.
fn elided(text: &str) -> String {
    let short = mlirkit::elide(text, 10);
    assert_eq!(mlirkit::parse(&*short).diagnostics(), []);
    let mut parts = short.split("xxh3 ");
    let first = parts.next().unwrap().to_owned();
    parts.fold(first, |text, part| format!("{text}#{}", &part[16..]))
}

#[test]
fn every_kind_of_long_literal_is_elided() {
    for (long, short) in [
        ("dense<[[1, 2], [3, 4]]> : !my.t", r#"dense<"elided: 13 bytes, #"> : !my.t"#),
        (r#"dense<"0x0102030405"> : !my.t"#, r#"dense<"elided: 14 bytes, #"> : !my.t"#),
        ("sparse<[0], [(1.0, -2.0)]> : !my.t", r#"sparse<[0], "elided: 12 bytes, #"> : !my.t"#),
        ("{a = array<i8: 1, -2>}", r#"{a = "elided: 14 bytes, #"}"#),
        ("#my.pack<[dense<[1, 2, 3, 40, 5]>]>", r#"#my.pack<[dense<"elided: 12 bytes, #">]>"#),
        (
            "\n{-# dialect_resources: {builtin: {w: \"0x0400000001\"}} #-}",
            "\n{-# dialect_resources: {builtin: {w: \"elided: 14 bytes, #\"}} #-}",
        ),
    ] {
        assert_eq!(elided(&format!("a.b {long}")), format!("a.b {short}"));
    }
    let names = r#""dialect.operation"() {"a long key!" = dense<[1, 2]> : !my.t, sym_name = "a long name"} : () -> () loc(fused["a long file":1:1])"#;
    assert_eq!(elided(names), names);
}

#[test]
fn a_hash_follows_the_values_and_not_the_way_they_are_saved() {
    let weights = "a.b dense<[[1, 2],\n  [3, 4]]> : !my.t\n";
    let short = |text: &str| mlirkit::elide(text, 4).into_owned();
    assert_eq!(short(weights), short(&weights.replace("\n  ", "\r\n\t")));
    assert_eq!(short(weights), short(&weights.replace("\n  ", " ")));
    assert_ne!(short(weights), short(&weights.replace('4', "5")));
}

#[test]
fn eliding_writes_no_file_and_keeps_the_places_of_errors() {
    let text = "a.b   dense<[1,\n2,\n3]> : !my.t\n";
    let project = Project::new(&[("a.mlir", text)]);
    let done = project.run("fmt --elide 4 a.mlir");
    assert!(done.out.starts_with("a.b dense<\"elided: 7 bytes") && done.err.is_empty(), "{done:?}");
    assert_eq!((done.status, &*project.read("a.mlir")), (Some(0), text));

    let done =
        run(&mut mlirkit("fmt --elide 4 --output-format concise -"), format!("{text}c.d {{e, e}}"));
    assert!(done.err.starts_with("<stdin>:4:9: error") && done.out.contains("elided"), "{done:?}");
}

#[test]
fn outline_takes_a_users_grammar_and_files_of_other_versions() {
    let grammar = "ops 1; dialect t;
        op slot { attributes sym_name: string; traits symbol; syntax $sym_name attr-dict; }";
    let old = "func.func @f() {\n  %0 = arith.addi old syntax\n}";
    let project = Project::new(&[("a.mlir", "t.slot \"a\""), ("b.mlir", old), ("t.ops", grammar)]);
    let done = project.run("outline --dialect t.ops");
    let expected = "a.mlir\n  1  t.slot public @a\nb.mlir\n  1  func.func public @f : () -> ()\n";
    assert_eq!((done.status, &*done.out), (Some(0), expected));
}

#[test]
fn stats_says_when_its_counts_are_lower_bounds() {
    assert!(
        run(&mut mlirkit("stats -"), "t.op {a = 1}").err.contains("lower bounds, because of 1 op")
    );
    assert_eq!(run(&mut mlirkit("stats -"), "\"t.op\"() : () -> ()").err, "");
}

#[test]
fn stats_counts_operations_by_name_with_the_most_frequent_first() {
    let done = run(&mut mlirkit("stats --by-op -"), "t.b\nt.c {\n  t.c\n}\n// -----\nt.c");
    assert_eq!(done.out, "t.c: 3\nbuiltin.module: 2\nt.b: 1\n");
}
