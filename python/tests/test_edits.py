"""Edits change only their own bytes."""

import numpy
import pytest

import mlirkit

TEXT = """\
func.func @main(%x: f32) -> i1 { // stays
  %limit = arith.constant  0.5 : f32
  %spare = arith.constant 1 : i8
  %y = call @old(%x) : (f32) -> f32
  %less = arith.cmpf olt, %y, %limit {note = "a"} : f32
  demo.trace %less {level = 2 : i8}
  return %less : i1
}
func.func private @old(f32) -> f32
func.func private @other(f32) -> f32
"""


def test_attributes_change_wherever_they_are_written():
    module = mlirkit.parse(TEXT)
    limit, spare, call, compare, trace, _ = module.functions[0].entry_block
    edit = module.edit().set_attribute(limit, "value", 1e-9).erase(spare)
    edit.set_attribute(call, "callee", "@other").set_attribute(call, "no_inline")
    edit.set_attribute(compare, "predicate", "uge").remove_attribute(compare, "note")
    edit.set_attribute(trace, "level", 3).set_attribute(trace, "like", limit.value)
    edit.rename_symbol(module.functions[0], "start").set_visibility(
        module.symbols["main"], "nested"
    )
    assert edit.finish().splitlines()[:5] == [
        "func.func nested @start(%x: f32) -> i1 { // stays",
        "  %limit = arith.constant  1.0e-9 : f32",
        "  %y = call @other(%x) {no_inline} : (f32) -> f32",
        "  %less = arith.cmpf uge, %y, %limit : f32",
        "  demo.trace %less {level = 3 : i8, like = 5.000000e-01 : f32}",
    ]
    assert module.source == TEXT


def test_a_change_that_would_do_damage_is_an_error_at_its_place():
    module = mlirkit.parse(TEXT)
    edit = module.edit().set_attribute(next(module.walk("func.call")), "callee", "@missing")
    with pytest.raises(mlirkit.Error, match="would leave an error") as raised:
        edit.finish()
    assert [(it.code, it.line) for it in raised.value.diagnostics] == [("invalid-edit", 4)]


def test_wrong_arguments_are_refused_at_once():
    module, twin = mlirkit.parse(TEXT), mlirkit.parse(TEXT)
    with pytest.raises(ValueError, match="of another module"):
        module.edit().erase(twin.functions[1])
    with pytest.raises(ValueError, match="found `secret`"):
        module.edit().set_visibility(module.functions[1], "secret")
    with pytest.raises(TypeError, match="found list"):
        module.edit().set_attribute(module.functions[1], "k", [1])


@pytest.mark.parametrize(
    ("value", "written"),
    [
        (2, "2.0"),
        (numpy.float32(0.25), "0.25"),
        (numpy.int64(3), "3.0"),
        (-numpy.inf, "0xFF800000"),
    ],
)
def test_any_number_can_replace_a_float(value, written):
    module = mlirkit.parse(TEXT)
    edit = module.edit().set_attribute(next(module.walk("arith.constant")), "value", value)
    assert edit.finish() == TEXT.replace("0.5", written)
