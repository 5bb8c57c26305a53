func.func @f(%a: i32) {
  %r = "gpu.subgroup_reduce"(%a) <{op = #gpu<all_reduce_op and>, cluster_size = 4 : i32}> : (i32) -> i32
  return
}

// -----
// bad: a bitwise reduction takes integers
func.func @f(%a: f32) {
  %r = "gpu.subgroup_reduce"(%a) <{op = #gpu<all_reduce_op and>, cluster_size = 4 : i32}> : (f32) -> f32
  return
}

// -----
// bad: a cluster's size is a power of two
func.func @f(%a: i32) {
  %r = "gpu.subgroup_reduce"(%a) <{op = #gpu<all_reduce_op and>, cluster_size = 3 : i32}> : (i32) -> i32
  return
}

// -----
func.func @f(%a: f32) {
  %r = "gpu.all_reduce"(%a) <{op = #gpu<all_reduce_op add>}> ({}) : (f32) -> f32
  return
}

// -----
// bad: a reduction has an operator or a body
func.func @f(%a: f32) {
  %r = "gpu.all_reduce"(%a)  ({}) : (f32) -> f32
  return
}

// -----
func.func @f(%a: index) {
  %r = "gpu.alloc"(%a) <{operandSegmentSizes = array<i32: 0, 1, 0>}> : (index) -> memref<?xf32>
  return
}

// -----
// bad: an allocation has a size for each `?`
func.func @f(%a: index) {
  %r = "gpu.alloc"(%a) <{operandSegmentSizes = array<i32: 0, 1, 0>}> : (index) -> memref<?x?xf32>
  return
}

// -----
func.func @f(%a: memref<4xf32>, %b: memref<?xf32>) {
  "gpu.memcpy"(%a, %b) : (memref<4xf32>, memref<?xf32>) -> ()
  return
}

// -----
// bad: a copy keeps the shape
func.func @f(%a: memref<4xf32>, %b: memref<5xf32>) {
  "gpu.memcpy"(%a, %b) : (memref<4xf32>, memref<5xf32>) -> ()
  return
}

// -----
// bad: a copy keeps the element type
func.func @f(%a: memref<4xf32>, %b: memref<?xi32>) {
  "gpu.memcpy"(%a, %b) : (memref<4xf32>, memref<?xi32>) -> ()
  return
}

// -----
func.func @f(%a: f32) {
  %r:2 = "gpu.rotate"(%a) <{offset = 1 : i32, width = 4 : i32}> : (f32) -> (f32, i1)
  return
}

// -----
// bad: a rotation is less than its width
func.func @f(%a: f32) {
  %r:2 = "gpu.rotate"(%a) <{offset = 4 : i32, width = 4 : i32}> : (f32) -> (f32, i1)
  return
}

// -----
func.func @f(%a: f32, %b: i32) {
  %r = "gpu.subgroup_broadcast"(%a, %b) <{broadcast_type = #gpu<broadcast specific_lane>}> : (f32, i32) -> f32
  return
}

// -----
// bad: a broadcast from one lane names it
func.func @f(%a: f32) {
  %r = "gpu.subgroup_broadcast"(%a) <{broadcast_type = #gpu<broadcast specific_lane>}> : (f32) -> f32
  return
}

// -----
func.func @f(%a: !gpu.mma_matrix<16x8xf16, "AOp">, %b: !gpu.mma_matrix<8x4xf16, "BOp">, %c: !gpu.mma_matrix<16x4xf16, "COp">) {
  %r = "gpu.subgroup_mma_compute"(%a, %b, %c) : (!gpu.mma_matrix<16x8xf16, "AOp">, !gpu.mma_matrix<8x4xf16, "BOp">, !gpu.mma_matrix<16x4xf16, "COp">) -> !gpu.mma_matrix<16x4xf16, "COp">
  return
}

// -----
// bad: matrices have inner sizes that agree
func.func @f(%a: !gpu.mma_matrix<16x8xf16, "AOp">, %b: !gpu.mma_matrix<4x4xf16, "BOp">, %c: !gpu.mma_matrix<16x4xf16, "COp">) {
  %r = "gpu.subgroup_mma_compute"(%a, %b, %c) : (!gpu.mma_matrix<16x8xf16, "AOp">, !gpu.mma_matrix<4x4xf16, "BOp">, !gpu.mma_matrix<16x4xf16, "COp">) -> !gpu.mma_matrix<16x4xf16, "COp">
  return
}

// -----
// bad: matrices come in order
func.func @f(%a: !gpu.mma_matrix<16x8xf16, "BOp">, %b: !gpu.mma_matrix<8x4xf16, "BOp">, %c: !gpu.mma_matrix<16x4xf16, "COp">) {
  %r = "gpu.subgroup_mma_compute"(%a, %b, %c) : (!gpu.mma_matrix<16x8xf16, "BOp">, !gpu.mma_matrix<8x4xf16, "BOp">, !gpu.mma_matrix<16x4xf16, "COp">) -> !gpu.mma_matrix<16x4xf16, "COp">
  return
}

// -----
// bad: a matrix holds no index
func.func @f(%a: !gpu.mma_matrix<16x8xindex, "AOp">, %b: !gpu.mma_matrix<8x4xf16, "BOp">, %c: !gpu.mma_matrix<16x4xf16, "COp">) {
  %r = "gpu.subgroup_mma_compute"(%a, %b, %c) : (!gpu.mma_matrix<16x8xindex, "AOp">, !gpu.mma_matrix<8x4xf16, "BOp">, !gpu.mma_matrix<16x4xf16, "COp">) -> !gpu.mma_matrix<16x4xf16, "COp">
  return
}

// -----
func.func @f(%lane: index, %v: vector<2xf32>) {
  %r = gpu.warp_execute_on_lane_0(%lane)[32] args(%v : vector<2xf32>) -> (vector<2xf32>) {
  ^bb0(%all: vector<64xf32>):
    gpu.yield %all : vector<64xf32>
  }
  return
}

// -----
// bad: a vector is shared among all lanes
func.func @f(%lane: index, %v: vector<2xf32>) {
  %r = gpu.warp_execute_on_lane_0(%lane)[32] args(%v : vector<2xf32>) -> (vector<2xf32>) {
  ^bb0(%all: vector<32xf32>):
    gpu.yield %all : vector<32xf32>
  }
  return
}

// -----
// bad: a distributed vector keeps its element type
func.func @f(%lane: index, %v: vector<2xf32>) {
  %r = gpu.warp_execute_on_lane_0(%lane)[32] args(%v : vector<2xf32>) -> (vector<2xf32>) {
  ^bb0(%all: vector<64xi32>):
    gpu.yield %all : vector<64xi32>
  }
  return
}

// -----
gpu.module @m {
  gpu.func @k() workgroup(%w: memref<4xf32, #gpu.address_space<workgroup>>) kernel {
    gpu.return
  }
}

// -----
// bad: an attribution is in its address space
gpu.module @m {
  gpu.func @k() workgroup(%w: memref<4xf32, #gpu.address_space<private>>) kernel {
    gpu.return
  }
}

// -----
// bad: an attribution is a memref
gpu.module @m {
  gpu.func @k() workgroup(%w: i32) kernel {
    gpu.return
  }
}

// -----
func.func @f(%n: index) {
  gpu.launch blocks(%a, %b, %c) in (%d = %n, %e = %n, %f = %n) threads(%g, %h, %i) in (%j = %n, %k = %n, %l = %n) {
    gpu.terminator
  }
  return
}

// -----
// bad: a launch ends with its own terminator
func.func @f(%n: index) {
  gpu.launch blocks(%a, %b, %c) in (%d = %n, %e = %n, %f = %n) threads(%g, %h, %i) in (%j = %n, %k = %n, %l = %n) {
    gpu.yield
  }
  return
}
