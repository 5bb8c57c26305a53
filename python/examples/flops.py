"""The FLOPs of each matrix product in a JAX model, by the line of Python that made it.

JAX writes such a file with `jax.jit(f).lower(x).as_text(debug_info=True)`.
"""

import math
import sys
from collections import defaultdict

import mlirkit

products: defaultdict[tuple[str, int], list[int]] = defaultdict(list)
for op in mlirkit.parse_file(sys.argv[1]).walk("stablehlo.dot_general"):
    contracted = op.dot_dimension_numbers.parameters["lhs_contracting_dimensions"]
    sizes = op.result.type.shape + [op.lhs.type.shape[axis] for axis in contracted]
    line = (op.location.filename or "unknown", op.location.start_line or 0)
    # Each term of each sum takes a multiplication and an addition. A `?` counts as one.
    products[line].append(2 * math.prod(1 if size is None else size for size in sizes))

for (file, number), flops in sorted(products.items()):
    print(f"{file}:{number}: {sum(flops):,} FLOPs = {' + '.join(map(str, flops))}")
