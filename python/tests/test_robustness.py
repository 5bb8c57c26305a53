"""Nothing may crash or hang the interpreter."""

import contextlib
import gc
import multiprocessing
import subprocess
import sys
import threading
from pathlib import Path

import numpy
import pytest

import mlirkit

FIXTURES = sorted(Path(__file__).parents[2].glob("snapshots/**/*.mlir"))
BIG = "".join(f"func.func @f{i}(%x: i8) -> i8 {{\n  return %x : i8\n}}\n" for i in range(30_000))


def count_ops(text):
    return len(list(mlirkit.parse(text).walk()))


def test_an_object_keeps_its_module_alive():
    ty = mlirkit.parse("%a = arith.constant dense<1> : tensor<4xi8>").body.operations[0].result.type
    gc.collect()
    assert (ty.shape, str(ty.element_type)) == ([4], "i8")


def properties(thing):
    """Everything that an object offers without arguments. A panic is no `Exception`."""
    for name in (name for name in dir(thing) if not name.startswith("_")):
        with contextlib.suppress(AttributeError, TypeError, ValueError, MemoryError):
            yield getattr(thing, name)


def test_every_property_of_everything_in_the_fixtures_can_be_asked():
    classes = set()
    for path in FIXTURES:
        try:
            pending = [module.operation for module in mlirkit.parse_chunks(path)]
        except mlirkit.Error:
            continue
        seen = set()
        while pending:
            thing = pending.pop()
            if isinstance(thing, tuple):
                pending += thing[:100]
            elif hasattr(thing, "values") and not isinstance(thing, mlirkit.Operation):
                pending += thing.values()
            elif type(thing).__module__ == "mlirkit" and thing not in seen:
                seen.add(thing)
                classes.add(type(thing).__name__)
                assert repr(thing)
                pending += properties(thing)
                if isinstance(thing, mlirkit.Attribute) and thing.kind != "dense_resource":
                    with contextlib.suppress(TypeError):
                        numpy.asarray(thing)
    assert classes >= {"Operation", "Block", "Value", "Type", "Attribute", "Location", "Frame"}


def test_deep_nesting_fits_the_small_stack_of_a_thread():
    script = """
import threading, mlirkit
def work():
    deep = "[" * 500 + "]" * 500
    text = "demo.a {\\n" * 500 + f"demo.b {{k = {deep}}}\\n" + "}\\n" * 500
    module = mlirkit.parse(text)
    *_, last = module.walk()
    print(len(str(last.attributes["k"])), str(module).count("{"), mlirkit.format(text).count("{"))
    print(mlirkit.check("demo.a {" * 100_000)[0].code)
threading.stack_size(128 * 1024)
thread = threading.Thread(target=work)
thread.start()
thread.join()
"""
    output = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert output.split() == ["1000", "502", "501", "limit-exceeded"]


def test_aliases_that_double_a_location_stay_cheap():
    links = [f"#l{i + 1} = loc(callsite(#l{i} at #l{i}))" for i in range(200)]
    text = "\n".join(['#l0 = loc("a.py":1:1)', *links, '"demo.op"() : () -> () loc(#l200)'])
    assert mlirkit.parse(text).body.operations[0].location.filename == "a.py"


@pytest.mark.parametrize("work", [mlirkit.parse, mlirkit.check, mlirkit.format])
def test_other_threads_run_during_long_work(work):
    # With this interval, the main thread runs only if the worker gives the GIL up by itself.
    interval, events = sys.getswitchinterval(), []
    worker = threading.Thread(target=lambda: (work(BIG), events.append("done")))
    sys.setswitchinterval(1000)
    try:
        worker.start()
        events.append("main")
        worker.join()
    finally:
        sys.setswitchinterval(interval)
    assert events == ["main", "done"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot fork")
@pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")
def test_a_forked_child_can_parse_after_its_parent_did():
    expected = count_ops(BIG)
    child = multiprocessing.get_context("fork").Process(
        target=lambda: sys.exit(count_ops(BIG) != expected), daemon=True
    )
    child.start()
    child.join(timeout=120)
    assert child.exitcode == 0
