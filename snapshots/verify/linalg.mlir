func.func @f(%a: tensor<4x2xf32>, %b: tensor<2xf32>) {
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]} ins(%a : tensor<4x2xf32>) outs(%b : tensor<2xf32>) {
  ^bb0(%x: f32, %y: f32):
    %i = linalg.index 1 : index
    linalg.yield %x : f32
  } -> tensor<2xf32>
  return
}

// -----
func.func @f(%a: f32, %b: memref<?xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> ()>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : f32) outs(%b : memref<?xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}

// -----
func.func @f(%a: tensor<4xf32>, %b: tensor<4xf32>) {
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (3 - i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : tensor<4xf32>) outs(%b : tensor<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  } -> tensor<4xf32>
  return
}

// -----
// bad: each operand has a map
func.func @f(%a: tensor<4xf32>, %b: tensor<4xf32>) {
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : tensor<4xf32>) outs(%b : tensor<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  } -> tensor<4xf32>
  return
}

// -----
// bad: each map has a dimension for each loop
func.func @f(%a: tensor<4xf32>, %b: tensor<4xf32>) {
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel", "parallel"]} ins(%a : tensor<4xf32>) outs(%b : tensor<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  } -> tensor<4xf32>
  return
}

// -----
// bad: a map has the rank of its operand
func.func @f(%a: tensor<4x4xf32>, %b: tensor<4xf32>) {
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : tensor<4x4xf32>) outs(%b : tensor<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  } -> tensor<4xf32>
  return
}

// -----
// bad: each loop gets a size
func.func @f(%a: tensor<4xf32>, %b: tensor<4xf32>) {
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i + j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]} ins(%a : tensor<4xf32>) outs(%b : tensor<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  } -> tensor<4xf32>
  return
}

// -----
// bad: the operands agree on the size of a loop
func.func @f(%a: tensor<4xf32>, %b: tensor<8xf32>) {
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : tensor<4xf32>) outs(%b : tensor<8xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  } -> tensor<8xf32>
  return
}

// -----
// bad: the loops stay below the end of an operand
func.func @f(%a: tensor<4xf32>, %b: tensor<4xf32>) {
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i * 2)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : tensor<4xf32>) outs(%b : tensor<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  } -> tensor<4xf32>
  return
}

// -----
// bad: the loops stay above the start of an operand
func.func @f(%a: tensor<4xf32>, %b: tensor<4xf32>) {
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i - 1)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : tensor<4xf32>) outs(%b : tensor<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  } -> tensor<4xf32>
  return
}

// -----
// bad: tensors and memrefs do not mix
func.func @f(%a: tensor<4xf32>, %b: memref<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : tensor<4xf32>) outs(%b : memref<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}

// -----
// bad: an output is a tensor or a memref
func.func @f(%a: tensor<4xf32>, %b: f32) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["parallel"]} ins(%a : tensor<4xf32>) outs(%b : f32) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}

// -----
// bad: an output tensor is returned
func.func @f(%a: tensor<4xf32>, %b: tensor<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : tensor<4xf32>) outs(%b : tensor<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}

// -----
// bad: a result has the type of its output
func.func @f(%a: tensor<4xf32>, %b: tensor<4xf32>) {
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : tensor<4xf32>) outs(%b : tensor<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  } -> tensor<?xf32>
  return
}

// -----
// bad: each operand has a region argument
func.func @f(%a: tensor<4xf32>, %b: tensor<4xf32>) {
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : tensor<4xf32>) outs(%b : tensor<4xf32>) {
  ^bb0(%x: f32):
    linalg.yield %x : f32
  } -> tensor<4xf32>
  return
}

// -----
// bad: a region argument has the element type
func.func @f(%a: tensor<4xf32>, %b: tensor<4xf32>) {
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : tensor<4xf32>) outs(%b : tensor<4xf32>) {
  ^bb0(%x: f32, %y: i32):
    linalg.yield %x : f32
  } -> tensor<4xf32>
  return
}

// -----
// bad: each output is yielded
func.func @f(%a: tensor<4xf32>, %b: tensor<4xf32>) {
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : tensor<4xf32>) outs(%b : tensor<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield
  } -> tensor<4xf32>
  return
}

