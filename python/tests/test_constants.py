"""Types and attributes, and their numbers in NumPy."""

import struct

import numpy
import pytest

import mlirkit


def attribute(text, after=""):
    module = mlirkit.parse(f'"demo.op"() {{it = {text}}} : () -> ()\n{after}')
    return module.body.operations[0].attributes["it"]


def resource(ty, data):
    blob = f'{{-# dialect_resources: {{ builtin: {{ w: "0x04000000{data.hex()}" }} }} #-}}'
    return attribute(f"dense_resource<w> : {ty}", blob)


def test_builtin_types():
    tensor = attribute('tensor<2x?xui8, "packed">').value
    assert (tensor.kind, tensor.shape, tensor.rank) == ("tensor", [2, None], 2)
    assert (tensor.has_static_shape, tensor.encoding.value) == (False, "packed")
    element = tensor.element_type
    assert (element.width, element.is_unsigned, element.is_signless) == (8, True, False)
    memref = attribute("memref<4xf32, strided<[2]>, 3>").value
    assert (str(memref.layout), int(memref.memory_space)) == ("strided<[2]>", 3)
    assert attribute("vector<2x[4]xf16>").value.scalable_dims == [False, True]
    assert [it.kind for it in attribute("tuple<index, none>").value.types] == ["index", "none"]
    unranked = attribute("tensor<*xf32>").value
    assert not unranked.has_rank
    with pytest.raises(AttributeError, match=r"`tensor<\*xf32>` has no `shape`"):
        _ = unranked.shape


def test_a_dialects_type_has_parameters_if_it_has_a_grammar():
    pointer = attribute("!llvm.ptr<3>").value
    assert (pointer.name, int(pointer.parameters["addressSpace"])) == ("llvm.ptr", 3)
    assert int(attribute("!llvm.ptr").value.parameters["addressSpace"]) == 0
    unknown = attribute("!demo.box<3>").value
    assert (unknown.kind, unknown.name) == ("dialect", "demo.box")
    assert not hasattr(unknown, "parameters")


def test_constants_of_different_modules_compare_by_their_text():
    assert attribute("tensor<2xi8>").value == attribute("tensor<2 x i8>").value
    assert len({attribute("1 : i8"), attribute("0x1 : i8"), attribute("1 : i16")}) == 2


@pytest.mark.parametrize(
    ("text", "kind", "value"),
    [
        ("unit", "unit", None),
        ("false", "bool", False),
        ("-3 : i8", "integer", -3),
        (f"{2**200} : i256", "integer", 2**200),
        ("0.5 : bf16", "float", 0.5),
        (r'"gr\C3\BCn\FF"', "string", "grün\udcff"),
        ('@"a b"', "symbol_reference", "a b"),
        ("array<i16: 1, -2>", "dense_array", (1, -2)),
        ("array<i64>", "dense_array", ()),
        ("dense<[[1.5], [2.5]]> : tensor<2x1xbf16>", "dense_elements", (1.5, 2.5)),
        ("dense<true> : tensor<3xi1>", "dense_elements", (True, True, True)),
        ("dense<(1.0, 2.0)> : tensor<2xcomplex<f32>>", "dense_elements", (1 + 2j, 1 + 2j)),
        ('dense<["a", "b"]> : tensor<2x!demo.text>', "dense_elements", ("a", "b")),
        ("#arith.fastmath<nnan,ninf>", "dialect", "nnan,ninf"),
    ],
)
def test_values(text, kind, value):
    assert (attribute(text).kind, attribute(text).value) == (kind, value)


def test_containers_index_and_iterate():
    array = attribute('[1, {k = "v"}]')
    assert (len(array), int(array[0]), array[-1]["k"].value) == (2, 1, "v")
    assert [it.kind for it in array] == ["integer", "dictionary"]
    assert (bool(attribute("[]")), bool(attribute("0")), bool(attribute("false"))) == (1, 1, 0)
    with pytest.raises(TypeError, match="kind `affine_map` has no length"):
        len(attribute("affine_map<(i) -> (i)>"))


def test_an_enum_has_its_case_even_if_it_is_stored_as_an_integer():
    _, compare = mlirkit.parse("%a = arith.constant 1 : i8\narith.cmpi slt, %a, %a : i8").body
    assert (compare.attributes["predicate"].case, compare.predicate.value) == ("slt", 2)
    assert compare.predicate.case == "slt"
    assert (attribute("#llvm.linkage<weak>").case, attribute("2").case) == ("weak", None)


