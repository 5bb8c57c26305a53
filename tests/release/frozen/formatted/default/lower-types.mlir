// Each kind of type, with the attributes of arguments and results.
func.func private @scalars(index, si32 {llvm.signext}, ui8, f8E5M2, bf16, f80, complex<f32>) -> (i32 {llvm.zeroext})
func.func private @vectors(vector<4xindex>, vector<2x3xf32>, vector<f32>, vector<2x[4]xsi8>)
func.func private @pointers((i32) -> i32, !llvm.ptr {llvm.byval = index, my.mark}, !llvm.struct<(index)>)
func.func private @several() -> (i32 {my.first}, f32 {my.second}) attributes {my.tag, alignment = 4 : i64}
func.func private @variadic(i32) attributes {func.varargs = true}
func.func nested @pure() attributes {llvm.readnone, no_inline, llvm.linkage = #llvm.linkage<internal>} {
  return
}
// -----
module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32 : i64>} {
  func.func private @narrow(index) -> vector<2xindex>
}
