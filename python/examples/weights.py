"""Saves the constant tensors of a model, in any dialect, as one `.npz` file."""

import sys
from typing import Any

import numpy

import mlirkit

weights: dict[str, Any] = {}
for op in mlirkit.parse_file(sys.argv[1]).walk():
    for key, attribute in op.attributes.items():
        if attribute.kind in ("dense_elements", "dense_resource") and not attribute.is_splat:
            line, column = op.position or (0, 0)
            weights[f"{line}_{column}_{key}"] = array = numpy.asarray(attribute)
            print(f"line {line}: {op.name} {array.dtype}{list(array.shape)}")

numpy.savez(sys.argv[2], **weights)
print(f"{sum(array.size for array in weights.values()):,} numbers in {sys.argv[2]}")
