"""Format, check and parse textual MLIR in any dialect, without LLVM.

>>> import mlirkit
>>> module = mlirkit.parse("%zeros = arith.constant dense<0.0> : tensor<2x3xf32>")
>>> [op.result.type.shape for op in module.walk("arith.constant")]
[[2, 3]]
"""

# The command starts through this file, so it imports nothing else.
from ._native import (
    Attribute,
    Block,
    Diagnostic,
    Dialects,
    Diff,
    DiffLine,
    Edit,
    Error,
    Frame,
    Function,
    Grammar,
    GrammarField,
    Location,
    Module,
    Operation,
    OpOperand,
    Region,
    SymbolTable,
    Type,
    Value,
    __version__,
    check,
    diff,
    format,
    parse,
    parse_chunks,
    parse_file,
)

__all__ = [
    "Attribute",
    "Block",
    "Diagnostic",
    "Dialects",
    "Diff",
    "DiffLine",
    "Edit",
    "Error",
    "Frame",
    "Function",
    "Grammar",
    "GrammarField",
    "Location",
    "Module",
    "OpOperand",
    "Operation",
    "Region",
    "SymbolTable",
    "Type",
    "Value",
    "__version__",
    "check",
    "diff",
    "format",
    "parse",
    "parse_chunks",
    "parse_file",
]
