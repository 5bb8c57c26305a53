// `llvm.emit_c_interface` on definitions and declarations.
func.func @one(%a: index {my.a}) -> (index {my.r})
    attributes {
    llvm.emit_c_interface,
    llvm.linkage = #llvm.linkage<internal>
} {
  return %a : index
}
func.func @two(%a: i32 {my.a}, %b: f32) -> (i32, f32)
    attributes {llvm.emit_c_interface} {
  return %a, %b : i32, f32
}
func.func private @none_in_c()
    attributes {llvm.emit_c_interface}
func.func private @two_in_c(i32 {my.a}) -> (i32, f32)
    attributes {llvm.emit_c_interface}
