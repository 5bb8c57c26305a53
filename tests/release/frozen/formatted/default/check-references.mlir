module @inner { func.func private @f() }
func.func @nested_callee() {
  call @inner::@f() : () -> ()
  return
}
// -----
llvm.mlir.global_ctors ctors = [@missing], priorities = [0 : i32], data = [#llvm.zero]
// -----
func.func @indirect(%callee: (i32) -> (), %x: i64) {
  "func.call_indirect"(%callee, %x) : ((i32) -> (), i64) -> ()
  return
}
// -----
llvm.func @variadic(i32, ...)
llvm.func @caller(%x: i32) {
  llvm.call @variadic(%x) : (i32) -> ()
  llvm.return
}