@pytest.mark.parametrize(
    ("text", "dtype", "numbers"),
    [
        ("dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>", "float32", [[1, 2], [3, 4]]),
        ('dense<"0x003C00C0"> : tensor<2xf16>', "float16", [1, -2]),
        ("dense<[1.5, -2.0]> : vector<2xbf16>", "float32", [1.5, -2]),
        ("dense<[0.5, 448.0]> : tensor<2xf8E4M3FN>", "float32", [0.5, 448]),
        ("dense<-1.5> : tensor<2xbf16>", "float32", [-1.5, -1.5]),
        ("dense<7.0> : tensor<f64>", "float64", 7),
        ("dense<[-8, 7]> : tensor<2xi4>", "int8", [-8, 7]),
        ("dense<[15, 0]> : tensor<2xui4>", "uint8", [15, 0]),
        ("dense<[-1, 2]> : tensor<2xi24>", "int32", [-1, 2]),
        ("dense<[18446744073709551615, 0]> : tensor<2xui64>", "uint64", [2**64 - 1, 0]),
        ("dense<[-1, 2]> : tensor<2xindex>", "int64", [-1, 2]),
        ('dense<"0x05"> : tensor<3xi1>', "bool", [True, False, True]),
        (
            "dense<[(1.0, 2.0), (3.0, 4.0)]> : tensor<2xcomplex<f64>>",
            "complex128",
            [1 + 2j, 3 + 4j],
        ),
        ("dense<> : tensor<0xf32>", "float32", []),
        ("dense<2> : tensor<2x0xi4>", "int8", [[], []]),
        ("dense<2.0> : tensor<0xf32>", "float32", []),
        ('dense<"a"> : tensor<0x!demo.text>', "object", []),
        ("array<i32: 4, 5>", "int32", [4, 5]),
        ('dense<"a"> : tensor<2x!demo.text>', "object", ["a", "a"]),
    ],
)
def test_numpy(text, dtype, numbers):
    array = numpy.asarray(attribute(text))
    assert (array.dtype.name, array.tolist()) == (dtype, numbers)


def test_resources_are_arrays_too():
    weights = resource("tensor<2x2xf32>", struct.pack("<4f", 1, 2, 3, 4))
    assert (weights.kind, weights.name) == ("dense_resource", "w")
    assert numpy.asarray(weights).tolist() == [[1, 2], [3, 4]]
    assert numpy.asarray(resource("tensor<2xbf16>", b"\xc0\x3f\xc0\x3f")).tolist() == [1.5, 1.5]
    for broken in (
        resource("tensor<3xf32>", bytes(8)),
        attribute("dense_resource<w> : tensor<3xf32>"),
    ):
        with pytest.raises(ValueError, match="no resource `w` with the data of a `tensor<3xf32>`"):
            numpy.asarray(broken)


def test_an_array_is_read_only_unless_it_is_a_copy():
    numbers = attribute("dense<[1, 2]> : tensor<2xi8>")
    assert not numpy.asarray(numbers).flags.writeable
    copy = numpy.array(numbers, dtype="float64")
    copy[0] = 0.5
    assert (copy.tolist(), numbers.value) == ([0.5, 2], (1, 2))


def test_a_huge_splat_takes_no_memory():
    splat = attribute("dense<3> : tensor<1000000000x1000000000xi8>")
    assert numpy.asarray(splat)[-1, -1] == 3
    assert (len(splat), splat[-1], splat.get_splat_value()) == (10**18, 3, 3)
    assert next(iter(splat)) == 3
    with pytest.raises(IndexError):
        splat[10**18]
    with pytest.raises(MemoryError):
        _ = splat.value


@pytest.mark.parametrize("text", ["dense<1> : tensor<2xi128>", "dense<1.0> : tensor<2xf128>", "1"])
def test_what_numpy_cannot_hold_is_refused(text):
    with pytest.raises(TypeError, match=r"has no (array of|dense elements)"):
        numpy.asarray(attribute(text))


def test_a_resource_is_not_confused_with_a_namesake_in_another_module():
    seven, nine = (resource("tensor<1xi8>", bytes([number])) for number in (7, 9))
    assert seven != nine
    module = mlirkit.parse("demo.op {w = 1}")
    with pytest.raises(ValueError, match="of another module"):
        module.edit().set_attribute(module.body.operations[0], "w", nine)


def test_a_property_wins_over_a_discardable_attribute_of_its_name():
    text = (
        "%a = llvm.mlir.poison : i8\nllvm.add %a, %a overflow<nsw> {overflowFlags = 2 : i32} : i8"
    )
    flags = mlirkit.parse(text).body.operations[1].attributes["overflowFlags"]
    assert (flags.value, flags.case) == (1, "nsw")
