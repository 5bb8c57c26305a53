func.func @f(%x: f32, %v: vector<1x4xf32>) {
  %0 = vector.broadcast %x : f32 to vector<4xf32>
  %1 = vector.broadcast %v : vector<1x4xf32> to vector<2x[3]x4xf32>
  return
}

// -----
// bad: a broadcast scalar has the element type
func.func @f(%x: tensor<f32>) {
  %0 = vector.broadcast %x : tensor<f32> to vector<4xf32>
  return
}

// -----
// bad: a broadcast does not lower the rank
func.func @f(%v: vector<1x4xf32>) {
  %0 = vector.broadcast %v : vector<1x4xf32> to vector<4xf32>
  return
}

// -----
// bad: a broadcast stretches only a size of 1
func.func @f(%v: vector<2xf32>) {
  %0 = vector.broadcast %v : vector<2xf32> to vector<4xf32>
  return
}

// -----
// bad: a broadcast keeps a dimension scalable
func.func @f(%v: vector<[4]xf32>) {
  %0 = vector.broadcast %v : vector<[4]xf32> to vector<4xf32>
  return
}

// -----
func.func @f(%v: vector<2x[3]xf32>) {
  %0 = vector.shape_cast %v : vector<2x[3]xf32> to vector<[6]xf32>
  return
}

// -----
// bad: a shape cast keeps the number of elements
func.func @f(%v: vector<2x3xf32>) {
  %0 = vector.shape_cast %v : vector<2x3xf32> to vector<5xf32>
  return
}

// -----
// bad: a shape cast keeps the element type
func.func @f(%v: vector<2x3xf32>) {
  %0 = vector.shape_cast %v : vector<2x3xf32> to vector<6xi32>
  return
}

// -----
// bad: a shape cast keeps the scalable dimensions
func.func @f(%v: vector<2x[3]xf32>) {
  %0 = vector.shape_cast %v : vector<2x[3]xf32> to vector<6xf32>
  return
}

// -----
func.func @f(%v: vector<2x4xindex>) {
  %0 = vector.bitcast %v : vector<2x4xindex> to vector<2x8xf32>
  return
}

// -----
// bad: a bitcast keeps the outer sizes
func.func @f(%v: vector<2x4xf32>) {
  %0 = vector.bitcast %v : vector<2x4xf32> to vector<4x4xi32>
  return
}

// -----
// bad: a bitcast keeps the bits
func.func @f(%v: vector<4xf32>) {
  %0 = vector.bitcast %v : vector<4xf32> to vector<4xi16>
  return
}

// -----
func.func @f(%m: memref<2x4xf32>) {
  %0 = vector.type_cast %m : memref<2x4xf32> to memref<vector<2x4xf32>>
  return
}

// -----
// bad: a type cast keeps the sizes
func.func @f(%m: memref<2x4xf32>) {
  %0 = vector.type_cast %m : memref<2x4xf32> to memref<vector<8xf32>>
  return
}

// -----
// bad: a type cast keeps the scalar type
func.func @f(%m: memref<4xf32>) {
  %0 = vector.type_cast %m : memref<4xf32> to memref<vector<4xi32>>
  return
}

// -----
// bad: a type cast needs contiguous memory
func.func @f(%m: memref<4xf32, strided<[2]>>) {
  %0 = vector.type_cast %m : memref<4xf32, strided<[2]>> to memref<vector<4xf32>>
  return
}

// -----
func.func @f(%v: vector<2x3xf32>) {
  %0 = vector.transpose %v, [1, 0] : vector<2x3xf32> to vector<3x2xf32>
  return
}

// -----
// bad: a transpose names each dimension
func.func @f(%v: vector<2x3xf32>) {
  %0 = vector.transpose %v, [1] : vector<2x3xf32> to vector<3x2xf32>
  return
}

// -----
// bad: a transpose names a dimension once
func.func @f(%v: vector<2x3xf32>) {
  %0 = vector.transpose %v, [1, 1] : vector<2x3xf32> to vector<3x3xf32>
  return
}

// -----
// bad: a transpose permutes the sizes
func.func @f(%v: vector<2x3xf32>) {
  %0 = vector.transpose %v, [1, 0] : vector<2x3xf32> to vector<2x3xf32>
  return
}

