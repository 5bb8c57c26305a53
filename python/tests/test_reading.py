"""Ops, values, blocks, symbols and locations."""

import pytest

import mlirkit

TEXT = """\
func.func @main(%m: memref<4x?xf32> {demo.tag = 3}, %n: index) -> f32 {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %pair:2 = arith.addui_extended %c0, %c0 : index, i1
  %sum = scf.for %i = %c0 to %n step %pair#0 iter_args(%a = %zero) -> f32 {
    %x = memref.load %m[%i, %c0] : memref<4x?xf32>  // größer
    %y = func.call @helper(%x) : (f32) -> f32
    scf.yield %y : f32
  }
  %less = arith.cmpf olt, %sum, %zero : f32
  cf.cond_br %less, ^small, ^done(%sum : f32)
^small:
  cf.br ^done(%zero : f32)
^done(%r: f32):
  return %r : f32
}
func.func private @helper(f32) -> (f32 {demo.pure})
module @inner {
  memref.global "private" @helper : memref<f32>
}
"""


@pytest.fixture(scope="module")
def module():
    return mlirkit.parse(TEXT, name="sample.mlir")


def first(module, name):
    return next(module.walk(name))


def test_a_walk_takes_parents_first_and_filters_by_name(module):
    assert [op.name for op in first(module, "scf.for").walk()] == [
        "scf.for",
        "memref.load",
        "func.call",
        "scf.yield",
    ]
    assert [op.name for op in module.walk("cf.br", "scf.for")] == ["scf.for", "cf.br"]
    assert next(module.walk()) == module.operation
    assert list(module.walk("no.such")) == []


def test_regions_and_blocks_lead_up_and_down(module):
    main = module.body.operations[0]
    entry, small, done = main.regions[0]
    assert (entry.name, small.name) == (None, "^small")
    assert entry.successors == (small, done)
    assert done.predecessors == (entry, small)
    assert [op.name for op in small] == ["cf.br"]
    assert (done.owner, done.region.owner, main.parent) == (main, main, module.operation)
    assert module.operation.parent is None


def test_fields_have_the_names_of_the_grammar(module):
    loop, branch = first(module, "scf.for"), first(module, "cf.cond_br")
    assert loop.operand("upperBound").name == "%n"
    assert loop.step.name == "%pair#0"
    assert [value.name for value in loop.initArgs] == ["%zero"]
    assert loop.field("results") == loop.results
    assert (loop.region, loop.variable.name) == (loop.regions[0], "%i")
    assert loop.unsignedCmp is None
    assert (branch.trueDestOperands, branch.falseDest.name) == ((), "^done")
    with pytest.raises(AttributeError, match=r"`scf\.for` has no `stop`"):
        _ = loop.stop
    with pytest.raises(KeyError, match="no single operand `indices`"):
        first(module, "memref.load").operand("indices")
    with pytest.raises(ValueError, match="has 2 results"):
        _ = first(module, "arith.addui_extended").result


def test_a_value_knows_its_definition_and_its_uses(module):
    zero = first(module, "arith.constant").result
    uses = [(use.owner.name, use.operand_number) for use in zero.uses]
    extended = "arith.addui_extended"
    assert uses == [(extended, 0), (extended, 1), ("scf.for", 0), ("memref.load", 2)]
    assert [user.name for user in zero.users] == [extended, "scf.for", "memref.load"]
    assert (zero.owner, zero.result_number) == (zero.defining_op, 0)
    count = module.functions[0].arguments[1]
    assert (count.owner, count.arg_number) == (module.functions[0].entry_block, 1)
    assert count.defining_op is None
    assert not hasattr(count, "result_number")


