"""Times parsing a module and walking its ops from Python, beside `jaxlib.mlir.ir`.

Run it where mlirkit's wheel and `jax` are installed. It also times the start of the command.
"""

import json
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

RUNS = 5
SIZE = 20_000_000

# Reads a text, and gives the function that counts its ops by name.
Parser = Callable[[str], Callable[[], Counter[str]]]


def layer(index: int, has_locations: bool) -> str:
    """A dense layer with a softmax, as JAX writes it."""
    rows, size = 8 + index % 56, 64 + index % 7 * 32
    x, w, row = (f"tensor<{shape}xf32>" for shape in (f"{rows}x{size}", f"{size}x{size}", rows))
    ops = [
        "%cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>",
        "%0 = stablehlo.dot_general %arg0, %arg1, contracting_dims = [1] x [0], "
        f"precision = [DEFAULT, DEFAULT] : ({x}, {w}) -> {x}",
        f"%1 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> {x}",
        f"%2 = stablehlo.maximum %0, %1 : {x}",
        f"%3 = stablehlo.exponential %2 : {x}",
        "%4 = stablehlo.reduce(%3 init: %cst) applies stablehlo.add across dimensions = [1] "
        f": ({x}, tensor<f32>) -> {row}",
        f"%5 = stablehlo.broadcast_in_dim %4, dims = [0] : ({row}) -> {x}",
        f"%6 = stablehlo.divide %3, %5 : {x}",
        f"%7 = stablehlo.add %6, %arg0 : {x}",
        f"return %7 : {x}",
    ]
    if has_locations:
        ops = [f"{op} loc(#loc{(index * 10 + line) % 5000})" for line, op in enumerate(ops)]
    body = "".join(f"  {op}\n" for op in ops)
    return f"func.func @layer{index}(%arg0: {x}, %arg1: {w}) -> {x} {{\n{body}}}\n"


def model(has_locations: bool) -> str:
    layers = [layer(index, has_locations) for index in range(SIZE // len(layer(99, has_locations)))]
    aliases = (
        f'#loc{number} = loc(callsite("layer"("model.py":{number}:4) at "main"("model.py":1:0)))\n'
        for number in range(5000 if has_locations else 0)
    )
    return "".join([*layers, *aliases])


def mlirkit_parser() -> Parser:
    import mlirkit

    def parse(text: str) -> Callable[[], Counter[str]]:
        module = mlirkit.parse(text)
        return lambda: Counter(op.name for op in module.walk())

    return parse


def jaxlib_parser() -> Parser:
    from jax._src.interpreters.mlir import make_ir_context
    from jaxlib.mlir import ir

    context = make_ir_context()

    def parse(text: str) -> Callable[[], Counter[str]]:
        module, advance = ir.Module.parse(text, context), ir.WalkResult.ADVANCE

        def walk() -> Counter[str]:
            names: list[str] = []

            def visit(op: Any) -> Any:
                names.append(op.name)
                return advance

            module.operation.walk(visit)
            return Counter(names)

        return walk

    return parse


def measure(library: str, path: Path) -> None:
    """One run, in a process of its own. Importing the library is not timed."""
    parse = mlirkit_parser() if library == "mlirkit" else jaxlib_parser()
    text = path.read_text()
    before, start = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, time.perf_counter()
    walk = parse(text)
    parsed = time.perf_counter()
    counts = walk()
    end, peak = time.perf_counter(), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    figures = [parsed - start, end - parsed, end - start, (peak - before) * 1024 / 1e6]
    print(json.dumps({"figures": figures, "counts": counts}))


def compare(name: str, path: Path) -> None:
    def run(library: str) -> Any:
        return json.loads(subprocess.check_output([sys.executable, __file__, library, path]))

    # The two take turns, so that noise hits both alike.
    rounds = [[run("mlirkit"), run("jaxlib")] for _ in range(RUNS)]
    counts = rounds[0][0]["counts"]
    assert counts == rounds[0][1]["counts"], "the two must see the same ops"
    ours, theirs = (
        [statistics.median(both[side]["figures"][figure] for both in rounds) for figure in range(4)]
        for side in range(2)
    )
    cells = [f"{it[0] * 1e3:.0f} + {it[1] * 1e3:.0f} ms, {it[3]:.0f} MB" for it in (ours, theirs)]
    size = f"{path.stat().st_size / 1e6:.0f} MB, {sum(counts.values()):,} ops"
    print(f"| {name}, {size} | {' | '.join(cells)} | {theirs[2] / ours[2]:.1f}x |")


def milliseconds(command: list[str]) -> float:
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return (time.perf_counter() - start) * 1e3


def main() -> None:
    print("| Input | mlirkit | jaxlib | Speed |\n| --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "model.mlir"
        for name, has_locations in [("Without locations", False), ("With locations", True)]:
            path.write_text(model(has_locations))
            compare(name, path)
    version = [str(Path(sys.executable).with_name("mlirkit")), "--version"]
    rounds = [(milliseconds(version), milliseconds([sys.executable, "-c", ""])) for _ in range(200)]
    command, python = map(statistics.median, zip(*rounds, strict=True))
    print(f"\n`mlirkit --version` takes {command:.0f} ms, and an empty Python {python:.0f} ms.")


if __name__ == "__main__":
    measure(sys.argv[1], Path(sys.argv[2])) if sys.argv[1:] else main()
