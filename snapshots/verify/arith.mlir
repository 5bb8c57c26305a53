func.func @f() {
  %0 = arith.constant dense<1> : vector<[2]xi32>
  %1 = arith.constant 1 : index
  return
}

// -----
// bad: a constant is signless
func.func @f() {
  %0 = arith.constant 1 : ui32
  return
}

// -----
// bad: a constant is a number or elements
func.func @f() {
  %0 = "arith.constant"() <{value = "text" : i32}> : () -> i32
  return
}

// -----
// bad: a scalable constant is a splat
func.func @f() {
  %0 = arith.constant dense<[1, 2]> : vector<[2]xi32>
  return
}

// -----
func.func @f(%i: vector<4xi8>, %x: f32) {
  %0 = arith.extsi %i : vector<4xi8> to vector<4xi32>
  %1 = arith.truncf %x : f32 to bf16
  return
}

// -----
// bad: an extension widens
func.func @f(%i: i32) {
  %0 = arith.extui %i : i32 to i32
  return
}

// -----
// bad: a truncation narrows
func.func @f(%x: f32) {
  %0 = arith.truncf %x : f32 to f64
  return
}

// -----
func.func @f(%x: vector<4xf32>, %s: vector<4xf8E8M0FNU>) {
  %0 = arith.scaling_truncf %x, %s : vector<4xf32>, vector<4xf8E8M0FNU> to vector<4xf16>
  return
}

// -----
// bad: a scaling extension widens
func.func @f(%x: f32, %s: f8E8M0FNU) {
  %0 = arith.scaling_extf %x, %s : f32, f8E8M0FNU to f16
  return
}

// -----
// bad: a scaling truncation narrows
func.func @f(%x: f16, %s: f8E8M0FNU) {
  %0 = arith.scaling_truncf %x, %s : f16, f8E8M0FNU to f32
  return
}

// -----
func.func @f(%x: memref<4xf32>, %i: tensor<?xi8>) {
  %0 = arith.bitcast %x : memref<4xf32> to memref<4xi32>
  %1 = arith.index_cast %i : tensor<?xi8> to tensor<?xindex>
  return
}

// -----
// bad: a bitcast keeps the width
func.func @f(%x: f32) {
  %0 = arith.bitcast %x : f32 to i64
  return
}

// -----
// bad: an index cast has an index
func.func @f(%i: i32) {
  %0 = arith.index_cast %i : i32 to i64
  return
}

// -----
// bad: an index cast has an integer
func.func @f(%i: index) {
  %0 = arith.index_castui %i : index to index
  return
}

// -----
// bad: a cast keeps a size dynamic
func.func @f(%i: tensor<?xi8>) {
  %0 = arith.sitofp %i : tensor<?xi8> to tensor<4xf32>
  return
}

// -----
func.func @f(%c: vector<4xi1>, %x: vector<4xf32>) {
  %0 = arith.select %c, %x, %x : vector<4xi1>, vector<4xf32>
  return
}

// -----
// bad: a condition has the shape of what it selects
func.func @f(%c: vector<[2]x[4]xi1>, %x: vector<2x[4]xf32>) {
  %0 = arith.select %c, %x, %x : vector<[2]x[4]xi1>, vector<2x[4]xf32>
  return
}

// -----
func.func @f(%x: !llvm.ppc_fp128) {
  %0 = arith.addf %x, %x : !llvm.ppc_fp128
  return
}

// -----

// bad: a scaling extension keeps a dynamic size dynamic
func.func @f(%x: tensor<?xf16>, %s: tensor<?xf8E8M0FNU>) {
  %0 = arith.scaling_extf %x, %s : tensor<?xf16>, tensor<?xf8E8M0FNU> to tensor<4xf32>
  return
}
