func.func private @declared(f32 {llvm.noundef}, i8) -> (f32 {demo.pure}, i1)
func.func @branches(%flag: i1, %n: index) -> index attributes {llvm.linkage = #llvm.linkage<"weak">} {
  cf.cond_br %flag, ^loop(%n : index), ^exit
^loop(%i: index):
  %one = arith.constant 1 : index
  %next = arith.subi %i, %one : index
  cf.br ^loop(%next : index)
^exit:
  func.return %n : index
}
llvm.func extern_weak @printf(!llvm.ptr, ...) -> i32
llvm.mlir.global internal constant @greeting("hi\n")
llvm.func fastcc @greet() {
  %text = llvm.mlir.addressof @greeting : !llvm.ptr
  %count = llvm.call @printf(%text) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr) -> i32
  llvm.return
}
// The attributes of a named argument get no alias of their own.
func.func @laid_out(%a: i8 {demo.map = affine_map<(i) -> (i + 1)>}) -> (i8 {demo.map = affine_map<(i) -> (i * 2)>}) {
  return %a : i8
}
func.func private @also_laid_out(i8 {demo.map = affine_map<(i) -> (i + 3)>})
