# The docstrings are those of the module, repeated for editors. A test holds the two together.

from collections.abc import Iterable, Iterator, Mapping
from os import PathLike
from typing import Any, Literal, NoReturn, SupportsFloat, SupportsIndex, TypeAlias, final

from typing_extensions import Self

_Path: TypeAlias = str | PathLike[str]
_Source: TypeAlias = str | PathLike[str]
_Dialects: TypeAlias = Dialects | _Path | Iterable[_Path]
_Visibility: TypeAlias = Literal["public", "private", "nested"]
_TypeKind: TypeAlias = Literal[
    "integer",
    "index",
    "float",
    "none",
    "complex",
    "tuple",
    "function",
    "vector",
    "tensor",
    "memref",
    "dialect",
]
_AttributeKind: TypeAlias = Literal[
    "unit",
    "bool",
    "integer",
    "float",
    "string",
    "type",
    "array",
    "dictionary",
    "symbol_reference",
    "affine_map",
    "integer_set",
    "strided_layout",
    "dense_array",
    "dense_elements",
    "sparse_elements",
    "dense_resource",
    "distinct",
    "location",
    "dialect",
]
# `None`, where a caller usually knows that it is not. Like typeshed's `MaybeNone`, it forces no test.
_RarelyNone: TypeAlias = Any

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
    "_run_command",
    "check",
    "diff",
    "format",
    "parse",
    "parse_chunks",
    "parse_file",
]
__version__: str

def parse(source: _Source, *, dialects: _Dialects | None = None, name: str | None = None) -> Module:
    """Reads and verifies a module. A `str` is the text itself, and a `Path` names a file.

    `dialects` adds grammars, and `name` is what findings and locations call the text. Raises
    `Error` if the text is not valid. An op without a grammar is no error, but is opaque.
    """

def parse_file(path: _Path, *, dialects: _Dialects | None = None) -> Module:
    """Like `parse`, for a file whose path may be a `str`."""

def parse_chunks(
    source: _Source, *, dialects: _Dialects | None = None, name: str | None = None
) -> list[Module]:
    """Like `parse`, but with a module for each chunk between `// -----` lines, as in a lit test.

    A chunk that is invalid on purpose, with `expected-error`, is left out.
    """

def check(
    source: _Source,
    *,
    dialects: _Dialects | None = None,
    name: str | None = None,
    syntax_only: bool = False,
    lit: bool = False,
) -> list[Diagnostic]:
    """What `mlirkit check` finds in a text or a file: errors, warnings and notes, up to 100.

    With `syntax_only`, no op is held to a grammar, so any version of MLIR passes. With `lit`,
    FileCheck lines that test nothing get a warning.
    """

def format(
    source: _Source, *, width: int | None = None, indent: int = 2, name: str | None = None
) -> str:
    """A text or a file as `mlirkit fmt` lays it out. Only whitespace changes, and no file is written.

    With a `width`, ops that reach past that column are wrapped. Raises `Error` for a syntax error.
    """

def diff(
    old: _Source,
    new: _Source,
    *,
    dialects: _Dialects | None = None,
    locations: bool = False,
    context: int = 3,
) -> Diff:
    """Compares two texts or files as `mlirkit diff` does, in any dialect and even with errors.

    With `locations`, another `loc(…)` is a difference. `context` ops are shown around a change.
    """

def _run_command() -> NoReturn:
    """Runs the `mlirkit` command on `sys.argv`, and ends the process."""

class Error(ValueError):
    """A text that is not valid, or cannot be printed or changed as asked. `diagnostics` says why."""

    diagnostics: list[Diagnostic]

