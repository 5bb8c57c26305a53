//! `mlirkit.toml`, through the real binary.

use crate::support::{Project, mlirkit, run};

const NESTED: &str = "a.b {\nc.d\n}\n";

fn indented(columns: usize) -> String {
    format!("a.b {{\n{}c.d\n}}\n", " ".repeat(columns))
}

#[test]
fn the_nearest_settings_hold_and_flags_override_them() {
    let project = Project::new(&[
        ("mlirkit.toml", "indent = 4"),
        ("a/deep/one.mlir", NESTED),
        ("b/mlirkit.toml", "\u{feff}indent = 3\r\n"),
        ("b/two.mlir", NESTED),
    ]);
    for (command, columns) in [
        ("fmt", [4, 3]),
        ("fmt --indent 1", [1, 1]),
        ("fmt b/../a b/two.mlir", [4, 3]),
        ("fmt --isolated", [2, 2]),
        ("fmt --config b/mlirkit.toml", [3, 3]),
    ] {
        assert_eq!(project.run(command).status, Some(0));
        let texts = ["a/deep/one.mlir", "b/two.mlir"].map(|name| project.read(name));
        assert_eq!(texts, columns.map(indented), "{command}");
    }
    let mut editor = mlirkit("fmt --stdin-filename b/not/yet/saved.mlir -");
    assert_eq!(run(editor.current_dir(project.path("")), NESTED).out, indented(3));
}

#[test]
fn excluded_files_are_taken_only_when_named() {
    let project = Project::new(&[
        ("mlirkit.toml", r#"exclude = ["/vendor", "*.gen.mlir", "!keep.gen.mlir"]"#),
        ("vendor/mlirkit.toml", ""),
        ("vendor/broken/mlirkit.toml", "?"),
        ("vendor/broken/d.mlir", NESTED),
        ("vendor/a.mlir", NESTED),
        ("src/vendor/b.mlir", NESTED),
        ("src/c.gen.mlir", NESTED),
        ("src/keep.gen.mlir", NESTED),
    ]);
    let listed =
        |paths| project.run(&format!("fmt --check {paths}")).out.replace("Would reformat ", "");
    assert_eq!(listed(""), "src/keep.gen.mlir\nsrc/vendor/b.mlir\n");
    assert_eq!(listed("vendor/a.mlir src/c.gen.mlir"), "vendor/a.mlir\nsrc/c.gen.mlir\n");
    assert_eq!(
        listed("--force-exclude vendor vendor/broken/d.mlir src/c.gen.mlir src/keep.gen.mlir"),
        "src/keep.gen.mlir\n"
    );

    let mut editor = mlirkit("fmt --force-exclude --stdin-filename vendor/a.mlir -");
    assert_eq!(run(editor.current_dir(project.path("")), NESTED).out, NESTED);
}

#[test]
fn a_warning_in_a_grammar_is_shown_and_fails_nothing() {
    let project = Project::new(&[
        ("toy.ops", "ops 1; dialect toy; op halt { convert count(foo, bar); syntax `now`; }"),
        ("a.mlir", "toy.halt now\n"),
    ]);
    for command in ["check --strict", "print"] {
        let done = project.run(&format!("{command} --dialect toy.ops a.mlir"));
        assert_eq!(done.err.matches("argument 1 of `count`").count(), 1, "{}", done.err);
        assert_eq!(done.status, Some(0), "{}", done.err);
    }
}

#[test]
fn faulty_settings_are_pointed_at_and_nothing_is_touched() {
    for (settings, complaint) in [
        (
            "indent = 4\nwidht = 80",
            "2:1: error: unknown key `widht`, expected one of `indent`, `width`",
        ),
        ("width = \"wide\"", "1:9: error: invalid type: string \"wide\", expected a whole number"),
        ("width = 0", "1:9: error: `width` must be between 1 and 65535"),
        ("indent = -1", "1:10: error: `indent` must be between 0 and 16"),
        ("check = \"lax\"", "1:9: error: unknown mode `lax`, expected one of `syntax-only`"),
        ("check = true", "1:9: error: expected one of `syntax-only`"),
        ("exclude = \"a\"", "1:11: error: invalid type: string \"a\", expected a list"),
        ("exclude = [\"a\", \"[b\"]", "1:17: error: error parsing glob"),
        ("dialects = [\"gone.ops\"]", "1:13: error: there is no such file"),
        ("width 80", "1:7: error: "),
    ] {
        let project =
            Project::new(&[("a.mlir", NESTED), ("b/mlirkit.toml", settings), ("b/c.mlir", NESTED)]);
        let done = project.run("fmt --output-format concise");
        assert!(done.err.starts_with(&format!("b/mlirkit.toml:{complaint}")), "{}", done.err);
        assert_eq!((done.status, done.err.lines().count()), (Some(2), 1));
        assert_eq!(project.read("a.mlir"), NESTED);
        let editor = run(mlirkit("fmt -").current_dir(project.path("b")), NESTED);
        assert_eq!((editor.status, &*editor.out), (Some(2), NESTED));
    }
}
