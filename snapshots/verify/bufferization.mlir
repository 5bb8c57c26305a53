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

// -----
func.func @f(%t: tensor<?xf32>, %m: memref<4xf32>, %n: index) {
  %0 = bufferization.alloc_tensor(%n) : tensor<?xf32>
  %1 = bufferization.alloc_tensor() copy(%t) : tensor<?xf32>
  bufferization.materialize_in_destination %t in writable %m : (tensor<?xf32>, memref<4xf32>) -> ()
  return
}

// -----
// bad: an allocation has its dynamic sizes
func.func @f() {
  %0 = bufferization.alloc_tensor() : tensor<?xf32>
  return
}

// -----
// bad: a copy has no sizes
func.func @f(%t: tensor<?xf32>, %n: index) {
  %0 = bufferization.alloc_tensor(%n) copy(%t) : tensor<?xf32>
  return
}

// -----
// bad: a buffer has the shape of its tensor
func.func @f(%t: tensor<?xf32>) {
  %0 = bufferization.to_buffer %t : tensor<?xf32> to memref<4xf32>
  return
}

// -----
// bad: a tensor has the shape of its buffer
func.func @f(%m: memref<?xf32>) {
  %0 = bufferization.to_tensor %m : memref<?xf32> to tensor<4xf32>
  return
}

// -----
// bad: a destination tensor is returned
func.func @f(%t: tensor<4xf32>) {
  bufferization.materialize_in_destination %t in %t : (tensor<4xf32>, tensor<4xf32>) -> ()
  return
}

// -----
// bad: a destination tensor is not writable
func.func @f(%t: tensor<4xf32>) {
  %0 = bufferization.materialize_in_destination %t in writable %t : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----
// bad: a destination memref is writable
func.func @f(%t: tensor<4xf32>, %m: memref<4xf32>) {
  bufferization.materialize_in_destination %t in %m : (tensor<4xf32>, memref<4xf32>) -> ()
  return
}

// -----
// bad: a destination has the shape of its source
func.func @f(%t: tensor<4xf32>, %m: memref<8xf32>) {
  bufferization.materialize_in_destination %t in writable %m : (tensor<4xf32>, memref<8xf32>) -> ()
  return
}

// -----
// bad: each buffer has a condition
func.func @f(%m: memref<4xf32>, %c: i1) {
  bufferization.dealloc (%m : memref<4xf32>) if (%c, %c)
  return
}
