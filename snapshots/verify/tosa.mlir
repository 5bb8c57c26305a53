func.func @f(%a: tensor<2x3xf32>) {
  %r = "tosa.argmax"(%a) <{axis = 1 : i32}> : (tensor<2x3xf32>) -> tensor<2xi32>
  return
}

// -----
// bad: a position drops its axis
func.func @f(%a: tensor<2x3xf32>) {
  %r = "tosa.argmax"(%a) <{axis = 1 : i32}> : (tensor<2x3xf32>) -> tensor<3xi32>
  return
}

// -----
// bad: an axis is in range
func.func @f(%a: tensor<2x3xf32>) {
  %r = "tosa.argmax"(%a) <{axis = 2 : i32}> : (tensor<2x3xf32>) -> tensor<2xi32>
  return
}

// -----
func.func @f(%a: tensor<2x3xf32>) {
  %r = "tosa.reduce_sum"(%a) <{axis = 1 : i32}> : (tensor<2x3xf32>) -> tensor<2x1xf32>
  return
}

// -----
// bad: a reduced axis has one element
func.func @f(%a: tensor<2x3xf32>) {
  %r = "tosa.reduce_sum"(%a) <{axis = 1 : i32}> : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----
func.func @f(%a: tensor<2x3xf32>, %b: tensor<1x3xf32>) {
  %r = "tosa.add"(%a, %b) : (tensor<2x3xf32>, tensor<1x3xf32>) -> tensor<2x3xf32>
  return
}

// -----
// bad: operands broadcast
func.func @f(%a: tensor<2x3xf32>, %b: tensor<4x3xf32>) {
  %r = "tosa.add"(%a, %b) : (tensor<2x3xf32>, tensor<4x3xf32>) -> tensor<2x3xf32>
  return
}

// -----
// bad: a tensor holds numbers
func.func @f(%a: tensor<2x3xindex>, %b: tensor<1x3xindex>) {
  %r = "tosa.add"(%a, %b) : (tensor<2x3xindex>, tensor<1x3xindex>) -> tensor<2x3xindex>
  return
}

// -----
func.func @f(%a: tensor<1x8x8x3xf32>) {
  %r = "tosa.max_pool2d"(%a) <{kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>}> : (tensor<1x8x8x3xf32>) -> tensor<1x4x4x3xf32>
  return
}

// -----
// bad: a pool gives the size that its window leaves
func.func @f(%a: tensor<1x8x8x3xf32>) {
  %r = "tosa.max_pool2d"(%a) <{kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>}> : (tensor<1x8x8x3xf32>) -> tensor<1x4x5x3xf32>
  return
}

// -----
// bad: a stride divides the input
func.func @f(%a: tensor<1x8x9x3xf32>) {
  %r = "tosa.max_pool2d"(%a) <{kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>}> : (tensor<1x8x9x3xf32>) -> tensor<1x4x4x3xf32>
  return
}

// -----
// bad: padding is less than the kernel
func.func @f(%a: tensor<1x8x8x3xf32>) {
  %r = "tosa.max_pool2d"(%a) <{kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 2, 0, 0, 0>}> : (tensor<1x8x8x3xf32>) -> tensor<1x4x4x3xf32>
  return
}

// -----
// bad: a kernel has two sizes
func.func @f(%a: tensor<1x8x8x3xf32>) {
  %r = "tosa.max_pool2d"(%a) <{kernel = array<i64: 2>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>}> : (tensor<1x8x8x3xf32>) -> tensor<1x4x4x3xf32>
  return
}

// -----
func.func @f(%a: tensor<1x8x8x3xf32>, %b: tensor<4x3x3x3xf32>, %c: tensor<4xf32>, %d: tensor<1xf32>, %e: tensor<1xf32>) {
  %r = "tosa.conv2d"(%a, %b, %c, %d, %e) <{acc_type = f32, dilation = array<i64: 1, 1>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>}> : (tensor<1x8x8x3xf32>, tensor<4x3x3x3xf32>, tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x6x6x4xf32>
  return
}

// -----
// bad: a convolution gives the size that its weight leaves
func.func @f(%a: tensor<1x8x8x3xf32>, %b: tensor<4x3x3x3xf32>, %c: tensor<4xf32>, %d: tensor<1xf32>, %e: tensor<1xf32>) {
  %r = "tosa.conv2d"(%a, %b, %c, %d, %e) <{acc_type = f32, dilation = array<i64: 1, 1>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>}> : (tensor<1x8x8x3xf32>, tensor<4x3x3x3xf32>, tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x8x8x4xf32>
  return
}

// -----
// bad: a convolution accumulates widely enough
func.func @f(%a: tensor<1x8x8x3xf32>, %b: tensor<4x3x3x3xf32>, %c: tensor<4xf32>, %d: tensor<1xf32>, %e: tensor<1xf32>) {
  %r = "tosa.conv2d"(%a, %b, %c, %d, %e) <{acc_type = f16, dilation = array<i64: 1, 1>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>}> : (tensor<1x8x8x3xf32>, tensor<4x3x3x3xf32>, tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x6x6x4xf32>
  return
}

// -----
// bad: a bias has the result's element type
func.func @f(%a: tensor<1x8x8x3xf32>, %b: tensor<4x3x3x3xf32>, %c: tensor<4xf16>, %d: tensor<1xf32>, %e: tensor<1xf32>) {
  %r = "tosa.conv2d"(%a, %b, %c, %d, %e) <{acc_type = f32, dilation = array<i64: 1, 1>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>}> : (tensor<1x8x8x3xf32>, tensor<4x3x3x3xf32>, tensor<4xf16>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x6x6x4xf32>
  return
}

// -----
func.func @f(%a: tensor<2x3xf32>, %b: tensor<1x3xf32>) {
  %r = "tosa.concat"(%a, %b) <{axis = 0 : i32}> : (tensor<2x3xf32>, tensor<1x3xf32>) -> tensor<3x3xf32>
  return
}

// -----
// bad: the other sizes of a concatenation agree
func.func @f(%a: tensor<2x3xf32>, %b: tensor<1x4xf32>) {
  %r = "tosa.concat"(%a, %b) <{axis = 0 : i32}> : (tensor<2x3xf32>, tensor<1x4xf32>) -> tensor<3x3xf32>
  return
}

// -----
func.func @f(%a: tensor<2x5x3xf32>, %b: tensor<2x4xi32>) {
  %r = "tosa.gather"(%a, %b) : (tensor<2x5x3xf32>, tensor<2x4xi32>) -> tensor<2x4x3xf32>
  return
}

// -----
// bad: a gather has a row for each index
func.func @f(%a: tensor<2x5x3xf32>, %b: tensor<2x4xi32>) {
  %r = "tosa.gather"(%a, %b) : (tensor<2x5x3xf32>, tensor<2x4xi32>) -> tensor<2x5x3xf32>
  return
}

// -----
func.func @f(%a: tensor<2x5x3xf32>, %b: tensor<2x4xi32>, %c: tensor<2x4x3xf32>) {
  %r = "tosa.scatter"(%a, %b, %c) : (tensor<2x5x3xf32>, tensor<2x4xi32>, tensor<2x4x3xf32>) -> tensor<2x5x3xf32>
  return
}

// -----
// bad: a scatter has no more rows than it fills
func.func @f(%a: tensor<2x3x3xf32>, %b: tensor<2x4xi32>, %c: tensor<2x4x3xf32>) {
  %r = "tosa.scatter"(%a, %b, %c) : (tensor<2x3x3xf32>, tensor<2x4xi32>, tensor<2x4x3xf32>) -> tensor<2x3x3xf32>
  return
}

// -----
func.func @f(%a: tensor<2x3xf32>) {
  %r = "tosa.transpose"(%a) <{perms = array<i32: 1, 0>}> : (tensor<2x3xf32>) -> tensor<3x2xf32>
  return
}

// -----
// bad: a transpose permutes the sizes
func.func @f(%a: tensor<2x3xf32>) {
  %r = "tosa.transpose"(%a) <{perms = array<i32: 1, 0>}> : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----
// bad: a transpose has a permutation
func.func @f(%a: tensor<2x3xf32>) {
  %r = "tosa.transpose"(%a) <{perms = array<i32: 1, 1>}> : (tensor<2x3xf32>) -> tensor<3x2xf32>
  return
}

// -----
func.func @f(%a: tensor<2xf32>) {
  %r = "tosa.clamp"(%a) <{min_val = 0.0 : f32, max_val = 1.0 : f32}> : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----
// bad: bounds have the element type
func.func @f(%a: tensor<2xf32>) {
  %r = "tosa.clamp"(%a) <{min_val = 0.0 : f32, max_val = 1.0 : f16}> : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----
func.func @f(%a: tensor<1x7x7x3xf32>) {
  %r = "tosa.max_pool2d"(%a) <{kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>}> : (tensor<1x7x7x3xf32>) -> tensor<*xf32>
  return
}

// -----
func.func @f(%a: tensor<*xf32>) {
  %r = "tosa.argmax"(%a) <{axis = -1 : i32}> : (tensor<*xf32>) -> tensor<*xi32>
  return
}

// -----
func.func @f(%a: tensor<2x3xf32>, %b: tensor<2x3xf32>, %c: tensor<1xi8>) {
  %r = "tosa.mul"(%a, %b, %c) : (tensor<2x3xf32>, tensor<2x3xf32>, tensor<1xi8>) -> tensor<5x5xf32>
  return
}

// -----
// bad: factors broadcast
func.func @f(%a: tensor<4x3xf32>, %b: tensor<2x3xf32>, %c: tensor<1xi8>) {
  %r = "tosa.mul"(%a, %b, %c) : (tensor<4x3xf32>, tensor<2x3xf32>, tensor<1xi8>) -> tensor<5x5xf32>
  return
}