// -----
func.func @f(%v: vector<2x4xf32>) {
  %0 = vector.interleave %v, %v : vector<2x4xf32> -> vector<2x8xf32>
  %1, %2 = vector.deinterleave %v : vector<2x4xf32> -> vector<2x2xf32>
  return
}

// -----
// bad: interleave doubles the last size
func.func @f(%v: vector<4xf32>) {
  %0 = vector.interleave %v, %v : vector<4xf32> -> vector<4xf32>
  return
}

// -----
// bad: deinterleave halves the last size
func.func @f(%v: vector<4xf32>) {
  %0, %1 = vector.deinterleave %v : vector<4xf32> -> vector<4xf32>
  return
}

// -----
func.func @f(%v: vector<2x3xf32>, %i: index) {
  %0 = vector.extract %v[%i] : vector<3xf32> from vector<2x3xf32>
  %1 = vector.extract %v[-1, 2] : f32 from vector<2x3xf32>
  return
}

// -----
// bad: extract has at most one index for each dimension
func.func @f(%v: vector<2xf32>) {
  %0 = vector.extract %v[0, 0] : f32 from vector<2xf32>
  return
}

// -----
// bad: extract stays inside its vector
func.func @f(%v: vector<2xf32>) {
  %0 = vector.extract %v[2] : f32 from vector<2xf32>
  return
}

// -----
// bad: extract gives what its position leaves
func.func @f(%v: vector<2x3xf32>) {
  %0 = vector.extract %v[0] : vector<2xf32> from vector<2x3xf32>
  return
}

// -----
// bad: extract gives a scalar for a whole position
func.func @f(%v: vector<2xf32>) {
  %0 = vector.extract %v[0] : vector<f32> from vector<2xf32>
  return
}

// -----
func.func @f(%v: vector<2x3xf32>, %r: vector<3xf32>) {
  %0 = vector.insert %r, %v[1] : vector<3xf32> into vector<2x3xf32>
  return
}

// -----
// bad: insert takes what its position leaves
func.func @f(%v: vector<2x3xf32>, %x: f32) {
  %0 = vector.insert %x, %v[1] : f32 into vector<2x3xf32>
  return
}

// -----
func.func @f(%v: vector<4x[8]xf32>) {
  %0 = vector.extract_strided_slice %v {offsets = [2], sizes = [2], strides = [1]} : vector<4x[8]xf32> to vector<2x[8]xf32>
  return
}

// -----
// bad: a strided slice has a size for each offset
func.func @f(%v: vector<4x8xf32>) {
  %0 = vector.extract_strided_slice %v {offsets = [2], sizes = [2, 2], strides = [1]} : vector<4x8xf32> to vector<2x2xf32>
  return
}

// -----
// bad: a strided slice has strides of 1
func.func @f(%v: vector<4xf32>) {
  %0 = vector.extract_strided_slice %v {offsets = [0], sizes = [2], strides = [2]} : vector<4xf32> to vector<2xf32>
  return
}

