func.func @f(%a: !spirv.ptr<i32, Workgroup>, %b: i32) {
  %r = "spirv.AtomicIAdd"(%a, %b) <{memory_scope = #spirv.scope<Device>, semantics = #spirv.memory_semantics<None>}> : (!spirv.ptr<i32, Workgroup>, i32) -> i32
  return
}

// -----
// bad: an atomic has the type that its pointer points to
func.func @f(%a: !spirv.ptr<i64, Workgroup>, %b: i32) {
  %r = "spirv.AtomicIAdd"(%a, %b) <{memory_scope = #spirv.scope<Device>, semantics = #spirv.memory_semantics<None>}> : (!spirv.ptr<i64, Workgroup>, i32) -> i32
  return
}

// -----
// bad: a pointer holds no tensor
func.func @f(%a: !spirv.ptr<tensor<4xi32>, Workgroup>, %b: i32) {
  %r = "spirv.AtomicIAdd"(%a, %b) <{memory_scope = #spirv.scope<Device>, semantics = #spirv.memory_semantics<None>}> : (!spirv.ptr<tensor<4xi32>, Workgroup>, i32) -> i32
  return
}

// -----
func.func @f() {
  "spirv.MemoryBarrier"() <{memory_scope = #spirv.scope<Device>, memory_semantics = #spirv.memory_semantics<Acquire|UniformMemory>}> : () -> ()
  return
}

// -----
// bad: a barrier has one ordering
func.func @f() {
  "spirv.MemoryBarrier"() <{memory_scope = #spirv.scope<Device>, memory_semantics = #spirv.memory_semantics<Acquire|Release>}> : () -> ()
  return
}

// -----
func.func @f(%a: vector<2xf32>) {
  %r = "spirv.Bitcast"(%a) : (vector<2xf32>) -> i64
  return
}

// -----
// bad: a bitcast keeps the width
func.func @f(%a: vector<2xf32>) {
  %r = "spirv.Bitcast"(%a) : (vector<2xf32>) -> i32
  return
}

// -----
// bad: a bitcast changes the type
func.func @f(%a: vector<2xf32>) {
  %r = "spirv.Bitcast"(%a) : (vector<2xf32>) -> vector<2xf32>
  return
}

// -----
// bad: a bitcast makes no pointer of a number
func.func @f(%a: vector<2xf32>) {
  %r = "spirv.Bitcast"(%a) : (vector<2xf32>) -> !spirv.ptr<f32, Function>
  return
}

// -----
func.func @f(%a: f32) {
  %r = "spirv.FConvert"(%a) : (f32) -> f64
  return
}

// -----
// bad: a conversion changes the width
func.func @f(%a: f32) {
  %r = "spirv.FConvert"(%a) : (f32) -> f32
  return
}

// -----
func.func @f(%a: !spirv.ptr<f32, Function>) {
  %r = "spirv.PtrCastToGeneric"(%a) : (!spirv.ptr<f32, Function>) -> !spirv.ptr<f32, Generic>
  return
}

// -----
// bad: a cast to generic gives a generic pointer
func.func @f(%a: !spirv.ptr<f32, Function>) {
  %r = "spirv.PtrCastToGeneric"(%a) : (!spirv.ptr<f32, Function>) -> !spirv.ptr<f32, Private>
  return
}

// -----
// bad: a cast to generic keeps the pointee
func.func @f(%a: !spirv.ptr<f32, Function>) {
  %r = "spirv.PtrCastToGeneric"(%a) : (!spirv.ptr<f32, Function>) -> !spirv.ptr<i32, Generic>
  return
}

// -----
func.func @f(%a: f32, %b: f32) {
  %r = "spirv.CompositeConstruct"(%a, %b) : (f32, f32) -> !spirv.array<2 x f32>
  return
}

// -----
// bad: an array is made of all its elements
func.func @f(%a: f32, %b: f32) {
  %r = "spirv.CompositeConstruct"(%a, %b) : (f32, f32) -> !spirv.array<3 x f32>
  return
}

// -----
// bad: a vector is made of its element type
func.func @f(%a: f32, %b: f32) {
  %r = "spirv.CompositeConstruct"(%a, %b) : (f32, f32) -> vector<2xi32>
  return
}

// -----
func.func @f(%a: f32, %b: vector<2xf32>) {
  %r = "spirv.CompositeConstruct"(%a, %b) : (f32, vector<2xf32>) -> vector<3xf32>
  return
}

// -----
func.func @f(%a: vector<2xf32>) {
  %r = "spirv.CompositeExtract"(%a) <{indices = [1 : i32]}> : (vector<2xf32>) -> f32
  return
}

// -----
// bad: an index is in bounds
func.func @f(%a: vector<2xf32>) {
  %r = "spirv.CompositeExtract"(%a) <{indices = [2 : i32]}> : (vector<2xf32>) -> f32
  return
}

// -----
func.func @f() {
  %r = "spirv.Constant"() <{value = 1 : i32}> : () -> i32
  return
}

// -----
// bad: a constant has the type of its value
func.func @f() {
  %r = "spirv.Constant"() <{value = 1 : i32}> : () -> i64
  return
}

// -----
func.func @f() {
  %r = "spirv.Variable"() <{storage_class = #spirv.storage_class<Function>}> : () -> !spirv.ptr<f32, Function>
  return
}

// -----
// bad: a variable is local
func.func @f() {
  %r = "spirv.Variable"() <{storage_class = #spirv.storage_class<Private>}> : () -> !spirv.ptr<f32, Private>
  return
}

// -----
func.func @f(%a: !spirv.ptr<f32, Function>) {
  %r = "spirv.Load"(%a) <{alignment = 4 : i32, memory_access = #spirv.memory_access<Aligned>}> : (!spirv.ptr<f32, Function>) -> f32
  return
}

// -----
// bad: an alignment needs aligned access
func.func @f(%a: !spirv.ptr<f32, Function>) {
  %r = "spirv.Load"(%a) <{alignment = 4 : i32, memory_access = #spirv.memory_access<Volatile>}> : (!spirv.ptr<f32, Function>) -> f32
  return
}

// -----
// bad: aligned access needs an alignment
func.func @f(%a: !spirv.ptr<f32, Function>) {
  %r = "spirv.Load"(%a) <{ memory_access = #spirv.memory_access<Aligned>}> : (!spirv.ptr<f32, Function>) -> f32
  return
}

// -----
func.func @f(%a: i32, %b: i32) {
  %r = "spirv.IAddCarry"(%a, %b) : (i32, i32) -> !spirv.struct<(i32, i32)>
  return
}

// -----
// bad: a sum and its carry are two members
func.func @f(%a: i32, %b: i32) {
  %r = "spirv.IAddCarry"(%a, %b) : (i32, i32) -> !spirv.struct<(i32)>
  return
}

// -----
func.func @f(%a: i32) {
  %r = "spirv.GroupNonUniformIAdd"(%a) <{execution_scope = #spirv.scope<Subgroup>, group_operation = #spirv.group_operation<Reduce>}> : (i32) -> i32
  return
}

// -----
// bad: a group is no larger than a workgroup
func.func @f(%a: i32) {
  %r = "spirv.GroupNonUniformIAdd"(%a) <{execution_scope = #spirv.scope<Device>, group_operation = #spirv.group_operation<Reduce>}> : (i32) -> i32
  return
}

// -----
// bad: a clustered reduction has a size
func.func @f(%a: i32) {
  %r = "spirv.GroupNonUniformIAdd"(%a) <{execution_scope = #spirv.scope<Subgroup>, group_operation = #spirv.group_operation<ClusteredReduce>}> : (i32) -> i32
  return
}

// -----
func.func @f(%a: vector<2xi1>, %b: vector<2xf32>, %c: vector<2xf32>) {
  %r = "spirv.Select"(%a, %b, %c) : (vector<2xi1>, vector<2xf32>, vector<2xf32>) -> vector<2xf32>
  return
}

// -----
// bad: a vector of conditions has one for each element
func.func @f(%a: vector<3xi1>, %b: vector<2xf32>, %c: vector<2xf32>) {
  %r = "spirv.Select"(%a, %b, %c) : (vector<3xi1>, vector<2xf32>, vector<2xf32>) -> vector<2xf32>
  return
}

// -----
func.func @f(%a: vector<4xi8>, %b: vector<4xi8>) {
  %r = "spirv.SDot"(%a, %b) : (vector<4xi8>, vector<4xi8>) -> i32
  return
}

// -----
// bad: packed vectors name their format
func.func @f(%a: i32, %b: i32) {
  %r = "spirv.SDot"(%a, %b) : (i32, i32) -> i32
  return
}

// -----
func.func @f(%a: vector<2xf32>, %b: vector<2xf32>) {
  %r = "spirv.VectorShuffle"(%a, %b) <{components = [0 : i32, 3 : i32, -1 : i32]}> : (vector<2xf32>, vector<2xf32>) -> vector<3xf32>
  return
}

// -----
// bad: a shuffle picks from its operands
func.func @f(%a: vector<2xf32>, %b: vector<2xf32>) {
  %r = "spirv.VectorShuffle"(%a, %b) <{components = [0 : i32, 4 : i32, -1 : i32]}> : (vector<2xf32>, vector<2xf32>) -> vector<3xf32>
  return
}

// -----
func.func @f(%a: !spirv.matrix<3 x vector<2xf32>>, %b: !spirv.matrix<4 x vector<3xf32>>) {
  %r = "spirv.MatrixTimesMatrix"(%a, %b) : (!spirv.matrix<3 x vector<2xf32>>, !spirv.matrix<4 x vector<3xf32>>) -> !spirv.matrix<4 x vector<2xf32>>
  return
}

// -----
// bad: a product has inner sizes that agree
func.func @f(%a: !spirv.matrix<2 x vector<2xf32>>, %b: !spirv.matrix<4 x vector<3xf32>>) {
  %r = "spirv.MatrixTimesMatrix"(%a, %b) : (!spirv.matrix<2 x vector<2xf32>>, !spirv.matrix<4 x vector<3xf32>>) -> !spirv.matrix<4 x vector<2xf32>>
  return
}

// -----
// bad: a matrix holds floats
func.func @f(%a: !spirv.matrix<3 x vector<2xi32>>, %b: !spirv.matrix<4 x vector<3xi32>>) {
  %r = "spirv.MatrixTimesMatrix"(%a, %b) : (!spirv.matrix<3 x vector<2xi32>>, !spirv.matrix<4 x vector<3xi32>>) -> !spirv.matrix<4 x vector<2xi32>>
  return
}

// -----
func.func @f(%a: !spirv.matrix<3 x vector<2xf32>>, %b: vector<3xf32>) {
  %r = "spirv.MatrixTimesVector"(%a, %b) : (!spirv.matrix<3 x vector<2xf32>>, vector<3xf32>) -> vector<2xf32>
  return
}

// -----
// bad: a vector has an element for each column
func.func @f(%a: !spirv.matrix<4 x vector<2xf32>>, %b: vector<3xf32>) {
  %r = "spirv.MatrixTimesVector"(%a, %b) : (!spirv.matrix<4 x vector<2xf32>>, vector<3xf32>) -> vector<2xf32>
  return
}

// -----
func.func @f(%a: vector<2xf32>, %b: !spirv.matrix<3 x vector<2xf32>>) {
  %r = "spirv.VectorTimesMatrix"(%a, %b) : (vector<2xf32>, !spirv.matrix<3 x vector<2xf32>>) -> vector<3xf32>
  return
}

// -----
// bad: a product has an element for each column
func.func @f(%a: vector<2xf32>, %b: !spirv.matrix<4 x vector<2xf32>>) {
  %r = "spirv.VectorTimesMatrix"(%a, %b) : (vector<2xf32>, !spirv.matrix<4 x vector<2xf32>>) -> vector<3xf32>
  return
}

// -----
func.func @f(%a: !spirv.matrix<3 x vector<2xf32>>) {
  %r = "spirv.Transpose"(%a) : (!spirv.matrix<3 x vector<2xf32>>) -> !spirv.matrix<2 x vector<3xf32>>
  return
}

// -----
// bad: a transpose swaps the sizes
func.func @f(%a: !spirv.matrix<4 x vector<2xf32>>) {
  %r = "spirv.Transpose"(%a) : (!spirv.matrix<4 x vector<2xf32>>) -> !spirv.matrix<2 x vector<3xf32>>
  return
}

// -----
func.func @f(%a: !spirv.coopmatrix<8x16xf16, Subgroup, MatrixA>, %b: !spirv.coopmatrix<16x4xf16, Subgroup, MatrixB>, %c: !spirv.coopmatrix<8x4xf16, Subgroup, MatrixAcc>) {
  %r = "spirv.KHR.CooperativeMatrixMulAdd"(%a, %b, %c) : (!spirv.coopmatrix<8x16xf16, Subgroup, MatrixA>, !spirv.coopmatrix<16x4xf16, Subgroup, MatrixB>, !spirv.coopmatrix<8x4xf16, Subgroup, MatrixAcc>) -> !spirv.coopmatrix<8x4xf16, Subgroup, MatrixAcc>
  return
}

// -----
// bad: cooperative matrices have inner sizes that agree
func.func @f(%a: !spirv.coopmatrix<8x16xf16, Subgroup, MatrixA>, %b: !spirv.coopmatrix<8x4xf16, Subgroup, MatrixB>, %c: !spirv.coopmatrix<8x4xf16, Subgroup, MatrixAcc>) {
  %r = "spirv.KHR.CooperativeMatrixMulAdd"(%a, %b, %c) : (!spirv.coopmatrix<8x16xf16, Subgroup, MatrixA>, !spirv.coopmatrix<8x4xf16, Subgroup, MatrixB>, !spirv.coopmatrix<8x4xf16, Subgroup, MatrixAcc>) -> !spirv.coopmatrix<8x4xf16, Subgroup, MatrixAcc>
  return
}

// -----
// bad: cooperative matrices share a scope
func.func @f(%a: !spirv.coopmatrix<8x16xf16, Workgroup, MatrixA>, %b: !spirv.coopmatrix<16x4xf16, Subgroup, MatrixB>, %c: !spirv.coopmatrix<8x4xf16, Subgroup, MatrixAcc>) {
  %r = "spirv.KHR.CooperativeMatrixMulAdd"(%a, %b, %c) : (!spirv.coopmatrix<8x16xf16, Workgroup, MatrixA>, !spirv.coopmatrix<16x4xf16, Subgroup, MatrixB>, !spirv.coopmatrix<8x4xf16, Subgroup, MatrixAcc>) -> !spirv.coopmatrix<8x4xf16, Subgroup, MatrixAcc>
  return
}

// -----
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @g : !spirv.ptr<f32, Input>
  spirv.SpecConstant @s = 1 : i32
  spirv.func @main() "None" {
    %p = spirv.mlir.addressof @g : !spirv.ptr<f32, Input>
    %c = spirv.mlir.referenceof @s : i32
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
}

// -----
// bad: a global is not local
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @g : !spirv.ptr<f32, Function>
  spirv.SpecConstant @s = 1 : i32
  spirv.func @main() "None" {
    %p = spirv.mlir.addressof @g : !spirv.ptr<f32, Function>
    %c = spirv.mlir.referenceof @s : i32
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
}

// -----
// bad: an address has the type of its global
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @g : !spirv.ptr<f32, Input>
  spirv.SpecConstant @s = 1 : i32
  spirv.func @main() "None" {
    %p = spirv.mlir.addressof @g : !spirv.ptr<i32, Input>
    %c = spirv.mlir.referenceof @s : i32
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
}

// -----
// bad: a reference has the type of its constant
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @g : !spirv.ptr<f32, Input>
  spirv.SpecConstant @s = 1 : i32
  spirv.func @main() "None" {
    %p = spirv.mlir.addressof @g : !spirv.ptr<f32, Input>
    %c = spirv.mlir.referenceof @s : i64
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
}

// -----
// bad: a reference names a constant
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @g : !spirv.ptr<f32, Input>
  spirv.SpecConstant @s = 1 : i32
  spirv.func @main() "None" {
    %p = spirv.mlir.addressof @g : !spirv.ptr<f32, Input>
    %c = spirv.mlir.referenceof @g : i32
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
}

// -----
// bad: an entry point is a function
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @g : !spirv.ptr<f32, Input>
  spirv.SpecConstant @s = 1 : i32
  spirv.func @main() "None" {
    %p = spirv.mlir.addressof @g : !spirv.ptr<f32, Input>
    %c = spirv.mlir.referenceof @s : i32
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @absent
}

// -----
// bad: a module holds only its own dialect
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @g : !spirv.ptr<f32, Input>
  spirv.SpecConstant @s = 1 : i32
  spirv.func @main() "None" {
    %p = spirv.mlir.addressof @g : !spirv.ptr<f32, Input>
    %c = spirv.mlir.referenceof @s : i32
    %z = arith.constant 0 : i32
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
}

// -----
// bad: a function has one result at most
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @g : !spirv.ptr<f32, Input>
  spirv.SpecConstant @s = 1 : i32
  spirv.func @main() -> (i32, i32) "None" {
    %p = spirv.mlir.addressof @g : !spirv.ptr<f32, Input>
    %c = spirv.mlir.referenceof @s : i32
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
}
