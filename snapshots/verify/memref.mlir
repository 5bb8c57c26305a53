func.func @f(%n: index) {
  %0 = memref.alloc(%n)[%n] : memref<?x4xf32, strided<[4, 1], offset: ?>>
  return
}

// -----
// bad: an allocation binds the symbols of its layout
func.func @f(%n: index) {
  %0 = memref.alloc() : memref<4xf32, affine_map<(d0)[s0] -> (d0 + s0)>>
  return
}

// -----
func.func @f(%c: i1) {
  scf.if %c {
    %0 = memref.alloca() : memref<4xf32>
  }
  return
}

// -----
// bad: an alloca needs a scope
%0 = memref.alloca() : memref<4xf32>

// -----
func.func @f(%m: memref<4xf32>, %n: index) {
  %0 = memref.realloc %m(%n) : memref<4xf32> to memref<?xf32>
  return
}

// -----
// bad: realloc keeps the element type
func.func @f(%m: memref<4xf32>) {
  %0 = memref.realloc %m : memref<4xf32> to memref<8xi32>
  return
}

// -----
// bad: realloc takes no layout
func.func @f(%m: memref<4xf32, strided<[2]>>) {
  %0 = memref.realloc %m : memref<4xf32, strided<[2]>> to memref<8xf32>
  return
}

// -----
// bad: realloc keeps the memory space
func.func @f(%m: memref<4xf32>) {
  %0 = memref.realloc %m : memref<4xf32> to memref<8xf32, 1>
  return
}

// -----
memref.global @g : memref<2xf32> = dense<1.0>
func.func @f() {
  %0 = memref.get_global @g : memref<2xf32>
  return
}

// -----
// bad: a global has a static shape
"memref.global"() <{sym_name = "g", type = memref<?xf32>}> : () -> ()

// -----
// bad: a global starts with elements
"memref.global"() <{sym_name = "g", type = memref<2xf32>, initial_value = 1.0}> : () -> ()

// -----
// bad: a global starts with elements of its shape
"memref.global"() <{sym_name = "g", type = memref<2xf32>, initial_value = dense<1.0> : tensor<3xf32>}> : () -> ()

// -----
// bad: get_global has the type of its global
memref.global @g : memref<2xf32>
func.func @f() {
  %0 = memref.get_global @g : memref<3xf32>
  return
}

// -----
func.func @f(%m: memref<f32>) {
  %0 = memref.generic_atomic_rmw %m[] : memref<f32> {
  ^bb0(%x: f32):
    memref.atomic_yield %x : f32
  }
  return
}

// -----
// bad: an atomic body yields the element type
func.func @f(%m: memref<f32>, %i: i32) {
  %0 = memref.generic_atomic_rmw %m[] : memref<f32> {
  ^bb0(%x: f32):
    memref.atomic_yield %i : i32
  }
  return
}

// -----
// bad: an atomic body has no side effects
func.func @f(%m: memref<f32>) {
  %0 = memref.generic_atomic_rmw %m[] : memref<f32> {
  ^bb0(%x: f32):
    memref.store %x, %m[] : memref<f32>
    memref.atomic_yield %x : f32
  }
  return
}

// -----
func.func @f(%m: memref<2x4xf32>) {
  %0 = memref.cast %m : memref<2x4xf32> to memref<?x4xf32, strided<[?, 1], offset: ?>>
  return
}

// -----
func.func @f(%m: memref<2x4xf32>) {
  %0 = memref.cast %m : memref<2x4xf32> to memref<*xf32>
  return
}

// -----
func.func @f(%m: memref<2x4xf32>) {
  %0 = memref.cast %m : memref<2x4xf32> to memref<2x4xf32, affine_map<(i, j)[s] -> (i * s + j)>>
  return
}

// -----
// bad: a cast keeps the element type
func.func @f(%m: memref<4xf32>) {
  %0 = memref.cast %m : memref<4xf32> to memref<4xi32>
  return
}

// -----
// bad: a cast keeps static sizes
func.func @f(%m: memref<4xf32>) {
  %0 = memref.cast %m : memref<4xf32> to memref<8xf32>
  return
}

// -----
// bad: a cast keeps the memory space
func.func @f(%m: memref<4xf32>) {
  %0 = memref.cast %m : memref<4xf32> to memref<*xf32, 1>
  return
}