// -----
// bad: a strided slice stays inside its vector
func.func @f(%v: vector<4xf32>) {
  %0 = vector.extract_strided_slice %v {offsets = [3], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>
  return
}

// -----
// bad: a strided slice covers a scalable dimension
func.func @f(%v: vector<[4]xf32>) {
  %0 = vector.extract_strided_slice %v {offsets = [0], sizes = [2], strides = [1]} : vector<[4]xf32> to vector<[2]xf32>
  return
}

// -----
// bad: a strided slice has its sizes
func.func @f(%v: vector<4xf32>) {
  %0 = vector.extract_strided_slice %v {offsets = [0], sizes = [2], strides = [1]} : vector<4xf32> to vector<3xf32>
  return
}

// -----
func.func @f(%s: vector<2xf32>, %v: vector<4x4xf32>) {
  %0 = vector.insert_strided_slice %s, %v {offsets = [3, 2], strides = [1]} : vector<2xf32> into vector<4x4xf32>
  return
}

// -----
// bad: an inserted slice has no higher rank
func.func @f(%s: vector<1x2xf32>, %v: vector<4xf32>) {
  %0 = vector.insert_strided_slice %s, %v {offsets = [0], strides = [1, 1]} : vector<1x2xf32> into vector<4xf32>
  return
}

// -----
// bad: an inserted slice has an offset for each dimension
func.func @f(%s: vector<2xf32>, %v: vector<4x4xf32>) {
  %0 = vector.insert_strided_slice %s, %v {offsets = [0], strides = [1]} : vector<2xf32> into vector<4x4xf32>
  return
}

// -----
// bad: an inserted slice starts inside its vector
func.func @f(%s: vector<2xf32>, %v: vector<4x4xf32>) {
  %0 = vector.insert_strided_slice %s, %v {offsets = [4, 0], strides = [1]} : vector<2xf32> into vector<4x4xf32>
  return
}

// -----
// bad: an inserted slice is scalable where its vector is
func.func @f(%s: vector<[4]xf32>, %v: vector<4x4xf32>) {
  %0 = vector.insert_strided_slice %s, %v {offsets = [0, 0], strides = [1]} : vector<[4]xf32> into vector<4x4xf32>
  return
}

// -----
func.func @f(%a: vector<2x4xf32>, %b: vector<1x4xf32>) {
  %0 = vector.shuffle %a, %b [2, -1, 0] : vector<2x4xf32>, vector<1x4xf32>
  return
}

// -----
// bad: shuffled vectors agree in their inner sizes
func.func @f(%a: vector<2x4xf32>, %b: vector<2x3xf32>) {
  %0 = vector.shuffle %a, %b [0] : vector<2x4xf32>, vector<2x3xf32>
  return
}

// -----
// bad: a shuffle stays inside its vectors
func.func @f(%a: vector<2xf32>) {
  %0 = vector.shuffle %a, %a [4] : vector<2xf32>, vector<2xf32>
  return
}

// -----
func.func @f(%v: vector<4xf32>) {
  %0 = vector.reduction <maxnumf>, %v : vector<4xf32> into f32
  return
}

// -----
// bad: a reduction has one dimension
func.func @f(%v: vector<2x4xf32>) {
  %0 = vector.reduction <add>, %v : vector<2x4xf32> into f32
  return
}

// -----
// bad: a bitwise reduction needs integers
func.func @f(%v: vector<4xf32>) {
  %0 = vector.reduction <xor>, %v : vector<4xf32> into f32
  return
}

// -----
// bad: a reduction of floats needs floats
func.func @f(%v: vector<4xi32>) {
  %0 = vector.reduction <minimumf>, %v : vector<4xi32> into i32
  return
}

// -----
func.func @f(%v: vector<2x[4]xf32>, %a: vector<[4]xf32>) {
  %0 = vector.multi_reduction <add>, %v, %a [0] : vector<2x[4]xf32> to vector<[4]xf32>
  return
}

// -----
// bad: a reduction keeps the other dimensions
func.func @f(%v: vector<2x4xf32>, %a: vector<4xf32>) {
  %0 = vector.multi_reduction <add>, %v, %a [1] : vector<2x4xf32> to vector<4xf32>
  return
}

// -----
func.func @f(%v: vector<2x4xi32>, %a: vector<2xi32>) {
  %0:2 = vector.scan <add>, %v, %a {inclusive = true, reduction_dim = 1} : vector<2x4xi32>, vector<2xi32>
  return
}

// -----
// bad: a scan starts from the other dimensions
func.func @f(%v: vector<2x4xi32>, %a: vector<4xi32>) {
  %0:2 = vector.scan <add>, %v, %a {inclusive = true, reduction_dim = 1} : vector<2x4xi32>, vector<4xi32>
  return
}

// -----
func.func @f(%a: vector<2xf32>, %b: vector<[4]xf32>, %x: f32) {
  %0 = vector.outerproduct %a, %b : vector<2xf32>, vector<[4]xf32>
  %1 = vector.outerproduct %a, %x, %a : vector<2xf32>, f32
  return
}

// -----
// bad: an outer product is of flat vectors
func.func @f(%a: vector<2x2xf32>, %b: vector<4xf32>) {
  %0 = vector.outerproduct %a, %b : vector<2x2xf32>, vector<4xf32>
  return
}

// -----
// bad: an outer product is not scalable in its rows alone
func.func @f(%a: vector<[2]xf32>, %b: vector<4xf32>) {
  %0 = vector.outerproduct %a, %b : vector<[2]xf32>, vector<4xf32>
  return
}

// -----
// bad: an outer product has the sizes of its factors
func.func @f(%a: vector<2xf32>) {
  %0 = "vector.outerproduct"(%a, %a) : (vector<2xf32>, vector<2xf32>) -> vector<2x3xf32>
  return
}

// -----
// bad: an outer product accumulates its result
func.func @f(%a: vector<2xf32>) {
  %0 = "vector.outerproduct"(%a, %a, %a) : (vector<2xf32>, vector<2xf32>, vector<2xf32>) -> vector<2x2xf32>
  return
}

// -----
func.func @f(%a: vector<2x4xf32>, %b: vector<4x3xf32>, %c: vector<2x3xf32>) {
  %0 = vector.contract {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>], iterator_types = ["parallel", "parallel", "reduction"]} %a, %b, %c : vector<2x4xf32>, vector<4x3xf32> into vector<2x3xf32>
  return
}

