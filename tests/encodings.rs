//! Files as people save them give the clean file's result.

use std::fs;

use crate::support::{Project, mlirkit, run};

const UNTIDY: &str = "// größe 大小\ndemo.outer {\n demo.op {name=\"größe\"}\n}\n";
const TIDY: &str = "// größe 大小\ndemo.outer {\n  demo.op {name = \"größe\"}\n}\n";

fn formatted(bytes: impl AsRef<[u8]>) -> String {
    let project = Project::new(&[("a.mlir", bytes)]);
    assert_eq!(project.run("check").status, Some(0));
    assert_eq!(project.run("fmt").status, Some(0));
    project.read("a.mlir")
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
}

#[test]
fn other_encodings_become_plain_utf8() {
    for text in [UNTIDY, TIDY] {
        assert_eq!(formatted(format!("\u{feff}{text}")), TIDY);
        assert_eq!(formatted(utf16(text, u16::to_le_bytes)), TIDY);
        assert_eq!(formatted(utf16(text, u16::to_be_bytes)), TIDY);
    }
}

#[test]
fn the_first_line_ending_is_kept_throughout() {
    assert_eq!(formatted(UNTIDY.replace('\n', "\r\n")), TIDY.replace('\n', "\r\n"));
    assert_eq!(formatted(UNTIDY.replacen('\n', "\r\n", 1)), TIDY.replace('\n', "\r\n"));
    assert_eq!(formatted(UNTIDY.replace("{\n", "{\r\n")), TIDY);
}

#[test]
fn tabs_and_a_missing_last_newline_make_no_difference() {
    assert_eq!(formatted(UNTIDY.replace(" demo.op ", "\tdemo.op\t")), TIDY);
    assert_eq!(formatted(UNTIDY.trim_end()), TIDY);
    assert_eq!(formatted(""), "");
    assert_eq!(Project::new(&[("a.mlir", "")]).run("print a.mlir").out, "module {\n}\n\n");
}

#[test]
fn errors_have_the_same_place_in_any_encoding() {
    let text = "// größe\r\ndemo.op \"größe\" {a, a}\r\n";
    for bytes in
        [text.into(), format!("\u{feff}{text}").into_bytes(), utf16(text, u16::to_le_bytes)]
    {
        let done = Project::new(&[("a.mlir", bytes)]).run("check --output-format concise");
        assert!(done.err.starts_with("a.mlir:2:21: error:"), "{}", done.err);
    }
}

#[test]
fn other_bytes_are_refused_and_kept() {
    let latin1 = &b"demo.op( )\n// gr\xF6\xDFe\n"[..];
    let bytecode = &b"ML\xEFR\x0D\x00"[..];
    for (bytes, message) in [
        (latin1, "a.mlir:2:6: error: this is not UTF-8"),
        (bytecode, "`mlir-opt a.mlir -o text.mlir`"),
    ] {
        let project = Project::new(&[("a.mlir", bytes)]);
        let done = project.run("fmt");
        assert!(done.status == Some(1) && done.err.contains(message), "{done:?}");
        assert_eq!(fs::read(project.path("a.mlir")).unwrap(), bytes);
    }
}

#[test]
fn settings_grammars_and_records_in_latin_1_end_the_run() {
    let project = Project::new(&[
        ("mlirkit.toml", &b"exclude = [\"gr\xF6\xDFe.mlir\"]"[..]),
        ("größe.mlir", UNTIDY.as_bytes()),
        ("a.ops", b"ops 1;\n// gr\xF6\xDFe"),
        ("a.json", b"{\"gr\xF6\xDFe\": {}}"),
    ]);
    for (command, place) in [
        ("fmt", "mlirkit.toml:1:15"),
        ("check --isolated --dialect a.ops", "a.ops:2:6"),
        ("import a.json", "a.json:1:5"),
    ] {
        let done = project.run(command);
        let message = format!("{place}: error: this is not UTF-8; save the file as UTF-8\n");
        assert_eq!((done.status, done.err), (Some(2), message));
    }
    assert_eq!(project.read("größe.mlir"), UNTIDY);
}

#[test]
fn bytecode_is_named_with_its_producer_and_a_tool_that_reads_it() {
    let complaint = |header: &[u8]| run(&mut mlirkit("check -"), [b"ML\xEFR", header].concat()).err;
    assert_eq!(
        complaint(b"\x0DStableHLO_v1.9.3\0\x01"),
        "<stdin>: error: this is MLIR bytecode from `StableHLO_v1.9.3`; \
         piping it through `stablehlo-translate --deserialize` turns it into text\n"
    );
    for (header, part) in [
        (&b"\x0DMLIR22.1.8\0"[..], "from `MLIR22.1.8`; piping it through `mlir-opt` turns"),
        (b"\x02\x04two\nbytes\0", "from `two\\nbytes`;"),
        (b"\x0Dunterminated", "bytecode; piping"),
        (b"\0", "bytecode; piping"),
        (b"", "bytecode; piping"),
    ] {
        assert!(complaint(header).contains(part), "{}", complaint(header));
    }
}
