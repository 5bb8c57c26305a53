func.func @f(%m: memref<?x?xf32>, %n: index) {
  affine.for %i = 0 to %n {
    %c = arith.constant 1 : index
    %s = arith.addi %n, %c : index
    %d = memref.dim %m, %c : memref<?x?xf32>
    %j = affine.apply affine_map<(d0)[s0] -> (d0 + s0)>(%i)[%s]
    %0 = affine.load %m[%j, symbol(%d)] : memref<?x?xf32>
  }
  return
}

// -----
// bad: apply has one result
func.func @f(%n: index) {
  %0 = "affine.apply"(%n) <{map = affine_map<(d0) -> (d0, d0)>}> : (index) -> index
  return
}

// -----
// bad: apply takes no dimension as a symbol
func.func @f() {
  affine.for %i = 0 to 4 {
    %0 = affine.apply affine_map<()[s0] -> (s0)>()[%i]
  }
  return
}

// -----
// bad: min has a result
func.func @f() {
  %0 = affine.min affine_map<() -> ()>()
  return
}

// -----
// bad: a load has an index for each dimension
func.func @f(%m: memref<4x4xf32>) {
  %0 = affine.load %m[0] : memref<4x4xf32>
  return
}

// -----
// bad: a load has an operand for each variable of its map
func.func @f(%m: memref<4xf32>) {
  %0 = "affine.load"(%m) <{map = affine_map<(d0) -> (d0)>}> : (memref<4xf32>) -> f32
  return
}

// -----
// bad: the variable of an scf loop is no dimension
func.func @f(%m: memref<4xf32>, %n: index) {
  scf.for %i = %n to %n step %n {
    %0 = affine.load %m[%i] : memref<4xf32>
  }
  return
}

// -----
// bad: arithmetic on a dimension is no dimension
func.func @f(%m: memref<4xf32>, %x: f32) {
  affine.for %i = 0 to 2 {
    %j = arith.addi %i, %i : index
    affine.store %x, %m[%j] : memref<4xf32>
  }
  return
}

// -----
// bad: a loaded index is no dimension
func.func @f(%m: memref<4xindex>) {
  affine.for %i = 0 to 2 {
    %j = affine.load %m[0] : memref<4xindex>
    %0 = affine.load %m[%j] : memref<4xindex>
  }
  return
}

// -----
// bad: what a loop carries is no dimension
func.func @f(%m: memref<4xf32>, %n: index) {
  %0 = affine.for %i = 0 to 2 iter_args(%j = %n) -> index {
    %1 = affine.load %m[%j] : memref<4xf32>
    affine.yield %j : index
  }
  return
}

// -----
// bad: a dimension is no symbol of a load
func.func @f(%m: memref<4xf32>) {
  affine.for %i = 0 to 2 {
    %0 = affine.load %m[symbol(%i)] : memref<4xf32>
  }
  return
}

// -----
func.func @f() {
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to affine_map<(d0) -> (d0)>(%i) {
    }
  }
  return
}

// -----
// bad: a dimension is no symbol of a bound
func.func @f() {
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to %i {
    }
  }
  return
}

// -----
// bad: a bound has a result
func.func @f() {
  affine.for %i = 0 to affine_map<() -> ()>() {
  }
  return
}

// -----
// bad: a dimension is no symbol of a condition
func.func @f() {
  affine.for %i = 0 to 4 {
    affine.if affine_set<()[s0] : (s0 >= 0)>()[%i] {
    }
  }
  return
}

// -----
func.func @f(%m: memref<8xf32>) {
  %0 = affine.vector_load %m[0] : memref<8xf32>, vector<4xf32>
  return
}

// -----
// bad: a vector load keeps the element type
func.func @f(%m: memref<8xf32>) {
  %0 = affine.vector_load %m[0] : memref<8xf32>, vector<4xi32>
  return
}

// -----
// bad: a vector store keeps the element type
func.func @f(%m: memref<8xf32>, %v: vector<4xi32>) {
  affine.vector_store %v, %m[0] : memref<8xf32>, vector<4xi32>
  return
}

// -----
// bad: a prefetch has an index for each dimension
func.func @f(%m: memref<8x8xf32>) {
  affine.prefetch %m[0], read, locality<1>, data : memref<8x8xf32>
  return
}

// -----
func.func @f(%m: memref<8xf32>, %t: memref<1xi32>, %n: index) {
  affine.dma_start %m[%n], %m[0], %t[0], %n : memref<8xf32>, memref<8xf32>, memref<1xi32>
  affine.dma_wait %t[0], %n : memref<1xi32>
  return
}

// -----
// bad: a transfer is indexed by dimensions
func.func @f(%m: memref<8xf32>, %t: memref<1xi32>, %n: index) {
  scf.for %i = %n to %n step %n {
    affine.dma_start %m[%i], %m[0], %t[0], %n : memref<8xf32>, memref<8xf32>, memref<1xi32>
  }
  return
}

// -----
// bad: a transfer is between memrefs
func.func @f(%m: tensor<8xf32>, %t: memref<1xi32>, %n: index) {
  affine.dma_start %m[0], %t[0], %t[0], %n : tensor<8xf32>, memref<1xi32>, memref<1xi32>
  return
}

// -----
// bad: a tag is indexed by dimensions
func.func @f(%t: memref<1xi32>, %n: index) {
  scf.for %i = %n to %n step %n {
    affine.dma_wait %t[%i], %n : memref<1xi32>
  }
  return
}

// -----
func.func @f(%x: f32, %n: index) {
  %0 = affine.parallel (%i, %j) = (0, 0) to (min(4, symbol(%n)), 4) reduce ("addf") -> f32 {
    affine.yield %x : f32
  }
  return
}

// -----
// bad: a parallel loop has a bound for each variable
func.func @f() {
  affine.parallel (%i, %j) = (0) to (4, 4) {
  }
  return
}

// -----
// bad: a parallel loop has a step for each variable
func.func @f() {
  affine.parallel (%i) = (0) to (4) step (1, 1) {
  }
  return
}

// -----
// bad: a parallel loop reduces each result
func.func @f(%x: f32) {
  %0 = affine.parallel (%i) = (0) to (4) -> f32 {
    affine.yield %x : f32
  }
  return
}

// -----
// bad: a reduction fits its type
func.func @f(%x: f32) {
  %0 = affine.parallel (%i) = (0) to (4) reduce ("addi") -> f32 {
    affine.yield %x : f32
  }
  return
}

// -----
// bad: a signed maximum needs a signed type
func.func @f(%x: i32) {
  %0 = affine.parallel (%i) = (0) to (4) reduce ("maxs") -> i32 {
    affine.yield %x : i32
  }
  return
}

// -----
func.func @f(%n: index) {
  %0:3 = affine.delinearize_index %n into (%n, 4) : index, index, index
  %1 = affine.linearize_index [%n, %n] by (2, 4) : index
  return
}

// -----
// bad: a basis has a size for each inner index
func.func @f(%n: index) {
  %0 = affine.linearize_index [%n, %n, %n] by (4) : index
  return
}

// -----
// bad: a basis has sizes above 0
func.func @f(%n: index) {
  %0:2 = affine.delinearize_index %n into (0, 4) : index, index
  return
}

// -----
// bad: not every kind reduces
func.func @f(%x: f32) {
  %0 = affine.parallel (%i) = (0) to (4) reduce ("maxnumf") -> f32 {
    affine.yield %x : f32
  }
  return
}

// -----
// bad: an if with results has an else
func.func @f(%x: f32) {
  %0 = affine.if affine_set<() : (1 == 0)>() -> f32 {
    affine.yield %x : f32
  }
  return
}