// -----
func.func @f(%a: vector<4xf32>, %b: vector<4xf32>, %c: f32) {
  %0 = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %a, %b, %c : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----
// bad: a contraction has three maps
func.func @f(%a: vector<2x4xf32>, %b: vector<4x3xf32>, %c: vector<2x3xf32>) {
  %0 = vector.contract {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>], iterator_types = ["parallel", "parallel", "reduction"]} %a, %b, %c : vector<2x4xf32>, vector<4x3xf32> into vector<2x3xf32>
  return
}

// -----
// bad: a contraction has an iterator type for each loop
func.func @f(%a: vector<4xf32>, %b: vector<4xf32>, %c: f32) {
  %0 = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction", "parallel"]} %a, %b, %c : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----
// bad: the maps of a contraction have the ranks of its operands
func.func @f(%a: vector<2x4xf32>, %b: vector<4xf32>, %c: f32) {
  %0 = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %a, %b, %c : vector<2x4xf32>, vector<4xf32> into f32
  return
}

// -----
// bad: the maps of a contraction are plain
func.func @f(%a: vector<4xf32>, %b: vector<4xf32>, %c: f32) {
  %0 = vector.contract {indexing_maps = [affine_map<(k) -> (k + 1)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %a, %b, %c : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----
// bad: a contraction reduces something
func.func @f(%a: vector<4xf32>, %b: vector<4xf32>, %c: f32) {
  %0 = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["parallel"]} %a, %b, %c : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----
// bad: contracted sizes agree
func.func @f(%a: vector<2x4xf32>, %b: vector<5x3xf32>, %c: vector<2x3xf32>) {
  %0 = vector.contract {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>], iterator_types = ["parallel", "parallel", "reduction"]} %a, %b, %c : vector<2x4xf32>, vector<5x3xf32> into vector<2x3xf32>
  return
}

// -----
// bad: a contraction keeps its parallel sizes
func.func @f(%a: vector<2x4xf32>, %b: vector<4x3xf32>, %c: vector<3x2xf32>) {
  %0 = vector.contract {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>], iterator_types = ["parallel", "parallel", "reduction"]} %a, %b, %c : vector<2x4xf32>, vector<4x3xf32> into vector<3x2xf32>
  return
}

// -----
// bad: each loop of a contraction is in an operand
func.func @f(%a: vector<2x4xf32>, %b: vector<4xf32>, %c: vector<2x3xf32>) {
  %0 = vector.contract {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k)>, affine_map<(i, j, k) -> (i, j)>], iterator_types = ["parallel", "parallel", "reduction"]} %a, %b, %c : vector<2x4xf32>, vector<4xf32> into vector<2x3xf32>
  return
}

// -----
// bad: a full contraction gives a scalar
func.func @f(%a: vector<4xf32>, %b: vector<4xf32>, %c: vector<f32>) {
  %0 = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %a, %b, %c : vector<4xf32>, vector<4xf32> into vector<f32>
  return
}

// -----
// bad: a contraction needs signless integers
func.func @f(%a: vector<4xui8>, %b: vector<4xui8>, %c: ui8) {
  %0 = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %a, %b, %c : vector<4xui8>, vector<4xui8> into ui8
  return
}

// -----
func.func @f(%m: memref<8x8xf32, strided<[16, 1]>>, %i: index) {
  %0 = vector.load %m[%i, %i] : memref<8x8xf32, strided<[16, 1]>>, vector<4xf32>
  return
}

// -----
// bad: a load needs a last stride of 1
func.func @f(%m: memref<8xf32, strided<[2]>>, %i: index) {
  %0 = vector.load %m[%i] : memref<8xf32, strided<[2]>>, vector<4xf32>
  return
}