@final
class Diagnostic:
    """An error, a warning or a note. Lines and columns count from one, and columns in characters."""

    @property
    def path(self) -> str:
        """The name of the file."""
    @property
    def line(self) -> int:
        """The first line."""
    @property
    def column(self) -> int:
        """The first column."""
    @property
    def end_line(self) -> int:
        """The last line."""
    @property
    def end_column(self) -> int:
        """The column just past the end."""
    @property
    def severity(self) -> Literal["error", "warning", "note"]:
        """`error`, `warning` or `note`."""
    @property
    def code(self) -> str:
        """The kind of finding, such as `undefined-name`. It is the same in every release."""
    @property
    def message(self) -> str:
        """One line that names the cause."""
    @property
    def help(self) -> str | None:
        """Advice on how to fix the fault."""
    @property
    def report(self) -> str:
        """The finding drawn with its lines, as the command shows it."""
    def __eq__(self, value: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Module:
    """The IR of a text. It never changes: `edit` makes another text."""

    @staticmethod
    def parse(
        source: _Source, *, dialects: _Dialects | None = None, name: str | None = None
    ) -> Module:
        """The same as `mlirkit.parse`."""
    @property
    def operation(self) -> Operation:
        """The `builtin.module` op, which the text may only imply."""
    @property
    def body(self) -> Block:
        """The block of the module."""
    @property
    def source(self) -> str:
        """The text that was parsed."""
    @property
    def functions(self) -> tuple[Function, ...]:
        """Every function that has a grammar, at any depth."""
    @property
    def symbols(self) -> SymbolTable:
        """The symbols directly in the module, in any dialect."""
    def walk(self, *names: str) -> Iterator[Operation]:
        """Every op that has one of these names, or every op. Parents come before their children."""
    def print(
        self, *, generic: bool = False, local_scope: bool = False, debuginfo: bool = False
    ) -> str:
        """Returns the module as mlir-opt prints it, without the comments and names of the source.

        `local_scope` expands aliases, and `debuginfo` adds locations. Raises `Error` if `generic`
        is asked of an opaque op.
        """
    def edit(self) -> Edit:
        """Starts a set of changes to the source, which keep its comments, names and layout."""

@final
class Operation:
    """An op. The fields that its grammar names are attributes of this object, as in `op.lhs`."""

    @property
    def name(self) -> str:
        """The name with its dialect, such as `arith.addi`."""
    @property
    def operation(self) -> Operation:
        """The op itself, as with upstream's op views."""
    @property
    def is_opaque(self) -> bool:
        """Whether the op is kept as text, for lack of a grammar.

        Its operands are then the values that it mentions, its attributes those between braces, and
        the types of its results those that their uses give.
        """
    @property
    def grammar(self) -> Grammar | None:
        """The grammar of the op's name, if there is one."""
    @property
    def operands(self) -> tuple[Value, ...]:
        """The values that the op uses."""
    @property
    def results(self) -> tuple[Value, ...]:
        """The values that the op defines."""
    @property
    def result(self) -> Value:
        """The only result. Raises `ValueError` if there are more or none."""
    @property
    def regions(self) -> tuple[Region, ...]:
        """The regions."""
    @property
    def successors(self) -> tuple[Block, ...]:
        """The blocks that the op may branch to."""
    @property
    def attributes(self) -> Mapping[str, Attribute]:
        """The attributes and the properties, by name."""
    @property
    def location(self) -> Location:
        """The `loc(…)`, or else the op's place in the text."""
    @property
    def parent(self) -> Operation | None:
        """The op around this one."""
    @property
    def block(self) -> Block | None:
        """The block that the op is in."""
    @property
    def source(self) -> str | None:
        """The op as it is written, with its regions. `None` if it is only implied."""
    @property
    def position(self) -> tuple[int, int] | None:
        """The line and the column of the op's name in the text, counted from one."""
    @property
    def symbol_name(self) -> str | None:
        """The name of the symbol that the op defines, without `@`."""
    @property
    def visibility(self) -> _Visibility:
        """`public`, `private` or `nested`."""
    def operand(self, name: str) -> Value:
        """The operand that the grammar calls `name`. Raises `KeyError` unless there is exactly one."""
    def field(self, name: str) -> Any:
        """What the grammar calls `name`: an operand, result, attribute, region, successor or argument.

        A variadic field is a tuple, and an absent one is `None`. Raises `KeyError` for other names.
        """
    def resolve(self, reference: Attribute | str) -> Operation | None:
        """The op that a symbol reference in this one means. A `str` is one name, without `@`."""
    def walk(self, *names: str) -> Iterator[Operation]:
        """This op and those in it, or only those that have one of these names. Parents come first."""
    def get_asm(self) -> str:
        """The op as mlir-opt prints it in its module, which `str` gives too."""
    def __getattr__(self, name: str, /) -> Any: ...
    def __eq__(self, value: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Region:
    """A list of blocks in an op."""

    @property
    def blocks(self) -> tuple[Block, ...]:
        """The blocks, which iterating over the region gives too."""
    @property
    def owner(self) -> Operation:
        """The op that has the region."""
    def __iter__(self) -> Iterator[Block]: ...
    def __eq__(self, value: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Block:
    """A list of ops, with arguments."""

    @property
    def name(self) -> str | None:
        """The label in the text, such as `^bb1`."""
    @property
    def arguments(self) -> tuple[Value, ...]:
        """The arguments."""
    @property
    def operations(self) -> tuple[Operation, ...]:
        """The ops, which iterating over the block gives too."""
    @property
    def successors(self) -> tuple[Block, ...]:
        """The blocks that the last op may branch to."""
    @property
    def predecessors(self) -> tuple[Block, ...]:
        """The block of each branch to this one."""
    @property
    def region(self) -> Region | None:
        """The region that the block is in. `None` for a label that only an opaque op mentions."""
    @property
    def owner(self) -> Operation | None:
        """The op that has the region."""
    def __iter__(self) -> Iterator[Operation]: ...
    def __eq__(self, value: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Value:
    """A result of an op, or an argument of a block."""

    @property
    def name(self) -> str | None:
        """The name in the text, as a use spells it: `%sum`, or `%pair#1`."""
    @property
    def type(self) -> Type | _RarelyNone:
        """The type. `None` if only the dialect's C++ could work it out, and no use spells it."""
    @property
    def owner(self) -> Operation | Block | None:
        """The op or the block that defines the value. `None` if the text of an opaque op may."""
    @property
    def defining_op(self) -> Operation | None:
        """The op that has the value as a result, if any does."""
    @property
    def result_number(self) -> int:
        """The index of a result."""
    @property
    def arg_number(self) -> int:
        """The index of a block argument."""
    @property
    def location(self) -> Location:
        """The `loc(…)` of the argument or of the op, or else its place in the text."""
    @property
    def uses(self) -> tuple[OpOperand, ...]:
        """Each operand that is this value, in the order of the text."""
    @property
    def users(self) -> tuple[Operation, ...]:
        """Each op that uses the value, once, in the order of the text."""
    def __eq__(self, value: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class OpOperand:
    """One use of a value."""

    @property
    def owner(self) -> Operation:
        """The op that uses the value."""
    @property
    def operand_number(self) -> int:
        """The index of the operand."""
    def __eq__(self, value: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Function:
    """A function-like op that has a grammar, such as `func.func` or `llvm.func`."""

    @property
    def operation(self) -> Operation:
        """The op."""
    @property
    def name(self) -> str:
        """The name of the symbol, without `@`."""
    @property
    def visibility(self) -> _Visibility:
        """`public`, `private` or `nested`."""
    @property
    def type(self) -> Type:
        """The function's type, with its `inputs` and `results`."""
    @property
    def is_external(self) -> bool:
        """Whether the function is a declaration, without a body."""
    @property
    def entry_block(self) -> Block | None:
        """The first block of the body. `None` for a declaration."""
    @property
    def arguments(self) -> tuple[Value, ...]:
        """The arguments of the entry block. A declaration has none."""
    @property
    def arg_attrs(self) -> tuple[Mapping[str, Attribute], ...]:
        """The attributes of each argument."""
    @property
    def result_attrs(self) -> tuple[Mapping[str, Attribute], ...]:
        """The attributes of each result."""
    def walk(self, *names: str) -> Iterator[Operation]:
        """The same as `walk` of the op."""
    def __eq__(self, value: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class SymbolTable:
    """The symbols directly in an op, by name without `@`. Iterating gives the names."""

    def __new__(cls, op: Operation) -> Self: ...
    def get(self, name: str) -> Operation | None:
        """The symbol of this name, if there is one."""
    def __getitem__(self, key: str, /) -> Operation: ...
    def __contains__(self, key: str, /) -> bool: ...
    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[str]: ...

@final
class Type:
    """A type. A property of another `kind` raises `AttributeError`.

    `str` gives its MLIR, and types of different modules are equal if that is.
    """

    @property
    def kind(self) -> _TypeKind:
        """The sort of type, such as `integer`, `tensor`, or `dialect` for any with a `!`."""
    @property
    def width(self) -> int:
        """The bits of an integer or a float."""
    @property
    def is_signed(self) -> bool:
        """Whether an integer is `si…`."""
    @property
    def is_unsigned(self) -> bool:
        """Whether an integer is `ui…`."""
    @property
    def is_signless(self) -> bool:
        """Whether an integer is `i…`."""
    @property
    def shape(self) -> list[int | _RarelyNone]:
        """The sizes of a ranked tensor, memref or vector, with `None` for a `?`."""
    @property
    def rank(self) -> int:
        """The number of sizes."""
    @property
    def has_rank(self) -> bool:
        """Whether a tensor, memref or vector has a `shape`."""
    @property
    def has_static_shape(self) -> bool:
        """Whether a tensor, memref or vector has a `shape` without a `?`."""
    @property
    def element_type(self) -> Type:
        """The element type of a tensor, memref, vector or complex type."""
    @property
    def scalable_dims(self) -> list[bool]:
        """For each size of a vector, whether it is scalable."""
    @property
    def encoding(self) -> Attribute | None:
        """The encoding of a tensor, if it has one."""
    @property
    def layout(self) -> Attribute | None:
        """The layout of a memref, unless that is the identity."""
    @property
    def memory_space(self) -> Attribute | None:
        """The memory space of a memref, unless that is the default."""
    @property
    def inputs(self) -> tuple[Type, ...]:
        """The inputs of a function type or an `!llvm.func`."""
    @property
    def results(self) -> tuple[Type, ...]:
        """The results of a function type or an `!llvm.func`."""
    @property
    def types(self) -> tuple[Type, ...]:
        """The types in a tuple."""
    @property
    def name(self) -> str:
        """The name of a dialect's type, such as `llvm.ptr`."""
    @property
    def parameters(self) -> Mapping[str, Attribute]:
        """The parameters of a dialect's type that has a grammar, by name."""
    def __eq__(self, value: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Attribute:
    """An attribute. A property of another `kind` raises `AttributeError`.

    `int`, `float`, `len`, indexing and iteration act on its `value`, and `numpy.asarray` gives its
    numbers. `str` gives its MLIR. Attributes of different modules are equal if that is, unless they
    name a resource or are distinct.
    """

    @property
    def kind(self) -> _AttributeKind:
        """The sort of attribute, such as `integer`, `dense_elements`, or `dialect` for any with a `#`."""
    @property
    def type(self) -> Type | _RarelyNone:
        """The type, as in `1 : i32`, if there is one."""
    @property
    def value(self) -> Any:
        """The attribute in Python's terms.

        That is a number, a `str`, a `Type` or a `Location`; a tuple or a mapping of attributes; a
        flat tuple of dense elements; a symbol's name, or a tuple for a nested one; or the `case` of
        a dialect's attribute that wraps an enum.
        """
    @property
    def case(self) -> str | None:
        """The case of an enum, or its flags with their separators. `None` for any other attribute."""
    @property
    def name(self) -> str:
        """The name of a dialect's attribute, such as `arith.fastmath`, or the key of a resource."""
    @property
    def parameters(self) -> Mapping[str, Attribute]:
        """The parameters of a dialect's attribute that has a grammar, by name."""
    @property
    def is_splat(self) -> bool:
        """Whether this is a `dense<…>` with one value for all its elements, of which it has some."""
    def get_splat_value(self) -> Any:
        """The one value of a splat. Raises `ValueError` for any other attribute."""
    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any: ...
    def __bool__(self) -> bool: ...
    def __int__(self) -> int: ...
    def __float__(self) -> float: ...
    def __len__(self) -> int: ...
    def __getitem__(self, key: SupportsIndex | slice | str, /) -> Any: ...
    def __iter__(self) -> Iterator[Any]: ...
    def __eq__(self, value: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Location:
    """Where an op came from.

    `filename` and the lines and columns are those of the first of the `frames`, and `None` if there
    is none. A property of another `kind` raises `AttributeError`.
    """

    @property
    def kind(self) -> Literal["unknown", "file", "name", "callsite", "fused", "dialect"]:
        """`unknown`, `file`, `name`, `callsite`, `fused`, or `dialect` for a dialect's own."""
    @property
    def frames(self) -> tuple[Frame, ...]:
        """The call stack, innermost first. Of a fused location, the first part with a file counts."""
    @property
    def filename(self) -> str | None:
        """The name of the file."""
    @property
    def start_line(self) -> int | None:
        """The first line."""
    @property
    def start_col(self) -> int | None:
        """The first column."""
    @property
    def end_line(self) -> int | None:
        """The last line."""
    @property
    def end_col(self) -> int | None:
        """The last column."""
    @property
    def name_str(self) -> str:
        """The name of a `name` location."""
    @property
    def child_loc(self) -> Location | None:
        """What a `name` location names, unless that is unknown."""
    @property
    def callee(self) -> Location:
        """The place in the function that a `callsite` calls."""
    @property
    def caller(self) -> Location:
        """The place of the call of a `callsite`."""
    @property
    def locations(self) -> tuple[Location, ...]:
        """The parts of a `fused` location."""
    @property
    def metadata(self) -> Attribute | None:
        """The attribute between the `<` and `>` of a `fused` location."""
    def __eq__(self, value: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Frame:
    """One entry of a call stack."""

    @property
    def name(self) -> str | None:
        """The nearest name around the place, which is often that of a function."""
    @property
    def filename(self) -> str:
        """The name of the file."""
    @property
    def start_line(self) -> int:
        """The first line."""
    @property
    def start_col(self) -> int:
        """The first column."""
    @property
    def end_line(self) -> int:
        """The last line."""
    @property
    def end_col(self) -> int:
        """The last column."""
    def __eq__(self, value: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Edit:
    """A queue of changes to the source of a module. Only the bytes concerned change.

    Each method takes an op or a function of that module, and returns the edit.
    """

    def set_attribute(
        self,
        op: Operation | Function,
        name: str,
        value: str | SupportsFloat | Attribute | Type | None = None,
    ) -> Self:
        """Sets an attribute, in a dictionary or in the op's own syntax.

        A `str` is MLIR, so a string needs its quotes, or else the case of an enum. A number keeps
        the type of the value that it replaces. Without a value, the attribute is `unit`.
        """
    def remove_attribute(self, op: Operation | Function, name: str) -> Self:
        """Removes an entry from the op's dictionary, if it is there."""
    def set_visibility(self, op: Operation | Function, visibility: _Visibility) -> Self:
        """Makes a symbol `public`, `private` or `nested`."""
    def rename_symbol(self, op: Operation | Function, name: str) -> Self:
        """Renames a symbol and every reference to it. `name` has no `@`."""
    def erase(self, op: Operation | Function) -> Self:
        """Erases an op and everything in it. Uses of its results or its symbol stay."""
    def finish(self) -> str:
        """Returns the changed text.

        Raises `Error` if a change cannot be made, or would add an error. The exception is a name
        that `erase` leaves undefined.
        """

@final
class Dialects:
    """The built-in grammars, with those of these `.ops` files or folders of them.

    Make one to load them once for many files. Raises `Error` if a grammar is faulty.
    """

    def __new__(cls, *paths: _Path) -> Self: ...
    def grammar(self, name: str) -> Grammar:
        """The grammar of an op, `arith.addi`, a type, `!llvm.ptr`, or an attribute, `#llvm.linkage`.

        Raises `KeyError` if there is none.
        """
    @property
    def operations(self) -> list[str]:
        """The name of each op that has a grammar."""
    @property
    def warnings(self) -> list[Diagnostic]:
        """What is doubtful in the added grammars."""

@final
class Grammar:
    """What mlirkit knows of one op, type or attribute."""

    @property
    def name(self) -> str:
        """The name with its dialect."""
    @property
    def is_exact(self) -> bool:
        """Whether the grammar gives all of the meaning. Otherwise the custom form is opaque."""
    @property
    def syntax(self) -> str | None:
        """The custom form, for people to read. `None` if there is only the generic form."""
    @property
    def traits(self) -> list[str]:
        """The traits, as a `.ops` file calls them: `terminator`, `isolated`, `call` and so on."""
    @property
    def fields(self) -> list[GrammarField]:
        """The named parts."""

@final
class GrammarField:
    """One named part of a `Grammar`, or a list of such parts."""

    @property
    def name(self) -> str:
        """The name, as in TableGen."""
    @property
    def role(self) -> Literal["operand", "result", "attribute", "region", "successor", "argument"]:
        """`operand`, `result`, `attribute`, `region`, `successor`, or a region's `argument`."""
    @property
    def is_optional(self) -> bool:
        """Whether the field holds one item or none."""
    @property
    def is_variadic(self) -> bool:
        """Whether the field holds any number of items."""
    @property
    def default(self) -> str | None:
        """The default of an attribute, as MLIR."""
    @property
    def cases(self) -> list[str]:
        """The names of the cases or the flags of an enum."""

@final
class Diff:
    """The differences between two texts. It is false if there are none, and prints as a unified diff."""

    @property
    def lines(self) -> list[DiffLine]:
        """The removed and the added lines, in the order of the diff."""
    @property
    def added(self) -> dict[str, int]:
        """How many ops of each name only the new text has."""
    @property
    def removed(self) -> dict[str, int]:
        """How many ops of each name only the old text has."""
    @property
    def changed(self) -> dict[str, int]:
        """How many ops of each name have other operands, attributes, types or arguments."""
    def __bool__(self) -> bool: ...

@final
class DiffLine:
    """A line that only one of two texts has."""

    @property
    def kind(self) -> Literal["removed", "added"]:
        """`removed` or `added`."""
    @property
    def line(self) -> int:
        """Its number in its own text, from one."""
    @property
    def text(self) -> str:
        """Its words. A big literal is given as its size and its hash."""
    @property
    def symbol(self) -> str | None:
        """The symbol that it is in, such as `@model::@main`."""
