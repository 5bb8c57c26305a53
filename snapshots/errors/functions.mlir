func.func privat @misspelt()
func.func private @variadic(i8, ...)
llvm.func @early(..., i8)
llvm.func fastcc internal @out_of_order()
func.func private @mixed(%a: i8, i8)
func.func private @inferred() attributes {sym_name = "other"}
func.func private @linkage() attributes {llvm.linkage = #llvm.linkage<intenral>}
func.func @empty() {}
gpu.func @no_body(%a: i8)