// -----
// bad: a load keeps the element type
func.func @f(%m: memref<8xf32>, %i: index) {
  %0 = vector.load %m[%i] : memref<8xf32>, vector<4xi32>
  return
}

// -----
// bad: a load from vectors gives one of them
func.func @f(%m: memref<8xvector<4xf32>>, %i: index) {
  %0 = vector.load %m[%i] : memref<8xvector<4xf32>>, vector<2xf32>
  return
}

// -----
// bad: a stored vector has at most the rank of the memref
func.func @f(%m: memref<8xf32>, %i: index, %v: vector<2x2xf32>) {
  vector.store %v, %m[%i] : memref<8xf32>, vector<2x2xf32>
  return
}

// -----
func.func @f(%m: memref<?x?xf32>, %i: index, %p: f32, %k: vector<3x2xi1>) {
  %0 = vector.transfer_read %m[%i, %i], %p, %k {permutation_map = affine_map<(i, j) -> (j, 0, i)>} : memref<?x?xf32>, vector<2x5x3xf32>
  return
}

// -----
func.func @f(%m: memref<?xvector<4xf32>>, %i: index, %p: vector<4xf32>) {
  %0 = vector.transfer_read %m[%i], %p : memref<?xvector<4xf32>>, vector<2x4xf32>
  return
}

// -----
// bad: a transfer maps each dimension of its source
func.func @f(%m: memref<?x?xf32>, %i: index, %p: f32) {
  %0 = vector.transfer_read %m[%i, %i], %p {permutation_map = affine_map<(i) -> (i)>} : memref<?x?xf32>, vector<4xf32>
  return
}

// -----
// bad: a transfer maps to each dimension of its vector
func.func @f(%m: memref<?x?xf32>, %i: index, %p: f32) {
  %0 = vector.transfer_read %m[%i, %i], %p {permutation_map = affine_map<(i, j) -> (i, j)>} : memref<?x?xf32>, vector<4xf32>
  return
}

// -----
// bad: a transfer has a plain map
func.func @f(%m: memref<?x?xf32>, %i: index, %p: f32) {
  %0 = vector.transfer_read %m[%i, %i], %p {permutation_map = affine_map<(i, j) -> (i + j)>} : memref<?x?xf32>, vector<4xf32>
  return
}

// -----
// bad: a transfer uses a dimension once
func.func @f(%m: memref<?x?xf32>, %i: index, %p: f32) {
  %0 = vector.transfer_read %m[%i, %i], %p {permutation_map = affine_map<(i, j) -> (i, i)>} : memref<?x?xf32>, vector<4x4xf32>
  return
}

// -----
// bad: a transfer has a flag for each dimension
func.func @f(%m: memref<?x?xf32>, %i: index, %p: f32) {
  %0 = vector.transfer_read %m[%i, %i], %p {in_bounds = [true, true]} : memref<?x?xf32>, vector<4xf32>
  return
}

// -----
// bad: a transfer has no attribute masked
func.func @f(%m: memref<?x?xf32>, %i: index, %p: f32) {
  %0 = vector.transfer_read %m[%i, %i], %p {masked = [true]} : memref<?x?xf32>, vector<4xf32>
  return
}

// -----
// bad: a transfer moves whole elements
func.func @f(%m: memref<?x?xf32>, %i: index, %p: f32) {
  %0 = vector.transfer_read %m[%i, %i], %p : memref<?x?xf32>, vector<3xi8>
  return
}

// -----
// bad: a transfer has the mask of its vector
func.func @f(%m: memref<?x?xf32>, %i: index, %p: f32, %k: vector<3xi1>) {
  %0 = "vector.transfer_read"(%m, %i, %i, %p, %k) <{in_bounds = [false], operandSegmentSizes = array<i32: 1, 2, 1, 1>, permutation_map = affine_map<(i, j) -> (j)>}> : (memref<?x?xf32>, index, index, f32, vector<3xi1>) -> vector<4xf32>
  return
}

// -----
// bad: a transfer is from memory
func.func @f(%m: vector<4xf32>, %i: index, %p: f32) {
  %0 = "vector.transfer_read"(%m, %i, %p) <{in_bounds = [false], operandSegmentSizes = array<i32: 1, 1, 1, 0>, permutation_map = affine_map<(i) -> (i)>}> : (vector<4xf32>, index, f32) -> vector<4xf32>
  return
}

