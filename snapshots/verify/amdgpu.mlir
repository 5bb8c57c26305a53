func.func @f(%a: memref<8xf32>, %b: i32) {
  %r = "amdgpu.raw_buffer_load"(%a, %b) <{boundsCheck = true, operandSegmentSizes = array<i32: 1, 1, 0>}> : (memref<8xf32>, i32) -> f32
  return
}

// -----
// bad: a buffer has an index for each dimension
func.func @f(%a: memref<8x8xf32>, %b: i32) {
  %r = "amdgpu.raw_buffer_load"(%a, %b) <{boundsCheck = true, operandSegmentSizes = array<i32: 1, 1, 0>}> : (memref<8x8xf32>, i32) -> f32
  return
}
