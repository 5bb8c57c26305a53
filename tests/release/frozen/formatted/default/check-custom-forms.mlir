func.func @missing_comma(%a: i32, %b: i32) {
  %sum = arith.addi %a %b : i32
  return
}
// -----
func.func @misspelt(%a: i32) {
  %less = arith.cmpi stl, %a, %a : i32
  %sum = arith.adi %a, %a : i32
  return
}
// -----
func.func @wrong_class(%t: tensor<4xf32>, %i: index) {
  %x = memref.load %t[%i] : tensor<4xf32>
  return
}
// -----
func.func @empty_mask(%v: vector<2xf32>) {
  %x = vector.shuffle %v, %v [] : vector<2xf32>, vector<2xf32>
  return
}
// -----
func.func private @bad_type(!llvm.array<4 x>)
// -----
func @old_spelling() {
  return
}