// -----
func.func @f(%t: tensor<?xf32>, %i: index, %v: vector<4xf32>) {
  %0 = vector.transfer_write %v, %t[%i] : vector<4xf32>, tensor<?xf32>
  return
}

// -----
// bad: a write does not broadcast
func.func @f(%m: memref<?xf32>, %i: index, %v: vector<4xf32>) {
  vector.transfer_write %v, %m[%i] {permutation_map = affine_map<(i) -> (0)>} : vector<4xf32>, memref<?xf32>
  return
}

// -----
func.func @f() {
  %0 = vector.constant_mask [2, 4] : vector<4x[4]xi1>
  %1 = vector.constant_mask [1] : vector<i1>
  return
}

// -----
// bad: a constant mask has a size for each dimension
func.func @f() {
  %0 = vector.constant_mask [2] : vector<4x4xi1>
  return
}

// -----
// bad: a constant mask stays inside its vector
func.func @f() {
  %0 = vector.constant_mask [5] : vector<4xi1>
  return
}

// -----
// bad: a constant mask sets all of a scalable dimension
func.func @f() {
  %0 = vector.constant_mask [2] : vector<[4]xi1>
  return
}

// -----
// bad: an empty constant mask has only zeros
func.func @f() {
  %0 = vector.constant_mask [0, 2] : vector<4x4xi1>
  return
}

