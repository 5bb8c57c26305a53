func.func @f(%t: tensor<8x?xf32>, %n: index) {
  %0 = tensor.extract_slice %t[7, %n] [1, %n] [1, 2] : tensor<8x?xf32> to tensor<?xf32>
  return
}

// -----
// bad: a slice has its sizes
func.func @f(%t: tensor<8x8xf32>) {
  %0 = tensor.extract_slice %t[0, 0] [2, 4] [1, 1] : tensor<8x8xf32> to tensor<4x4xf32>
  return
}

// -----
// bad: a slice keeps the element type
func.func @f(%t: tensor<8xf32>) {
  %0 = tensor.extract_slice %t[0] [2] [1] : tensor<8xf32> to tensor<2xi32>
  return
}

// -----
// bad: a slice starts inside its source
func.func @f(%t: tensor<8xf32>, %n: index) {
  %0 = tensor.extract_slice %t[8] [%n] [1] : tensor<8xf32> to tensor<?xf32>
  return
}

// -----
// bad: an offset is not negative
func.func @f(%t: tensor<8xf32>) {
  %0 = tensor.extract_slice %t[-1] [2] [1] : tensor<8xf32> to tensor<2xf32>
  return
}

// -----
// bad: each dynamic entry has a value
func.func @f(%t: tensor<8xf32>) {
  %0 = "tensor.extract_slice"(%t) <{operandSegmentSizes = array<i32: 1, 0, 0, 0>, static_offsets = array<i64: -9223372036854775808>, static_sizes = array<i64: 2>, static_strides = array<i64: 1>}> : (tensor<8xf32>) -> tensor<2xf32>
  return
}

// -----
func.func @f(%s: tensor<4xf32>, %t: tensor<8x8xf32>) {
  %0 = tensor.insert_slice %s into %t[1, 4] [1, 4] [1, 1] : tensor<4xf32> into tensor<8x8xf32>
  return
}

// -----
// bad: an inserted slice ends inside its destination
func.func @f(%s: tensor<4xf32>, %t: tensor<8xf32>) {
  %0 = tensor.insert_slice %s into %t[5] [4] [1] : tensor<4xf32> into tensor<8xf32>
  return
}

// -----
// bad: a parallel insertion stands in in_parallel
func.func @f(%s: tensor<4xf32>, %t: tensor<8xf32>) {
  tensor.parallel_insert_slice %s into %t[0] [4] [1] : tensor<4xf32> into tensor<8xf32>
  return
}

// -----
func.func @f(%t: tensor<?x6xf32>, %n: index) {
  %0 = tensor.expand_shape %t [[0, 1], [2, 3]] output_shape [%n, 4, 2, 3] : tensor<?x6xf32> into tensor<?x4x2x3xf32>
  return
}

// -----
// bad: expand_shape has a size for each dimension
func.func @f(%t: tensor<6xf32>) {
  %0 = tensor.expand_shape %t [[0, 1]] output_shape [6] : tensor<6xf32> into tensor<2x3xf32>
  return
}

// -----
func.func @f(%t: tensor<2x3x?xf32>) {
  %0 = tensor.collapse_shape %t [[0, 1], [2]] : tensor<2x3x?xf32> into tensor<6x?xf32>
  return
}

// -----
// bad: collapse_shape does not raise the rank
func.func @f(%t: tensor<6xf32>) {
  %0 = tensor.collapse_shape %t [[0], [1]] : tensor<6xf32> into tensor<2x3xf32>
  return
}

// -----
// bad: each collapsed dimension has a group
func.func @f(%t: tensor<2x3xf32>) {
  %0 = tensor.collapse_shape %t [[0], [1]] : tensor<2x3xf32> into tensor<6xf32>
  return
}

// -----
// bad: the groups are in order
func.func @f(%t: tensor<2x3xf32>) {
  %0 = tensor.collapse_shape %t [[1, 0]] : tensor<2x3xf32> into tensor<6xf32>
  return
}

// -----
// bad: the groups cover all dimensions
func.func @f(%t: tensor<2x3x1xf32>) {
  %0 = tensor.collapse_shape %t [[0, 1]] : tensor<2x3x1xf32> into tensor<6xf32>
  return
}

// -----
// bad: a group has the product of its sizes
func.func @f(%t: tensor<2x?xf32>) {
  %0 = tensor.collapse_shape %t [[0, 1]] : tensor<2x?xf32> into tensor<6xf32>
  return
}

