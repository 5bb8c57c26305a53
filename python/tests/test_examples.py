"""The examples and the manual give what they say."""

import doctest
import re
import subprocess
import sys
from pathlib import Path

import numpy

ROOT = Path(__file__).parents[2]
MODEL = ROOT / "python/examples/model.mlir"


def run(example, *arguments):
    command = [sys.executable, ROOT / "python/examples" / example, *arguments]
    return subprocess.check_output(command, text=True).splitlines()


def test_flops():
    assert run("flops.py", MODEL) == [
        # An 8x16 matrix times a 16x16 one takes 2 * 8 * 16 * 16.
        "model.py:11: 12,288 FLOPs = 4096 + 4096 + 4096",
        "model.py:12: 2,048 FLOPs = 2048",
        "model.py:14: 6,144 FLOPs = 2048 + 4096",
        "model.py:15: 8,192 FLOPs = 4096 + 4096",
    ]


def test_call_graph():
    assert [line.strip() for line in run("call_graph.py", MODEL) if "->" in line] == [
        '"main" -> "_var" [label=2];',
        '"main" -> "tril" [label=1];',
        '"main" -> "_where_0" [label=1];',
        '"_var" -> "_where" [label=1];',
    ]


def test_weights(tmp_path):
    saved = tmp_path / "weights.npz"
    assert run("weights.py", MODEL, saved)[0] == "line 5: stablehlo.constant float32[16, 16]"
    blobs = re.findall(r'dense<"0x(\w+)">', MODEL.read_text())
    with numpy.load(saved) as arrays:
        assert [array.tobytes() for array in arrays.values()] == list(map(bytes.fromhex, blobs))


def test_the_manual(monkeypatch):
    monkeypatch.chdir(ROOT)
    for page in "README.md", "docs/python.md":
        blocks = re.findall(r"```pycon\n(.*?)```", Path(page).read_text(encoding="utf-8"), re.S)
        test = doctest.DocTestParser().get_doctest("\n".join(blocks), {}, page, page, 0)
        failed, attempted = doctest.DocTestRunner().run(test)
        assert (failed, attempted > 0) == (0, True)
