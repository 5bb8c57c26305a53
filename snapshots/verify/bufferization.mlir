func.func @f(%t: tensor<4xf32> {bufferization.writable = true, bufferization.access = "read", bufferization.buffer_layout = affine_map<(d0) -> (d0)>}) {
  %0 = memref.alloc() {bufferization.manual_deallocation} : memref<4xf32>
  return
}

// -----
// bad: writable is a boolean
func.func @f(%t: tensor<4xf32> {bufferization.writable = 1}) {
  %0 = arith.constant 0 : index
  return
}

// -----
// bad: writable needs a body
func.func private @f(tensor<4xf32> {bufferization.writable = true})

// -----
// bad: access is one of four words
func.func @f(%t: tensor<4xf32> {bufferization.access = "all"}) {
  %0 = arith.constant 0 : index
  return
}

// -----
// bad: a buffer layout is a layout
func.func @f(%t: tensor<4xf32> {bufferization.buffer_layout = 1}) {
  %0 = arith.constant 0 : index
  return
}

// -----
// bad: the dialect knows its attributes
func.func @f() {
  %0 = memref.alloc() {bufferization.escape = [true]} : memref<4xf32>
  return
}
