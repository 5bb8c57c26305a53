"""What the wheel holds beside the module: the command, the stubs and their docstrings."""

import ast
import doctest
import inspect
import json
import shutil
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

import mlirkit

COMMAND = shutil.which("mlirkit", path=sysconfig.get_path("scripts"))


def run(*command, text=""):
    return subprocess.run(command, input=text, capture_output=True, encoding="utf-8", check=False)


def framed(message):
    body = json.dumps({"jsonrpc": "2.0", **message})
    return f"Content-Length: {len(body)}\r\n\r\n{body}".encode()


def receive(server):
    length = int(server.stdout.readline().split()[1])
    server.stdout.readline()
    return json.loads(server.stdout.read(length))


def start_server():
    server = subprocess.Popen([COMMAND, "lsp"], stdin=-1, stdout=-1, bufsize=-1)
    send(server, {"id": 1, "method": "initialize", "params": {"capabilities": {}}})
    assert receive(server)["result"]["serverInfo"]["name"] == "mlirkit"
    return server


def send(server, message):
    server.stdin.write(framed(message))
    server.stdin.flush()


@pytest.mark.parametrize("command", [[COMMAND], [sys.executable, "-m", "mlirkit"]])
def test_the_command_has_its_output_and_exit_statuses(command):
    assert run(*command, "--version").stdout == f"mlirkit {mlirkit.__version__}\n"
    formatted = run(*command, "fmt", "-", text="demo.op  %a,%b // größer")
    assert (formatted.returncode, formatted.stdout) == (0, "demo.op %a, %b // größer\n")
    assert run(*command, "check", "-", text="func.func @f(").returncode == 1
    usage = run(*command, "nothing")
    assert (usage.returncode, "Usage: mlirkit [OPTIONS]" in usage.stderr) == (2, True)


def test_the_language_server_finds_an_error():
    with start_server() as server:
        send(server, {"method": "initialized", "params": {}})
        document = {"uri": "untitled:a", "languageId": "mlir", "version": 1, "text": "t.a {k, k}"}
        send(server, {"method": "textDocument/didOpen", "params": {"textDocument": document}})
        assert receive(server)["params"]["diagnostics"][0]["code"] == "duplicate-key"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signal")
def test_ctrl_c_stops_the_command():
    # A shell starts a background job with this signal ignored, and children inherit that.
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    with start_server() as server:
        signal.signal(signal.SIGINT, previous)
        server.send_signal(signal.SIGINT)
        assert server.wait(timeout=60) == -signal.SIGINT


def test_numpy_is_optional():
    script = """
import sys; sys.modules["numpy"] = None
import mlirkit
print(mlirkit.parse("arith.constant dense<[1, 2]> : tensor<2xi8>").body.operations[0].value.value)
"""
    assert run(sys.executable, "-c", script).stdout == "(1, 2)\n"


def test_the_stubs_fit_the_module(tmp_path):
    # PyO3 folds `__getattr__` into `__getattribute__`.
    (tmp_path / "allowed").write_text("mlirkit._native.Operation.__getattr__")
    command = [sys.executable, "-m", "mypy.stubtest", "mlirkit", "--allowlist", "allowed"]
    checked = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert checked.returncode == 0, checked.stdout


def test_the_stubs_have_the_docstrings_of_the_module():
    def compare(owner, definitions):
        for node in definitions:
            if isinstance(node, ast.FunctionDef | ast.ClassDef) and not node.name.startswith("_"):
                docstring = inspect.getdoc(getattr(owner, node.name))
                assert docstring, node.name
                assert ast.get_docstring(node) == docstring
                compare(getattr(owner, node.name), node.body)

    stubs = Path(mlirkit.__file__).with_name("_native.pyi").read_text(encoding="utf-8")
    compare(mlirkit, ast.parse(stubs).body)
    assert doctest.testmod(mlirkit) == (0, 3)
