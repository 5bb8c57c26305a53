func.func private @square(%x: f32) -> f32 {
  %square = arith.mulf %x, %x : f32
  return %square : f32
}

func.func @scale(%values: memref<64xf32>, %by: f32) {
  affine.for %i = 0 to 64 {
    %value = affine.load %values[%i] : memref<64xf32>
    %factor = func.call @square(%by) : (f32) -> f32
    %scaled = arith.mulf %value, %factor : f32
    affine.store %scaled, %values[%i] : memref<64xf32>
  }
  return
}