// -----
func.func @f(%k: vector<4xi1>, %v: vector<4xf32>) {
  %0 = vector.mask %k { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<4xi1> -> f32
  return
}

// -----
func.func @f(%k: vector<4xi1>, %v: vector<4xf32>, %m: memref<?x?xf32>, %i: index, %p: f32) {
  %1 = vector.mask %k, %v { vector.transfer_read %m[%i, %i], %p : memref<?x?xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return
}

// -----
func.func @f(%k: vector<2x3x4xi1>, %a: vector<2x4xf32>, %b: vector<4x3xf32>, %c: vector<2x3xf32>) {
  %0 = vector.mask %k { vector.contract {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>], iterator_types = ["parallel", "parallel", "reduction"]} %a, %b, %c : vector<2x4xf32>, vector<4x3xf32> into vector<2x3xf32> } : vector<2x3x4xi1> -> vector<2x3xf32>
  return
}

// -----
// bad: a mask has the shape of what it masks
func.func @f(%k: vector<8xi1>, %v: vector<4xf32>) {
  %0 = vector.mask %k { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<8xi1> -> f32
  return
}

// -----
// bad: the mask of a contraction covers its loops
func.func @f(%k: vector<2x3xi1>, %a: vector<2x4xf32>, %b: vector<4x3xf32>, %c: vector<2x3xf32>) {
  %0 = vector.mask %k { vector.contract {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>], iterator_types = ["parallel", "parallel", "reduction"]} %a, %b, %c : vector<2x4xf32>, vector<4x3xf32> into vector<2x3xf32> } : vector<2x3xi1> -> vector<2x3xf32>
  return
}

// -----
// bad: a mask holds one operation
func.func @f(%k: vector<4xi1>, %v: vector<4xf32>) {
  vector.mask %k {
    vector.print %v : vector<4xf32>
    vector.print %v : vector<4xf32>
    vector.yield
  } : vector<4xi1>
  return
}

// -----
// bad: a mask holds a maskable operation
func.func @f(%k: vector<4xi1>, %v: vector<4xf32>) {
  %0 = vector.mask %k { arith.addf %v, %v : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return
}

// -----
// bad: a mask has the results of its operation
func.func @f(%k: vector<4xi1>, %v: vector<4xf32>) {
  %0 = vector.mask %k { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<4xi1> -> i32
  return
}

// -----
// bad: a mask yields the results of its operation
func.func @f(%k: vector<4xi1>, %v: vector<4xf32>, %x: f32) {
  %0 = vector.mask %k {
    %1 = vector.reduction <add>, %v : vector<4xf32> into f32
    vector.yield %x : f32
  } : vector<4xi1> -> f32
  return
}

// -----
// bad: a reduction takes no passthru value
func.func @f(%k: vector<4xi1>, %v: vector<4xf32>, %x: f32) {
  %0 = vector.mask %k, %x { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<4xi1> -> f32
  return
}

// -----
// bad: a passthru value needs a result
func.func @f(%k: vector<4xi1>, %v: vector<4xf32>, %m: memref<?xf32>, %i: index) {
  vector.mask %k, %v { vector.transfer_write %v, %m[%i] : vector<4xf32>, memref<?xf32> } : vector<4xi1>
  return
}

// -----
func.func @f(%m: memref<?xf32>, %i: index, %k: vector<4xi1>, %v: vector<4xf32>, %p: vector<4xi32>) {
  %0 = vector.maskedload %m[%i], %k, %v : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  %1 = vector.gather %m[%i] [%p], %k, %v : memref<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.scatter %m[%i] [%p], %k, %v : memref<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32>
  vector.compressstore %m[%i], %k, %v : memref<?xf32>, vector<4xi1>, vector<4xf32>
  return
}

// -----
// bad: a transfer has an index for each dimension
func.func @f(%m: memref<?x?xf32>, %i: index, %p: f32) {
  %0 = vector.transfer_read %m[%i], %p : memref<?x?xf32>, vector<4xf32>
  return
}

// -----
// bad: a masked load has the mask of its result
func.func @f(%m: memref<?xf32>, %i: index, %k: vector<8xi1>, %v: vector<4xf32>) {
  %0 = vector.maskedload %m[%i], %k, %v : memref<?xf32>, vector<8xi1>, vector<4xf32> into vector<4xf32>
  return
}

// -----
// bad: an expanding load passes its result through
func.func @f(%m: memref<?xf32>, %i: index, %k: vector<4xi1>, %v: vector<8xf32>) {
  %0 = vector.expandload %m[%i], %k, %v : memref<?xf32>, vector<4xi1>, vector<8xf32> into vector<4xf32>
  return
}

// -----
// bad: a masked store keeps the element type
func.func @f(%m: memref<?xf32>, %i: index, %k: vector<4xi1>, %v: vector<4xi32>) {
  vector.maskedstore %m[%i], %k, %v : memref<?xf32>, vector<4xi1>, vector<4xi32>
  return
}

// -----
// bad: a compressing store has the mask of its value
func.func @f(%m: memref<?xf32>, %i: index, %k: vector<8xi1>, %v: vector<4xf32>) {
  vector.compressstore %m[%i], %k, %v : memref<?xf32>, vector<8xi1>, vector<4xf32>
  return
}

// -----
// bad: a gather has an index for each element
func.func @f(%m: memref<?xf32>, %i: index, %k: vector<4xi1>, %v: vector<4xf32>, %p: vector<8xi32>) {
  %0 = vector.gather %m[%i] [%p], %k, %v : memref<?xf32>, vector<8xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  return
}

// -----
// bad: a scatter has an offset for each dimension
func.func @f(%m: memref<?x?xf32>, %i: index, %k: vector<4xi1>, %v: vector<4xf32>, %p: vector<4xi32>) {
  vector.scatter %m[%i] [%p], %k, %v : memref<?x?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32>
  return
}

// -----
func.func @f(%i: index) {
  %0 = vector.create_mask %i : vector<i1>
  %1 = vector.create_mask %i, %i : vector<2x4xi1>
  return
}

// -----
// bad: a mask has a bound for each dimension
func.func @f(%i: index) {
  %0 = vector.create_mask %i : vector<2x4xi1>
  return
}

// -----
func.func @f(%v: vector<[8]xf32>) {
  %0 = vector.scalable.extract %v[4] : vector<4xf32> from vector<[8]xf32>
  return
}

// -----
// bad: a scalable part is extracted at a multiple of its length
func.func @f(%v: vector<[8]xf32>) {
  %0 = vector.scalable.extract %v[2] : vector<4xf32> from vector<[8]xf32>
  return
}

// -----
// bad: a scalable part is inserted at a multiple of its length
func.func @f(%s: vector<4xf32>, %v: vector<[8]xf32>) {
  %0 = vector.scalable.insert %s, %v[2] : vector<4xf32> into vector<[8]xf32>
  return
}

// -----
func.func @f() {
  vector.print str "text"
  return
}

// -----
// bad: a printed string has no punctuation
func.func @f() {
  vector.print str "text" punctuation <comma>
  return
}
