// Each line has one slip in a form that upstream parses in C++.
func.func private @sizes(!spirv.array<4x8xf32>)
func.func private @few(!spirv.coopmatrix<8xf16, Subgroup, MatrixA>)
func.func private @dynamic(!spirv.array<?xf32>)
func.func private @element(!emitc.array<4xfloat>)
func.func private @times(!amx.tile<16 f32>)
func.func private @offsets(!spirv.struct<(f32 [0], i32)>)
func.func private @storage(!quant.uniform<i8<-200:7>:f32, 1.0>)
func.func private @level(tensor<4xf32, #sparse_tensor.encoding<{map = (i) -> (j : dense)}>>)
func.func private @format(tensor<4xf32, #sparse_tensor.encoding<{map = (i) -> (i : dens)}>>)
func.func private @bits() attributes {a = #smt.bv<300> : !smt.bv<8>}
func.func private @entry() attributes {a = #dlti.map<"a">}
func.func @comma(%x: tensor<4xf32>) {
  %0 = tosa.maximum %x %x : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return
}
func.func @part(%x: vector<4xf32>) {
  %0 = spirv.CompositeExtract %x[4 : i32] : vector<4xf32>
  return
}
func.func @class(%p: !spirv.ptr<f32, Function>) {
  %0 = spirv.Load "Input" %p : f32
  return
}