def test_functions_and_symbols(module):
    main, helper = module.functions
    assert (helper.name, helper.visibility, helper.is_external) == ("helper", "private", True)
    assert [str(it) for it in main.type.inputs] == ["memref<4x?xf32>", "index"]
    assert [list(it) for it in main.arg_attrs] == [["demo.tag"], []]
    assert helper.result_attrs[0]["demo.pure"].kind == "unit"
    assert list(module.symbols) == ["main", "helper", "inner"]
    assert ("main" in module.symbols, "other" in module.symbols) == (True, False)
    assert mlirkit.SymbolTable(module.symbols["inner"])["helper"].name == "memref.global"
    call = first(module, "func.call")
    assert call.resolve(call.callee) == helper.operation
    assert first(module, "memref.global").resolve("main") is None


def test_a_reference_is_followed_through_nested_tables_and_past_unknown_ops():
    module = mlirkit.parse("""
        module @a { func.func private @f() }
        "demo.scope"() ({ "demo.use"() {to = @a::@f} : () -> () }) : () -> ()""")
    use = first(module, "demo.use")
    assert use.attributes["to"].value == ("a", "f")
    assert use.resolve(use.attributes["to"]) == module.functions[0].operation


def test_an_op_has_its_text_and_place(module):
    call = first(module, "func.call")
    assert call.source == "%y = func.call @helper(%x) : (f32) -> f32"
    assert call.position == (7, 10)
    assert str(call.location) == 'loc("sample.mlir":7:10)'
    assert repr(call) == "Operation(func.call at 7:10)"
    assert str(call) == "%4 = func.call @helper(%3) : (f32) -> f32"
    assert module.operation.source is None


def test_a_location_gives_its_call_stack():
    op = mlirkit.parse("""
        #here = loc("dense"("layers.py":7:4 to :20))
        "demo.op"() : () -> () loc(fused<"why">["tag", callsite(#here at "model.py":21:8)])
        """).body.operations[0]
    location = op.location
    assert (location.filename, location.start_line, location.end_col) == ("layers.py", 7, 20)
    frames = [(it.name, it.filename, it.start_line) for it in location.frames]
    assert frames == [("dense", "layers.py", 7), (None, "model.py", 21)]
    tag, call = location.locations
    assert (location.metadata.value, tag.name_str, tag.filename) == ("why", "tag", None)
    assert (call.kind, call.callee.child_loc.kind, call.caller.start_col) == ("callsite", "file", 8)
    with pytest.raises(AttributeError, match="kind `fused` has no `callee`"):
        _ = location.callee


def test_an_op_without_a_grammar_offers_what_its_text_shows():
    module = mlirkit.parse("""
        #wide = 64 : i32
        %a = demo.make {width = #wide, fast} : i8 loc("made.py":3:1)
        %b = demo.use %a to nothing
        "demo.generic"() <{inherent = 1}> {other = 2} : () -> ()""")
    make, use, generic = module.body
    assert make.is_opaque
    assert {key: it.value for key, it in make.attributes.items()} == {"fast": None, "width": 64}
    assert make.location.filename == "made.py"
    assert (use.operands, use.result.type, make.result.users) == (make.results, None, (use,))
    assert list(generic.attributes) == ["inherent", "other"]
    with pytest.raises(KeyError, match=r"the opaque op `demo\.use` has no single operand"):
        use.operand("input")


def test_printing(module):
    assert str(module).startswith("module {\n  func.func @main(%arg0: memref<4x?xf32>")
    assert module.print(generic=True).startswith('"builtin.module"() ({')
    assert 'loc("sample.mlir":7:10)' in module.print(debuginfo=True, local_scope=True)
    with pytest.raises(mlirkit.Error, match="cannot be printed in generic form") as raised:
        mlirkit.parse("demo.op").print(generic=True)
    assert raised.value.diagnostics[0].code == "needs-grammar"


def test_assigning_to_the_ir_fails_rather_than_doing_nothing(module):
    call = first(module, "func.call")
    with pytest.raises(TypeError):
        call.attributes["callee"] = "@other"
    with pytest.raises(TypeError):
        call.operands[0] = call.result