// -----
// bad: a yielded value has the element type
func.func @f(%a: tensor<4xi32>, %b: tensor<4xf32>) {
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : tensor<4xi32>) outs(%b : tensor<4xf32>) {
  ^bb0(%x: i32, %y: f32):
    linalg.yield %x : i32
  } -> tensor<4xf32>
  return
}

// -----
// bad: index names a loop
func.func @f(%a: tensor<4xf32>, %b: tensor<4xf32>) {
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : tensor<4xf32>) outs(%b : tensor<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    %i = linalg.index 1 : index
    linalg.yield %x : f32
  } -> tensor<4xf32>
  return
}

// -----
// bad: index stands in a structured operation
func.func @f() {
  %0 = linalg.index 0 : index
  return
}

// -----
// bad: yield stands in a structured operation
func.func @f() {
  linalg.yield
}

// -----
// bad: the dialect knows its attributes
func.func private @f() attributes {linalg.inplaceable = true}

// -----
func.func @f(%a: tensor<4x?xf32>, %b: tensor<4x8xf32>, %o: tensor<4x8xf32>) {
  %0 = linalg.add ins(%a, %b : tensor<4x?xf32>, tensor<4x8xf32>) outs(%o : tensor<4x8xf32>) -> tensor<4x8xf32>
  return
}

// -----
// bad: elementwise operands have one rank
func.func @f(%a: tensor<4xf32>, %b: tensor<4x8xf32>, %o: tensor<4x8xf32>) {
  %0 = linalg.add ins(%a, %b : tensor<4xf32>, tensor<4x8xf32>) outs(%o : tensor<4x8xf32>) -> tensor<4x8xf32>
  return
}

// -----
// bad: elementwise operands have one shape
func.func @f(%a: tensor<4xf32>, %o: tensor<8xf32>) {
  %0 = linalg.exp ins(%a : tensor<4xf32>) outs(%o : tensor<8xf32>) -> tensor<8xf32>
  return
}

// -----
func.func @f(%a: tensor<8xf32>, %o: tensor<4x8xf32>) {
  %0 = linalg.elementwise kind=#linalg.elementwise_kind<exp> indexing_maps = [affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>] ins(%a : tensor<8xf32>) outs(%o : tensor<4x8xf32>) -> tensor<4x8xf32>
  return
}

// -----
func.func @f(%a: f32, %o: tensor<4x8xf32>) {
  %0 = linalg.fill ins(%a : f32) outs(%o : tensor<4x8xf32>) -> tensor<4x8xf32>
  return
}