// -----
// bad: a cast keeps static strides
func.func @f(%m: memref<2x4xf32>) {
  %0 = memref.cast %m : memref<2x4xf32> to memref<2x4xf32, strided<[8, 1]>>
  return
}

// -----
// bad: a cast changes only a strided layout
func.func @f(%m: memref<8xf32>) {
  %0 = memref.cast %m : memref<8xf32> to memref<8xf32, affine_map<(i) -> (i mod 4)>>
  return
}

// -----
// bad: a cast has a rank on one side
func.func @f(%m: memref<*xf32>) {
  %0 = memref.cast %m : memref<*xf32> to memref<*xf32>
  return
}

// -----
func.func @f(%m: memref<4xf32>) {
  %0 = memref.memory_space_cast %m : memref<4xf32> to memref<4xf32, 1>
  return
}

// -----
// bad: a cast of the memory space keeps the shape
func.func @f(%m: memref<4xf32>) {
  %0 = memref.memory_space_cast %m : memref<4xf32> to memref<?xf32, 1>
  return
}

// -----
func.func @f(%m: memref<*xf32>, %n: index) {
  %0 = memref.reinterpret_cast %m to offset: [2], sizes: [%n, 4], strides: [4, 1] : memref<*xf32> to memref<?x4xf32, strided<[4, 1], offset: 2>>
  return
}

// -----
// bad: reinterpret_cast has one offset
func.func @f(%m: memref<8xf32>) {
  %0 = memref.reinterpret_cast %m to offset: [0, 0], sizes: [2, 4], strides: [4, 1] : memref<8xf32> to memref<2x4xf32>
  return
}

// -----
// bad: reinterpret_cast has the sizes of its result
func.func @f(%m: memref<8xf32>, %n: index) {
  %0 = memref.reinterpret_cast %m to offset: [0], sizes: [%n], strides: [1] : memref<8xf32> to memref<8xf32>
  return
}

// -----
// bad: reinterpret_cast has the offset of its result
func.func @f(%m: memref<8xf32>) {
  %0 = memref.reinterpret_cast %m to offset: [1], sizes: [4], strides: [1] : memref<8xf32> to memref<4xf32>
  return
}

// -----
// bad: reinterpret_cast has the strides of its result
func.func @f(%m: memref<8xf32>) {
  %0 = memref.reinterpret_cast %m to offset: [0], sizes: [4], strides: [2] : memref<8xf32> to memref<4xf32>
  return
}

// -----
func.func @f(%m: memref<8xf32>, %s: memref<2xi32>) {
  %0 = memref.reshape %m(%s) : (memref<8xf32>, memref<2xi32>) -> memref<?x?xf32>
  return
}

// -----
// bad: reshape has a size for each dimension
func.func @f(%m: memref<8xf32>, %s: memref<3xi32>) {
  %0 = memref.reshape %m(%s) : (memref<8xf32>, memref<3xi32>) -> memref<?x?xf32>
  return
}

// -----
// bad: reshape takes no layout
func.func @f(%m: memref<8xf32>, %s: memref<1xi32>) {
  %0 = memref.reshape %m(%s) : (memref<8xf32>, memref<1xi32>) -> memref<8xf32, strided<[2]>>
  return
}

// -----
func.func @f(%m: memref<64xi8>, %n: index) {
  %0 = memref.view %m[%n][%n] : memref<64xi8> to memref<?x4xf32>
  return
}

// -----
// bad: a view has no layout
func.func @f(%m: memref<64xi8>, %n: index) {
  %0 = memref.view %m[%n][] : memref<64xi8> to memref<4xf32, strided<[2]>>
  return
}

// -----
// bad: a view keeps the memory space
func.func @f(%m: memref<64xi8>, %n: index) {
  %0 = memref.view %m[%n][] : memref<64xi8> to memref<4xf32, 1>
  return
}

// -----
func.func @f(%m: memref<8x16xf32>, %n: index) {
  %0 = memref.subview %m[1, %n] [4, %n] [2, 1] : memref<8x16xf32> to memref<4x?xf32, strided<[32, 1], offset: ?>>
  return
}

// -----
func.func @f(%m: memref<8x4x16xf32>) {
  %0 = memref.subview %m[0, 2, 0] [1, 1, 16] [1, 1, 1] : memref<8x4x16xf32> to memref<1x16xf32, strided<[16, 1], offset: 32>>
  return
}