// -----
// bad: collapse_shape keeps the element type
func.func @f(%t: tensor<2x3xf32>) {
  %0 = tensor.collapse_shape %t [[0, 1]] : tensor<2x3xf32> into tensor<6xi32>
  return
}

// -----
func.func @f(%t: tensor<6xf32>, %s: tensor<2xindex>) {
  %0 = tensor.reshape %t(%s) : (tensor<6xf32>, tensor<2xindex>) -> tensor<2x3xf32>
  return
}

// -----
// bad: reshape keeps the number of elements
func.func @f(%t: tensor<6xf32>, %s: tensor<2xindex>) {
  %0 = tensor.reshape %t(%s) : (tensor<6xf32>, tensor<2xindex>) -> tensor<2x4xf32>
  return
}

// -----
// bad: a ranked reshape has a static number of sizes
func.func @f(%t: tensor<6xf32>, %s: tensor<?xindex>) {
  %0 = tensor.reshape %t(%s) : (tensor<6xf32>, tensor<?xindex>) -> tensor<?x?xf32>
  return
}

// -----
func.func @f(%a: tensor<2x4xf32>, %b: tensor<3x?xf32>) {
  %0 = tensor.concat dim(0) %a, %b : (tensor<2x4xf32>, tensor<3x?xf32>) -> tensor<5x4xf32>
  return
}

// -----
// bad: concat has an input
func.func @f() {
  %0 = tensor.concat dim(0) : () -> tensor<0xf32>
  return
}

