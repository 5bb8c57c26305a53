"""Cuts a dump of llvm-tblgen into seeds for the `import` target, one for each definition.

A whole dump has a megabyte of records that no definition uses.

Usage: llvm-tblgen --dump-json FILE | split_records.py PREFIX
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

UNUSED_FIELDS = {"!fields", "!locs", "description", "summary", "body", "builders", "methods"}


def references(value: Any) -> Iterator[str]:
    if isinstance(value, dict):
        if value.get("kind") == "def":
            yield value["def"]
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            yield from references(item)


def seed(dump: dict[str, Any], root: str) -> dict[str, Any]:
    records: dict[str, Any] = {}
    pending = [root]
    while pending:
        name = pending.pop()
        if name not in records:
            fields = dump[name].items()
            records[name] = {key: it for key, it in fields if it and key not in UNUSED_FIELDS}
            pending.extend(references(records[name]))
    classes = {
        name: [it for it in members if it in records]
        for name, members in dump["!instanceof"].items()
    }
    return {"!instanceof": {name: it for name, it in classes.items() if it}, **records}


def main() -> None:
    dump = json.load(sys.stdin)
    for kind in ("Op", "AttrOrTypeDef"):
        for name in dump["!instanceof"].get(kind, []):
            text = json.dumps(seed(dump, name), separators=(",", ":"))
            Path(f"{sys.argv[1]}-{name}.json").write_text(text)


if __name__ == "__main__":
    main()