// -----
func.func @f(%m: memref<8x16xf32>) {
  %0 = memref.subview %m[1, 2] [1, 1] [1, 1] : memref<8x16xf32> to memref<f32, strided<[], offset: 18>>
  return
}

// -----
// bad: a subview has an offset for each dimension
func.func @f(%m: memref<8x16xf32>) {
  %0 = memref.subview %m[0] [4] [1] : memref<8x16xf32> to memref<4xf32>
  return
}

// -----
// bad: a subview has its sizes
func.func @f(%m: memref<8xf32>) {
  %0 = memref.subview %m[0] [4] [1] : memref<8xf32> to memref<2xf32>
  return
}

// -----
// bad: a subview has the strides of its source
func.func @f(%m: memref<8x16xf32>) {
  %0 = memref.subview %m[0, 0] [4, 4] [1, 1] : memref<8x16xf32> to memref<4x4xf32>
  return
}

// -----
// bad: a subview of lower rank has the strides that remain
func.func @f(%m: memref<8x16xf32>) {
  %0 = memref.subview %m[0, 0] [4, 1] [1, 1] : memref<8x16xf32> to memref<4xf32>
  return
}

// -----
// bad: a subview has its offset
func.func @f(%m: memref<8xf32>) {
  %0 = memref.subview %m[2] [4] [1] : memref<8xf32> to memref<4xf32>
  return
}

// -----
// bad: a subview stays inside its source
func.func @f(%m: memref<8xf32>) {
  %0 = memref.subview %m[0] [5] [2] : memref<8xf32> to memref<5xf32, strided<[2]>>
  return
}

// -----
// bad: a subview needs a strided source
func.func @f(%m: memref<8xf32, affine_map<(i) -> (i floordiv 2, i mod 2)>>) {
  %0 = memref.subview %m[0] [4] [1] : memref<8xf32, affine_map<(i) -> (i floordiv 2, i mod 2)>> to memref<4xf32>
  return
}

// -----
func.func @f(%m: memref<2x4xf32>) {
  %0 = memref.transpose %m (i, j) -> (j, i) : memref<2x4xf32> to memref<4x2xf32, strided<[1, 4]>>
  return
}

// -----
// bad: a transpose has a permutation
func.func @f(%m: memref<2x4xf32>) {
  %0 = memref.transpose %m (i, j) -> (i, i) : memref<2x4xf32> to memref<2x2xf32>
  return
}

// -----
// bad: a transpose permutes the sizes
func.func @f(%m: memref<2x4xf32>) {
  %0 = memref.transpose %m (i, j) -> (j, i) : memref<2x4xf32> to memref<2x4xf32, strided<[1, 4]>>
  return
}

// -----
// bad: a transpose permutes the strides
func.func @f(%m: memref<2x4xf32>) {
  %0 = memref.transpose %m (i, j) -> (j, i) : memref<2x4xf32> to memref<4x2xf32>
  return
}

// -----
func.func @f(%m: memref<?x6xf32, strided<[12, 2], offset: 1>>, %n: index) {
  %0 = memref.expand_shape %m [[0], [1, 2]] output_shape [%n, 2, 3] : memref<?x6xf32, strided<[12, 2], offset: 1>> into memref<?x2x3xf32, strided<[12, 6, 2], offset: 1>>
  return
}

// -----
func.func @f(%m: memref<f32>) {
  %0 = memref.expand_shape %m [] output_shape [1, 1] : memref<f32> into memref<1x1xf32>
  return
}

// -----
// bad: expand_shape has the sizes of its result
func.func @f(%m: memref<6xf32>) {
  %0 = memref.expand_shape %m [[0, 1]] output_shape [3, 2] : memref<6xf32> into memref<2x3xf32>
  return
}

// -----
// bad: expand_shape divides the strides
func.func @f(%m: memref<6xf32, strided<[2]>>) {
  %0 = memref.expand_shape %m [[0, 1]] output_shape [2, 3] : memref<6xf32, strided<[2]>> into memref<2x3xf32, strided<[3, 2]>>
  return
}

// -----
// bad: expand_shape adds no layout
func.func @f(%m: memref<6xf32>) {
  %0 = memref.expand_shape %m [[0, 1]] output_shape [2, 3] : memref<6xf32> into memref<2x3xf32, strided<[3, 1]>>
  return
}

