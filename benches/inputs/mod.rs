//! Input that the benchmarks share.

use std::fmt::Write;

/// Loop nests and tensor code in the upstream dialects, in mlir-opt's layout.
pub fn kernels(count: usize) -> String {
    let mut text = String::new();
    for index in 0..count {
        let size = 8 + index % 120;
        let (buffer, tensor) =
            (format!("memref<{size}x64xf32>"), format!("tensor<{size}x{size}xf32>"));
        write!(
            text,
            "func.func @kernel{index}(%in: {buffer}, %out: {buffer}, %weights: {tensor}, %scale: f32) -> {tensor} {{
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = arith.constant {size} : index
  scf.for %row = %c0 to %rows step %c1 {{
    affine.for %column = 0 to 64 {{
      %value = memref.load %in[%row, %column] : {buffer}
      %scaled = arith.mulf %value, %scale fastmath<fast> : f32
      %is_less = arith.cmpf olt, %scaled, %value : f32
      %least = arith.select %is_less, %scaled, %value : f32
      memref.store %least, %out[%row, %column] : {buffer}
    }}
  }}
  %empty = tensor.empty() : {tensor}
  %product = linalg.matmul ins(%weights, %weights : {tensor}, {tensor}) outs(%empty : {tensor}) -> {tensor}
  return %product : {tensor}
}}
"
        )
        .unwrap();
    }
    text
}
