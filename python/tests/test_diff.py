import pytest

import mlirkit

OLD = "t.func @f(%a: i8) {\n  t.use %a\n}\n"


def test_the_same_ir_is_false(tmp_path):
    path = tmp_path / "new.mlir"
    path.write_text(OLD.replace("%a", "%b"), encoding="utf-16")
    diff = mlirkit.diff(OLD, path)
    assert (bool(diff), str(diff), diff.lines) == (False, "", [])


def test_a_change_has_lines_and_counts():
    diff = mlirkit.diff(OLD, OLD.replace("  t.use %a", "  %b = t.neg %a\n  t.use %b"), context=0)
    assert (diff.added, diff.removed, diff.changed) == ({"t.neg": 1}, {}, {"t.use": 1})
    assert [(line.kind, line.line, line.symbol) for line in diff.lines] == [
        ("added", 2, "@f"),
        ("removed", 2, "@f"),
        ("added", 3, "@f"),
    ]
    assert str(diff).splitlines()[1] == "+  %b = t.neg %a"


def test_locations_count_on_request():
    located = OLD.replace("%a\n", '%a loc("a":1:1)\n')
    assert not mlirkit.diff(OLD, located)
    assert mlirkit.diff(OLD, located, locations=True)


def test_a_file_that_is_not_text_is_an_error(tmp_path):
    path = tmp_path / "new.mlir"
    path.write_bytes(b"\xe9")
    with pytest.raises(mlirkit.Error, match="not UTF-8"):
        mlirkit.diff(OLD, path)
