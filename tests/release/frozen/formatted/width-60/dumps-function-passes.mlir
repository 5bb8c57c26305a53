// A log of --mlir-print-ir-after-all for function passes: each dump is one function, whose callees are absent.
// -----// IR Dump After CSE (cse) //----- //
func.func @twice(%arg0: memref<8xf32>) {
  affine.for %arg1 = 0 to 4 {
    %0 = affine.apply affine_map<(d0) -> (d0 * 2)>(%arg1)
    %1 = affine.load %arg0[%0] : memref<8xf32>
    "my.use"(%1) {m = affine_map<(d0) -> (d0 + 1)>}
        : (f32) -> ()
  }
  return
}

// -----// IR Dump After Canonicalizer (canonicalize) //----- //
func.func @twice(%arg0: memref<8xf32>) {
  affine.for %arg1 = 0 to 4 {
    %0 = affine.load %arg0[%arg1 * 2] : memref<8xf32>
    "my.use"(%0) {m = affine_map<(d0) -> (d0 + 1)>}
        : (f32) -> ()
  }
  return
}

// -----// IR Dump After CSE (cse) //----- //
func.func @caller(%arg0: memref<8xf32>) {
  call @twice(%arg0) : (memref<8xf32>) -> ()
  return
}

// -----// IR Dump After Canonicalizer (canonicalize) //----- //
func.func @caller(%arg0: memref<8xf32>) {
  call @twice(%arg0) : (memref<8xf32>) -> ()
  return
}
