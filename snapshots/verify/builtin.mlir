func.func private @f(complex<!llvm.ppc_fp128>, memref<4xf32, strided<[0]>>, vector<4x!llvm.ptr>)

// -----
// bad: the attributes of a module have a prefix
module attributes {plain} {}

// -----
// bad: a complex number is of numbers
func.func private @f(complex<!llvm.ptr>)

// -----
// bad: a cast has a result
func.func @f(%x: f32) {
  "builtin.unrealized_conversion_cast"(%x) : (f32) -> ()
  return
}
