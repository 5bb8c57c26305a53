"""Checking, formatting, files by path, and grammars."""

import pickle
from pathlib import Path

import pytest

import mlirkit

WRONG = '// größer\n"t.a"() {k = "é"} : () -> () "t.b"(%nothing) : (i8) -> ()\n'
GRAMMAR = """ops 1; dialect shop;
op buy { operands coin: "i8"; attributes count?: i32; syntax $coin attr-dict; }"""
USE = "%c = arith.constant 1 : i8\nshop.buy %c\n"


def test_an_error_carries_what_check_finds():
    with pytest.raises(mlirkit.Error, match=r"^wrong\.mlir:2:36: error: ") as raised:
        mlirkit.parse(WRONG, name="wrong.mlir")
    (found,) = raised.value.diagnostics
    assert mlirkit.check(WRONG, name="wrong.mlir") == [found]
    assert (found.code, found.severity) == ("undefined-name", "error")
    assert (found.line, found.column, found.end_line, found.end_column) == (2, 36, 2, 44)
    assert found.message in found.report
    assert '"t.b"(%nothing)' in found.report
    assert pickle.loads(pickle.dumps(raised.value)).diagnostics == [found]


def test_check_has_warnings_and_a_mode_without_grammars():
    (warning,) = mlirkit.check("%a = arith.constnt 1 : i8")
    assert (warning.severity, warning.help) == ("warning", "did you mean `arith.constant`?")
    other_version = "%a = arith.constant 1, 2 : i8"
    assert mlirkit.check(other_version)[0].severity == "error"
    assert mlirkit.check(other_version, syntax_only=True) == []


def test_format():
    text = "func.func private @f( %first:i8,%second:i8 ){ // stays\nreturn\n}"
    assert mlirkit.format(text, indent=4) == (
        "func.func private @f(%first: i8, %second: i8) { // stays\n    return\n}\n"
    )
    assert max(map(len, mlirkit.format(text, width=40).splitlines())) <= 40
    with pytest.raises(mlirkit.Error):
        mlirkit.format("func.func @f(")
    with pytest.raises(ValueError, match="`width` must be between 1 and"):
        mlirkit.format(text, width=-1)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_file_gives_the_same_however_it_is_saved(tmp_path, encoding, line_end):
    path = tmp_path / "größer.mlir"
    path.write_text(WRONG, encoding=encoding, newline=line_end)
    assert [str(it) for it in mlirkit.check(path)] == [str(mlirkit.check(WRONG, name=str(path))[0])]
    path.write_text(USE, encoding=encoding, newline=line_end)
    for module in mlirkit.parse(path), mlirkit.parse_file(str(path)):
        assert [op.source for op in module.body] == USE.splitlines()
        assert module.body.operations[0].location.filename == str(path)


def test_a_file_that_is_no_text_or_is_missing(tmp_path):
    path = tmp_path / "model.mlirbc"
    with pytest.raises(FileNotFoundError, match=r"model\.mlirbc"):
        mlirkit.check(path)
    path.write_bytes(b"ML\xefR\x0dMLIR22.1.8\x00")
    with pytest.raises(mlirkit.Error, match=r"MLIR bytecode from `MLIR22\.1\.8`; `mlir-opt "):
        mlirkit.parse(path)
    path.write_bytes(b"\n// caf\xe9")
    assert [(it.code, it.line, it.column) for it in mlirkit.check(path)] == [("not-text", 2, 7)]
    with pytest.raises(TypeError, match="expected a str of MLIR or a Path, found bytes"):
        mlirkit.parse(b"")
    with pytest.raises(ValueError, match="pass a Path"):
        mlirkit.parse("model.mlir")


def test_a_lit_test_has_a_module_for_each_valid_chunk():
    chunks = ["func.func private @f()", "// expected-error @+1 {{}}\nreturn %x : i8"]
    modules = mlirkit.parse_chunks("\n// -----\n".join(chunks + chunks[:1]))
    assert [list(module.symbols) for module in modules] == [["f"], ["f"]]
    renamed = modules[1].edit().rename_symbol(modules[1].functions[0], "g").finish()
    assert (renamed.count("@f"), renamed.endswith("@g()")) == (1, True)
    with pytest.raises(mlirkit.Error):
        mlirkit.parse_chunks("demo.op\n// -----\nfunc.func @f(")


def test_grammars_come_by_path(tmp_path):
    path = tmp_path / "shop.ops"
    path.write_text(GRAMMAR)
    assert mlirkit.parse(USE).body.operations[1].is_opaque
    for dialects in path, str(tmp_path), [path], mlirkit.Dialects(tmp_path):
        assert mlirkit.parse(USE, dialects=dialects).body.operations[1].coin.name == "%c"
        assert len(mlirkit.check(USE.replace("i8", "i16"), dialects=dialects)) == 1
    path.write_text(GRAMMAR.replace("$coin", "$cion"))
    with pytest.raises(mlirkit.Error) as raised:
        mlirkit.Dialects(path)
    assert [(Path(it.path), it.line) for it in raised.value.diagnostics] == [(path, 2)]


def test_a_grammar_can_be_read():
    dialects = mlirkit.Dialects()
    compare = dialects.grammar("arith.cmpi")
    fields = {field.name: field for field in compare.fields}
    assert (fields["lhs"].role, fields["predicate"].cases[:3]) == ("operand", ["eq", "ne", "slt"])
    assert compare.syntax.startswith("arith.cmpi predicate, %lhs, %rhs")
    assert "terminator" in dialects.grammar("func.return").traits
    assert "arith.cmpi" in dialects.operations
    with pytest.raises(KeyError):
        dialects.grammar("!arith.cmpi")


def test_check_lints_filecheck_lines_on_request():
    test = "// RUN: opt %s | FileCheck %s\n// CHECK-NXT: a\n"
    assert mlirkit.check(test) == []
    assert [finding.code for finding in mlirkit.check(test, lit=True)] == ["idle-check"]