// -----
// bad: concat joins along a dimension that exists
func.func @f(%a: tensor<2xf32>) {
  %0 = tensor.concat dim(1) %a : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----
// bad: concat keeps the rank
func.func @f(%a: tensor<2xf32>) {
  %0 = tensor.concat dim(0) %a : (tensor<2xf32>) -> tensor<2x1xf32>
  return
}

// -----
// bad: concat needs the other sizes to agree
func.func @f(%a: tensor<2x4xf32>, %b: tensor<2x5xf32>) {
  %0 = tensor.concat dim(0) %a, %b : (tensor<2x4xf32>, tensor<2x5xf32>) -> tensor<4x?xf32>
  return
}

// -----
// bad: concat adds the sizes
func.func @f(%a: tensor<2xf32>) {
  %0 = tensor.concat dim(0) %a, %a : (tensor<2xf32>, tensor<2xf32>) -> tensor<5xf32>
  return
}

// -----
func.func @f(%t: tensor<4x4xf32>, %x: f32, %n: index) {
  %0 = tensor.pad %t low[1, %n] high[2, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : f32
  } : tensor<4x4xf32> to tensor<7x9xf32>
  return
}

// -----
// bad: pad adds to the sizes
func.func @f(%t: tensor<4xf32>, %x: f32) {
  %0 = tensor.pad %t low[1] high[2] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<?xf32>
  return
}

// -----
// bad: pad has an amount for each dimension
func.func @f(%t: tensor<4xf32>, %x: f32) {
  %0 = tensor.pad %t low[1, 1] high[2] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<7xf32>
  return
}

// -----
// bad: pad yields an element
func.func @f(%t: tensor<4xf32>, %x: i32) {
  %0 = tensor.pad %t low[1] high[2] {
  ^bb0(%i: index):
    tensor.yield %x : i32
  } : tensor<4xf32> to tensor<7xf32>
  return
}

// -----
func.func @f(%x: f32) {
  %0 = tensor.generate {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<4xf32>
  return
}

// -----
// bad: generate has an argument for each dimension
func.func @f(%x: f32) {
  %0 = tensor.generate {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<4x4xf32>
  return
}

// -----
// bad: the arguments of generate are indices
func.func @f(%x: f32) {
  %0 = tensor.generate {
  ^bb0(%i: i32):
    tensor.yield %x : f32
  } : tensor<4xf32>
  return
}

// -----
func.func @f(%t: tensor<4x5x6xf32>, %i: tensor<3x2xindex>) {
  %0 = tensor.gather %t[%i] gather_dims([0, 2]) : (tensor<4x5x6xf32>, tensor<3x2xindex>) -> tensor<3x1x5x1xf32>
  %1 = tensor.gather %t[%i] gather_dims([0, 2]) : (tensor<4x5x6xf32>, tensor<3x2xindex>) -> tensor<3x5xf32>
  return
}

// -----
// bad: gather has a dimension
func.func @f(%t: tensor<4xf32>, %i: tensor<3x0xindex>) {
  %0 = tensor.gather %t[%i] gather_dims([]) : (tensor<4xf32>, tensor<3x0xindex>) -> tensor<3x4xf32>
  return
}

// -----
// bad: gather lists its dimensions in order
func.func @f(%t: tensor<4x5xf32>, %i: tensor<3x2xindex>) {
  %0 = tensor.gather %t[%i] gather_dims([1, 0]) : (tensor<4x5xf32>, tensor<3x2xindex>) -> tensor<3xf32>
  return
}

// -----
// bad: gather has a coordinate for each of its dimensions
func.func @f(%t: tensor<4x5xf32>, %i: tensor<3x2xindex>) {
  %0 = tensor.gather %t[%i] gather_dims([1]) : (tensor<4x5xf32>, tensor<3x2xindex>) -> tensor<3x4xf32>
  return
}

// -----
// bad: gather returns a slice for each coordinate
func.func @f(%t: tensor<4x5xf32>, %i: tensor<3x1xindex>) {
  %0 = tensor.gather %t[%i] gather_dims([1]) : (tensor<4x5xf32>, tensor<3x1xindex>) -> tensor<3x5xf32>
  return
}

// -----
func.func @f(%s: tensor<3x4xf32>, %t: tensor<4x5xf32>, %i: tensor<3x1xindex>) {
  %0 = tensor.scatter %s into %t[%i] scatter_dims([1]) unique : (tensor<3x4xf32>, tensor<4x5xf32>, tensor<3x1xindex>) -> tensor<4x5xf32>
  return
}

// -----
// bad: scatter is unique
func.func @f(%s: tensor<3x4xf32>, %t: tensor<4x5xf32>, %i: tensor<3x1xindex>) {
  %0 = tensor.scatter %s into %t[%i] scatter_dims([1]) : (tensor<3x4xf32>, tensor<4x5xf32>, tensor<3x1xindex>) -> tensor<4x5xf32>
  return
}

// -----
func.func @f(%n: index, %x: f32) {
  %0 = tensor.empty(%n) : tensor<?x4xf32>
  %1 = tensor.insert %x into %0[%n, %n] : tensor<?x4xf32>
  %2 = tensor.cast %1 : tensor<?x4xf32> to tensor<*xf32>
  %3 = tensor.bitcast %1 : tensor<?x4xf32> to tensor<2x4xui32>
  return
}

// -----
// bad: an empty tensor has its dynamic sizes
func.func @f() {
  %0 = tensor.empty() : tensor<?xf32>
  return
}

// -----
// bad: a splat has its dynamic sizes
func.func @f(%x: f32) {
  %0 = tensor.splat %x : tensor<?xf32>
  return
}

// -----
// bad: a generated tensor has its dynamic sizes
func.func @f(%x: f32) {
  %0 = tensor.generate {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32>
  return
}

// -----
// bad: extract has an index for each dimension
func.func @f(%t: tensor<4xf32>) {
  %0 = tensor.extract %t[] : tensor<4xf32>
  return
}

// -----
// bad: insert has an index for each dimension
func.func @f(%t: tensor<4xf32>, %x: f32) {
  %0 = tensor.insert %x into %t[] : tensor<4xf32>
  return
}

// -----
// bad: a cast keeps static sizes
func.func @f(%t: tensor<4xf32>) {
  %0 = tensor.cast %t : tensor<4xf32> to tensor<8xf32>
  return
}

// -----
// bad: a cast keeps the element type
func.func @f(%t: tensor<4xf32>) {
  %0 = tensor.cast %t : tensor<4xf32> to tensor<?xi32>
  return
}

// -----
// bad: a bitcast keeps the width
func.func @f(%t: tensor<4xf32>) {
  %0 = tensor.bitcast %t : tensor<4xf32> to tensor<4xi64>
  return
}

// -----
// bad: a group is not empty
func.func @f(%t: tensor<2x3xf32>) {
  %0 = tensor.collapse_shape %t [[0, 1], []] : tensor<2x3xf32> into tensor<6x1xf32>
  return
}
