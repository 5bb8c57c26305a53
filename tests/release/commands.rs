//! Commands, flags, exit statuses and the codes of findings.

use serde_json::Value;

use super::frozen_lines;
use crate::support::{Project, mlirkit, read, run};

const TIDY: &str = "func.func @main(%a: i32) -> i32 {\n  return %a : i32\n}\n";

fn project() -> Project {
    Project::new(&[
        ("tidy.mlir", TIDY),
        ("untidy.mlir", "my.op( )\n"),
        ("broken.txt", "(\n"),
        ("mistyped.mlir", "%a = arith.constant 1 : i8\n%b = arith.addi %a, %a : i16\n"),
        ("old.mlir", "arith.maxf\n"),
        ("toy.mlir", "toy.halt\n"),
        ("misspelt.mlir", "toy.hlat\n"),
        ("toy.ops", "ops 1; dialect toy; op halt { syntax attr-dict; }"),
        ("toy.json", &read("tests/release/frozen/toy.json")),
        ("other.toml", "indent = 4\nexclude = [\"untidy.mlir\", \"broken.txt\"]"),
        ("narrow/mlirkit.toml", "width = 20"),
        ("narrow/tidy.mlir", TIDY),
    ])
}

#[test]
fn each_command_line_keeps_its_exit_status() {
    for line in frozen_lines("commands.txt") {
        let (status, arguments) = line.split_once(' ').unwrap();
        if cfg!(feature = "exec") || !arguments.starts_with("run") {
            let project = project();
            let done = run(mlirkit(arguments).current_dir(project.path("")), TIDY);
            assert_eq!(done.status, status.parse().ok(), "{arguments}: {}", done.err);
        }
    }
}

#[test]
fn each_fault_keeps_its_code_and_severity() {
    for line in frozen_lines("findings.txt") {
        let [severity, code, input] = line.splitn(3, ' ').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let done = run(&mut mlirkit("check --isolated --output-format json -"), input);
        let first = &serde_json::from_str::<Value>(&done.out).unwrap()[0];
        assert_eq!([&first["severity"], &first["code"]], [severity, code], "{input}");
    }
}