// -----
// bad: fill takes a scalar
func.func @f(%a: tensor<f32>, %o: tensor<4xf32>) {
  %0 = linalg.fill ins(%a : tensor<f32>) outs(%o : tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----
// bad: fill takes the element type
func.func @f(%a: f64, %o: tensor<4xf32>) {
  %0 = linalg.fill ins(%a : f64) outs(%o : tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----
func.func @f(%a: tensor<2x4xf32>, %b: tensor<4x3xf32>, %o: tensor<2x3xf32>) {
  %0 = linalg.matmul ins(%a, %b : tensor<2x4xf32>, tensor<4x3xf32>) outs(%o : tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----
func.func @f(%a: tensor<4xf32>, %b: tensor<3x4xf32>, %o: tensor<2x3xf32>) {
  %0 = linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>] ins(%a, %b : tensor<4xf32>, tensor<3x4xf32>) outs(%o : tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----
// bad: the inner sizes of a product agree
func.func @f(%a: tensor<2x4xf32>, %b: tensor<5x3xf32>, %o: tensor<2x3xf32>) {
  %0 = linalg.matmul ins(%a, %b : tensor<2x4xf32>, tensor<5x3xf32>) outs(%o : tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----
// bad: the left operand of a product has no columns
func.func @f(%a: tensor<3x4xf32>, %b: tensor<4x3xf32>, %o: tensor<2x3xf32>) {
  %0 = linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>] ins(%a, %b : tensor<3x4xf32>, tensor<4x3xf32>) outs(%o : tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----
// bad: a broadcast operand keeps the inner loop
func.func @f(%a: tensor<2xf32>, %b: tensor<4x3xf32>, %o: tensor<2x3xf32>) {
  %0 = linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>] ins(%a, %b : tensor<2xf32>, tensor<4x3xf32>) outs(%o : tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----
func.func @f(%a: tensor<5x4xf32>, %b: tensor<4x3xf32>, %o: tensor<5x2x3xf32>) {
  %0 = linalg.batch_matmul indexing_maps = [affine_map<(b, m, n, k) -> (b, k)>, affine_map<(b, m, n, k) -> (k, n)>, affine_map<(b, m, n, k) -> (b, m, n)>] ins(%a, %b : tensor<5x4xf32>, tensor<4x3xf32>) outs(%o : tensor<5x2x3xf32>) -> tensor<5x2x3xf32>
  return
}

// -----
// bad: the batch comes first
func.func @f(%a: tensor<2x5x4xf32>, %b: tensor<5x4x3xf32>, %o: tensor<5x2x3xf32>) {
  %0 = linalg.batch_matmul indexing_maps = [affine_map<(b, m, n, k) -> (m, b, k)>, affine_map<(b, m, n, k) -> (b, k, n)>, affine_map<(b, m, n, k) -> (b, m, n)>] ins(%a, %b : tensor<2x5x4xf32>, tensor<5x4x3xf32>) outs(%o : tensor<5x2x3xf32>) -> tensor<5x2x3xf32>
  return
}

// -----
// bad: the output of a batch is not transposed
func.func @f(%a: tensor<5x2x4xf32>, %b: tensor<5x4x3xf32>, %o: tensor<3x2xf32>) {
  %0 = linalg.batch_reduce_matmul indexing_maps = [affine_map<(b, m, n, k) -> (b, m, k)>, affine_map<(b, m, n, k) -> (b, k, n)>, affine_map<(b, m, n, k) -> (n, m)>] ins(%a, %b : tensor<5x2x4xf32>, tensor<5x4x3xf32>) outs(%o : tensor<3x2xf32>) -> tensor<3x2xf32>
  return
}

// -----
func.func @f(%a: tensor<2x4xf32>, %b: tensor<3x4xf32>, %o: tensor<3x2xf32>) {
  %0 = linalg.contract indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (n, m)>] ins(%a, %b : tensor<2x4xf32>, tensor<3x4xf32>) outs(%o : tensor<3x2xf32>) -> tensor<3x2xf32>
  return
}

// -----
// bad: a contraction sums over something
func.func @f(%a: tensor<2xf32>, %b: tensor<2xf32>, %o: tensor<2xf32>) {
  %0 = linalg.contract indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>] ins(%a, %b : tensor<2xf32>, tensor<2xf32>) outs(%o : tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----
// bad: a contraction sums over what both inputs have
func.func @f(%a: tensor<2x4xf32>, %b: tensor<3x4xf32>, %o: tensor<2xf32>) {
  %0 = linalg.contract indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m)>] ins(%a, %b : tensor<2x4xf32>, tensor<3x4xf32>) outs(%o : tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----
// bad: a contraction has plain maps
func.func @f(%a: tensor<2x4xf32>, %b: tensor<4x4xf32>, %o: tensor<2x3xf32>) {
  %0 = linalg.contract indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n + 1, k)>, affine_map<(m, n, k) -> (m, n)>] ins(%a, %b : tensor<2x4xf32>, tensor<4x4xf32>) outs(%o : tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----
func.func @f(%a: tensor<1x9x2xf32>, %b: tensor<3x2x5xf32>, %o: tensor<1x4x5xf32>) {
  %0 = linalg.conv_1d_nwc_wcf {strides = dense<2> : tensor<1xi64>} ins(%a, %b : tensor<1x9x2xf32>, tensor<3x2x5xf32>) outs(%o : tensor<1x4x5xf32>) -> tensor<1x4x5xf32>
  return
}

// -----
// bad: a convolution stays inside its input
func.func @f(%a: tensor<1x8x2xf32>, %b: tensor<3x2x5xf32>, %o: tensor<1x4x5xf32>) {
  %0 = linalg.conv_1d_nwc_wcf {strides = dense<2> : tensor<1xi64>} ins(%a, %b : tensor<1x8x2xf32>, tensor<3x2x5xf32>) outs(%o : tensor<1x4x5xf32>) -> tensor<1x4x5xf32>
  return
}

// -----
// bad: the input of a convolution is a window
func.func @f(%a: tensor<?xf32>, %b: tensor<?xf32>, %o: tensor<?xf32>) {
  %0 = linalg.conv_1d {linalg.memoized_indexing_maps = [affine_map<(i, k) -> (i + k + 1)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>]} ins(%a, %b : tensor<?xf32>, tensor<?xf32>) outs(%o : tensor<?xf32>) -> tensor<?xf32>
  return
}

// -----
// bad: the filter of a convolution is plain
func.func @f(%a: tensor<?xf32>, %b: tensor<?xf32>, %o: tensor<?xf32>) {
  %0 = linalg.conv_1d {linalg.memoized_indexing_maps = [affine_map<(i, k) -> (i + k)>, affine_map<(i, k) -> (k * 2)>, affine_map<(i, k) -> (i)>]} ins(%a, %b : tensor<?xf32>, tensor<?xf32>) outs(%o : tensor<?xf32>) -> tensor<?xf32>
  return
}

// -----
func.func @f(%a: tensor<4xf32>, %b: tensor<4xf32>, %o: tensor<4xf32>) {
  %0 = linalg.map { arith.addf } ins(%a, %b : tensor<4xf32>, tensor<4xf32>) outs(%o : tensor<4xf32>)
  return
}

// -----
// bad: the operands of map have one shape
func.func @f(%a: tensor<4xf32>, %b: tensor<?xf32>, %o: tensor<4xf32>) {
  %0 = linalg.map { arith.addf } ins(%a, %b : tensor<4xf32>, tensor<?xf32>) outs(%o : tensor<4xf32>)
  return
}

// -----
// bad: the region of map takes the output too
func.func @f(%a: tensor<4xf32>, %o: tensor<4xf32>) {
  %0 = linalg.map ins(%a : tensor<4xf32>) outs(%o : tensor<4xf32>) (%x: f32) {
    linalg.yield %x : f32
  }
  return
}

// -----
func.func @f(%a: tensor<2x4xf32>, %o: tensor<2xf32>) {
  %0 = linalg.reduce { arith.addf } ins(%a : tensor<2x4xf32>) outs(%o : tensor<2xf32>) dimensions = [1]
  return
}

// -----
// bad: reduce names dimensions that exist
func.func @f(%a: tensor<2x4xf32>, %o: tensor<2xf32>) {
  %0 = linalg.reduce { arith.addf } ins(%a : tensor<2x4xf32>) outs(%o : tensor<2xf32>) dimensions = [2]
  return
}

// -----
// bad: reduce keeps the other dimensions
func.func @f(%a: tensor<2x4xf32>, %o: tensor<4xf32>) {
  %0 = linalg.reduce { arith.addf } ins(%a : tensor<2x4xf32>) outs(%o : tensor<4xf32>) dimensions = [1]
  return
}

// -----
func.func @f(%a: tensor<2x4xf32>, %o: tensor<4x2xf32>) {
  %0 = linalg.transpose ins(%a : tensor<2x4xf32>) outs(%o : tensor<4x2xf32>) permutation = [1, 0]
  return
}

// -----
// bad: transpose permutes the sizes
func.func @f(%a: tensor<2x4xf32>, %o: tensor<2x4xf32>) {
  %0 = linalg.transpose ins(%a : tensor<2x4xf32>) outs(%o : tensor<2x4xf32>) permutation = [1, 0]
  return
}

// -----
func.func @f(%a: tensor<4xf32>, %o: tensor<2x4xf32>) {
  %0 = linalg.broadcast ins(%a : tensor<4xf32>) outs(%o : tensor<2x4xf32>) dimensions = [0]
  return
}

// -----
// bad: broadcast adds its dimensions
func.func @f(%a: tensor<4xf32>, %o: tensor<2x2x4xf32>) {
  %0 = linalg.broadcast ins(%a : tensor<4xf32>) outs(%o : tensor<2x2x4xf32>) dimensions = [0]
  return
}

// -----
// bad: broadcast keeps the other dimensions
func.func @f(%a: tensor<4xf32>, %o: tensor<2x4xf32>) {
  %0 = linalg.broadcast ins(%a : tensor<4xf32>) outs(%o : tensor<2x4xf32>) dimensions = [1]
  return
}

// -----
func.func @f(%a: tensor<2x4xf32>, %o: tensor<2x?xf32>) {
  %0 = linalg.softmax dimension(1) ins(%a : tensor<2x4xf32>) outs(%o : tensor<2x?xf32>) -> tensor<2x?xf32>
  return
}

// -----
// bad: softmax names a dimension that exists
func.func @f(%a: tensor<2x4xf32>, %o: tensor<2x4xf32>) {
  %0 = linalg.softmax dimension(2) ins(%a : tensor<2x4xf32>) outs(%o : tensor<2x4xf32>) -> tensor<2x4xf32>
  return
}

// -----
// bad: softmax keeps the shape
func.func @f(%a: tensor<2x4xf32>, %o: tensor<2x3xf32>) {
  %0 = linalg.softmax dimension(1) ins(%a : tensor<2x4xf32>) outs(%o : tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----
func.func @f(%a: tensor<8x3xf32>, %b: tensor<3x2x4xf32>) {
  %0 = linalg.pack %a outer_dims_perm = [1, 0] inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<8x3xf32> -> tensor<3x2x4xf32>
  return
}

// -----
func.func @f(%a: tensor<9x3xf32>, %b: tensor<3x?x4x?xf32>, %x: f32, %n: index) {
  %0 = linalg.pack %a padding_value(%x : f32) inner_dims_pos = [0, 1] inner_tiles = [4, %n] into %b : tensor<9x3xf32> -> tensor<3x?x4x?xf32>
  return
}

// -----
func.func @f(%a: tensor<3x4xf32>, %b: tensor<9xf32>) {
  %0 = linalg.unpack %a inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<3x4xf32> -> tensor<9xf32>
  return
}

// -----
// bad: a tile is not empty
func.func @f(%a: tensor<8xf32>, %b: tensor<?x0xf32>) {
  %0 = linalg.pack %a inner_dims_pos = [0] inner_tiles = [0] into %b : tensor<8xf32> -> tensor<?x0xf32>
  return
}

// -----
// bad: a dimension is tiled once
func.func @f(%a: tensor<8x8xf32>, %b: tensor<2x8x2x2xf32>) {
  %0 = linalg.pack %a inner_dims_pos = [0, 0] inner_tiles = [2, 2] into %b : tensor<8x8xf32> -> tensor<2x8x2x2xf32>
  return
}

// -----
// bad: each tiled dimension has a tile size
func.func @f(%a: tensor<8x8xf32>, %b: tensor<4x8x2xf32>) {
  %0 = linalg.pack %a inner_dims_pos = [0, 1] inner_tiles = [2] into %b : tensor<8x8xf32> -> tensor<4x8x2xf32>
  return
}

// -----
// bad: the outer dimensions are permuted whole
func.func @f(%a: tensor<8x8xf32>, %b: tensor<4x8x2xf32>) {
  %0 = linalg.pack %a outer_dims_perm = [0] inner_dims_pos = [0] inner_tiles = [2] into %b : tensor<8x8xf32> -> tensor<4x8x2xf32>
  return
}

// -----
// bad: a packed tensor has the number of tiles
func.func @f(%a: tensor<3x4xf32>, %b: tensor<8xf32>) {
  %0 = linalg.unpack %a inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<3x4xf32> -> tensor<8xf32>
  return
}

// -----
// bad: a packed tensor ends in the tile sizes
func.func @f(%a: tensor<8xf32>, %b: tensor<2x4xf32>, %n: index) {
  %0 = linalg.pack %a inner_dims_pos = [0] inner_tiles = [%n] into %b : tensor<8xf32> -> tensor<2x4xf32>
  return
}

// -----
// bad: partial tiles need padding
func.func @f(%a: tensor<9xf32>, %b: tensor<3x4xf32>) {
  %0 = linalg.pack %a inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<9xf32> -> tensor<3x4xf32>
  return
}

// -----
// bad: the padding has the element type
func.func @f(%a: tensor<9xf32>, %b: tensor<3x4xf32>, %x: i32) {
  %0 = linalg.pack %a padding_value(%x : i32) inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<9xf32> -> tensor<3x4xf32>
  return
}

// -----
func.func @f(%a: tensor<2x3x1x5xf32>, %o: tensor<6x1x5x2xf32>) {
  %0 = linalg.winograd_filter_transform fmr(F_4_3) ins(%a : tensor<2x3x1x5xf32>) outs(%o : tensor<6x1x5x2xf32>) -> tensor<6x1x5x2xf32>
  return
}

// -----
// bad: a Winograd filter has its size
func.func @f(%a: tensor<2x4x3x5xf32>, %o: tensor<6x6x5x2xf32>) {
  %0 = linalg.winograd_filter_transform fmr(F_4_3) ins(%a : tensor<2x4x3x5xf32>) outs(%o : tensor<6x6x5x2xf32>) -> tensor<6x6x5x2xf32>
  return
}

// -----
// bad: a transformed filter has the size of a tile
func.func @f(%a: tensor<2x3x3x5xf32>, %o: tensor<4x4x5x2xf32>) {
  %0 = linalg.winograd_filter_transform fmr(F_4_3) ins(%a : tensor<2x3x3x5xf32>) outs(%o : tensor<4x4x5x2xf32>) -> tensor<4x4x5x2xf32>
  return
}

// -----
func.func @f(%a: tensor<2x10x10x5xf32>, %o: tensor<6x6x2x2x2x5xf32>) {
  %0 = linalg.winograd_input_transform fmr(F_4_3) ins(%a : tensor<2x10x10x5xf32>) outs(%o : tensor<6x6x2x2x2x5xf32>) -> tensor<6x6x2x2x2x5xf32>
  return
}

// -----
// bad: a transformed input has the number of tiles
func.func @f(%a: tensor<2x10x10x5xf32>, %o: tensor<6x6x3x2x2x5xf32>) {
  %0 = linalg.winograd_input_transform fmr(F_4_3) ins(%a : tensor<2x10x10x5xf32>) outs(%o : tensor<6x6x3x2x2x5xf32>) -> tensor<6x6x3x2x2x5xf32>
  return
}

// -----
func.func @f(%a: tensor<6x6x2x2x2x5xf32>, %o: tensor<2x8x8x5xf32>) {
  %0 = linalg.winograd_output_transform fmr(F_4_3) ins(%a : tensor<6x6x2x2x2x5xf32>) outs(%o : tensor<2x8x8x5xf32>) -> tensor<2x8x8x5xf32>
  return
}

// -----
// bad: a Winograd output comes from whole tiles
func.func @f(%a: tensor<5x6x2x2x2x5xf32>, %o: tensor<2x8x8x5xf32>) {
  %0 = linalg.winograd_output_transform fmr(F_4_3) ins(%a : tensor<5x6x2x2x2x5xf32>) outs(%o : tensor<2x8x8x5xf32>) -> tensor<2x8x8x5xf32>
  return
}

// -----
// bad: a Winograd output has the size of its tiles
func.func @f(%a: tensor<6x6x2x2x2x5xf32>, %o: tensor<2x9x8x5xf32>) {
  %0 = linalg.winograd_output_transform fmr(F_4_3) ins(%a : tensor<6x6x2x2x2x5xf32>) outs(%o : tensor<2x9x8x5xf32>) -> tensor<2x9x8x5xf32>
  return
}

// -----
// bad: an exponential needs floats
func.func @f(%t: tensor<4xi32>) {
  %0 = linalg.exp ins(%t : tensor<4xi32>) outs(%t : tensor<4xi32>) -> tensor<4xi32>
  return
}

// -----
// bad: a named operation does not compute on indices
func.func @f(%t: tensor<4xindex>) {
  %0 = linalg.add ins(%t, %t : tensor<4xindex>, tensor<4xindex>) outs(%t : tensor<4xindex>) -> tensor<4xindex>
  return
}

// -----
// bad: a copy converts only numbers
func.func @f(%v: vector<4xf32>, %t: tensor<4xf32>) {
  %0 = linalg.copy ins(%v : vector<4xf32>) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----
// bad: a structured operation has something to index
func.func @f(%x: f32) {
  linalg.generic {indexing_maps = [affine_map<() -> ()>], iterator_types = []} ins(%x : f32) {
  ^bb0(%y: f32):
    linalg.yield
  }
  return
}

// -----

// bad: floats have no unsigned maximum
func.func @f(%x: tensor<1x1x1xf32>, %w: tensor<1xf32>) {
  %0 = linalg.pooling_nwc_max_unsigned ins(%x, %w : tensor<1x1x1xf32>, tensor<1xf32>) outs(%x : tensor<1x1x1xf32>) -> tensor<1x1x1xf32>
  return
}