// -----
// bad: rank 0 expands only to sizes of 1
func.func @f(%m: memref<f32>) {
  %0 = memref.expand_shape %m [] output_shape [2] : memref<f32> into memref<2xf32>
  return
}

// -----
func.func @f(%m: memref<2x3x1xf32, strided<[6, 2, 9]>>) {
  %0 = memref.collapse_shape %m [[0, 1, 2]] : memref<2x3x1xf32, strided<[6, 2, 9]>> into memref<6xf32, strided<[2]>>
  return
}

// -----
func.func @f(%m: memref<2x?xf32, strided<[?, 1]>>) {
  %0 = memref.collapse_shape %m [[0, 1]] : memref<2x?xf32, strided<[?, 1]>> into memref<?xf32, strided<[?]>>
  return
}

// -----
// bad: collapse_shape merges contiguous dimensions
func.func @f(%m: memref<2x3xf32, strided<[4, 1]>>) {
  %0 = memref.collapse_shape %m [[0, 1]] : memref<2x3xf32, strided<[4, 1]>> into memref<6xf32, strided<[1]>>
  return
}

// -----
func.func @f(%m: memref<2x4xf32, 1>) {
  %0:6 = memref.extract_strided_metadata %m : memref<2x4xf32, 1> -> memref<f32, 1>, index, index, index, index, index
  return
}

// -----
// bad: the metadata has sizes and strides for each dimension
func.func @f(%m: memref<2x4xf32>) {
  %0:4 = memref.extract_strided_metadata %m : memref<2x4xf32> -> memref<f32>, index, index, index
  return
}

// -----
// bad: the base buffer has the element type
func.func @f(%m: memref<4xf32>) {
  %0:4 = memref.extract_strided_metadata %m : memref<4xf32> -> memref<i32>, index, index, index
  return
}

// -----
// bad: an allocation has its dynamic sizes
func.func @f() {
  %0 = memref.alloc() : memref<?x4xf32>
  return
}

// -----
// bad: a view has its dynamic sizes
func.func @f(%m: memref<64xi8>, %n: index) {
  %0 = memref.view %m[%n][] : memref<64xi8> to memref<?xf32>
  return
}

// -----
// bad: realloc has a size for a dynamic result
func.func @f(%m: memref<4xf32>) {
  %0 = memref.realloc %m : memref<4xf32> to memref<?xf32>
  return
}

// -----
// bad: realloc has no size for a static result
func.func @f(%m: memref<4xf32>, %n: index) {
  %0 = memref.realloc %m(%n) : memref<4xf32> to memref<8xf32>
  return
}

// -----
func.func @f(%m: memref<64xi8>, %n: index) {
  %0 = memref.view %m[%n][] : memref<64xi8> to memref<4xf32, strided<[1]>>
  return
}

// -----
func.func @f(%m: memref<4x4xf32>, %i: index) {
  %0 = memref.load %m[%i, %i] : memref<4x4xf32>
  %1 = memref.atomic_rmw addf %0, %m[%i, %i] : (f32, memref<4x4xf32>) -> f32
  return
}

// -----
// bad: a load has an index for each dimension
func.func @f(%m: memref<4x4xf32>, %i: index) {
  %0 = memref.load %m[%i] : memref<4x4xf32>
  return
}

// -----
// bad: a tag has an index for each dimension
func.func @f(%m: memref<1xi32>, %i: index) {
  memref.dma_wait %m[], %i : memref<1xi32>
  return
}

// -----
// bad: an atomic float operation needs a float
func.func @f(%m: memref<i32>, %x: i32) {
  %0 = memref.atomic_rmw addf %x, %m[] : (i32, memref<i32>) -> i32
  return
}

// -----
// bad: an atomic integer operation needs an integer
func.func @f(%m: memref<f32>, %x: f32) {
  %0 = memref.atomic_rmw ori %x, %m[] : (f32, memref<f32>) -> f32
  return
}

// -----
// bad: an alignment is a power of 2
func.func @f(%m: memref<4xf32>) {
  %0 = memref.assume_alignment %m, 12 : memref<4xf32>
  return
}

// -----
// bad: a strided transfer has both numbers
func.func @f(%m: memref<f32>, %i: index) {
  "memref.dma_start"(%m, %m, %i, %m, %i) : (memref<f32>, memref<f32>, index, memref<f32>, index) -> ()
  return
}
