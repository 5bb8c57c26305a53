func.func private @f(complex<!llvm.ppc_fp128>, memref<4xf32, strided<[0]>>, vector<4x!llvm.ptr>)

// -----
// bad: the attributes of a module have a prefix
module attributes {plain} {}
