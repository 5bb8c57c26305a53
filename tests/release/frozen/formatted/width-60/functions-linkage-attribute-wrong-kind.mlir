// An llvm.linkage that is not a linkage attribute is accepted until the function is lowered.
func.func @as_string()
    attributes {llvm.linkage = "internal"} {
  return
}
func.func private @as_number() attributes {llvm.linkage = 1}
