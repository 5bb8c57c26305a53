// `cf.switch` prints its cases without a sign, and `llvm.switch` with one.
func.func @cases(%word: i32, %bit: i1, %wide: i128) {
  cf.switch %word : i32, [default: ^bit, -1: ^bit, 7: ^bit]
^bit:
  cf.switch %bit : i1, [default: ^wide, 1: ^wide]
^wide:
  cf.switch %wide : i128, [default: ^none, 5: ^none]
^none:
  cf.switch %word : i32, [default: ^llvm]
^llvm:
  llvm.switch %word : i32, ^llvm_bit [4294967295: ^llvm_bit]
^llvm_bit:
  llvm.switch %bit : i1, ^llvm_wide [1: ^llvm_wide]
^llvm_wide:
  llvm.switch %wide : i128, ^end [-1: ^end]
^end:
  return
}
