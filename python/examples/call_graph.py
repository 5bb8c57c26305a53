"""Which function calls which, and how often, in Graphviz's notation."""

import json
import sys
from collections import Counter

import mlirkit

print("digraph calls {")
for function in mlirkit.parse_file(sys.argv[1]).functions:
    calls: Counter[str] = Counter()
    for op in function.walk():
        # Dialects agree on this name. An indirect call has no such attribute.
        callee = op.attributes.get("callee")
        if callee and callee.kind == "symbol_reference" and (target := op.resolve(callee)):
            calls[target.symbol_name or ""] += 1
    caller = json.dumps(function.name, ensure_ascii=False)
    print(f"  {caller};")
    for name, count in calls.items():
        print(f"  {caller} -> {json.dumps(name, ensure_ascii=False)} [label={count}];")
print("}")
