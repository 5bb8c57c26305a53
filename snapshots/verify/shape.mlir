func.func @f(%a: !shape.size, %b: index) {
  %r = "shape.add"(%a, %b) : (!shape.size, index) -> !shape.size
  return
}

// -----
// bad: a size passes its error on
func.func @f(%a: !shape.size, %b: index) {
  %r = "shape.add"(%a, %b) : (!shape.size, index) -> index
  return
}

// -----
func.func @f(%a: tensor<2x3xf32>) {
  %r = "shape.shape_of"(%a) : (tensor<2x3xf32>) -> tensor<2xindex>
  return
}

// -----
// bad: a shape has an extent for each dimension
func.func @f(%a: tensor<2x3xf32>) {
  %r = "shape.shape_of"(%a) : (tensor<2x3xf32>) -> tensor<3xindex>
  return
}

// -----
func.func @f(%a: !shape.shape, %b: !shape.shape) {
  %r = "shape.cstr_broadcastable"(%a, %b) : (!shape.shape, !shape.shape) -> !shape.witness
  return
}

// -----
// bad: it takes two to broadcast
func.func @f(%a: !shape.shape) {
  %r = "shape.cstr_broadcastable"(%a) : (!shape.shape) -> !shape.witness
  return
}

// -----
func.func @f(%s: tensor<?xindex>, %z: index) {
  %r = shape.reduce(%s, %z) : tensor<?xindex> -> index {
  ^bb0(%i: index, %extent: index, %sum: index):
    shape.yield %sum : index
  }
  return
}

// -----
// bad: a reduction takes the extents of its shape
func.func @f(%s: tensor<?xindex>, %z: index) {
  %r = shape.reduce(%s, %z) : tensor<?xindex> -> index {
  ^bb0(%i: index, %extent: !shape.size, %sum: index):
    shape.yield %sum : index
  }
  return
}

// -----
// bad: a reduction yields its results
func.func @f(%s: tensor<?xindex>, %z: index) {
  %r = shape.reduce(%s, %z) : tensor<?xindex> -> index {
  ^bb0(%i: index, %extent: index, %sum: index):
    shape.yield %sum, %i : index, index
  }
  return
}
