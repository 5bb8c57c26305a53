func.func @f(%a: tensor<8xf32, #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>>) {
  %r = "sparse_tensor.values"(%a) : (tensor<8xf32, #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>>) -> memref<?xf32>
  return
}

// -----
// bad: only a sparse tensor has values
func.func @f(%a: tensor<8xf32>) {
  %r = "sparse_tensor.values"(%a) : (tensor<8xf32>) -> memref<?xf32>
  return
}

// -----
// bad: values have the tensor's element type
func.func @f(%a: tensor<8xf32, #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>>) {
  %r = "sparse_tensor.values"(%a) : (tensor<8xf32, #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>>) -> memref<?xf64>
  return
}

// -----
func.func @f(%a: tensor<8xf32, #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>>) {
  %r = "sparse_tensor.positions"(%a) <{level = 0 : index}> : (tensor<8xf32, #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>>) -> memref<?xindex>
  return
}

// -----
// bad: a level is one of the encoding
func.func @f(%a: tensor<8xf32, #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>>) {
  %r = "sparse_tensor.positions"(%a) <{level = 1 : index}> : (tensor<8xf32, #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>>) -> memref<?xindex>
  return
}

// -----
func.func @f(%a: f32) {
  %r = "sparse_tensor.unary"(%a) ({
  ^bb0(%x: f32):
    sparse_tensor.yield %x : f32
  }, {}) : (f32) -> f32
  return
}

// -----
// bad: a region takes the operand
func.func @f(%a: f64) {
  %r = "sparse_tensor.unary"(%a) ({
  ^bb0(%x: f32):
    sparse_tensor.yield %x : f32
  }, {}) : (f64) -> f32
  return
}

// -----
// bad: a region yields the result
func.func @f(%a: f32) {
  %r = "sparse_tensor.unary"(%a) ({
  ^bb0(%x: f32):
    sparse_tensor.yield %x : f32
  }, {}) : (f32) -> f64
  return
}
