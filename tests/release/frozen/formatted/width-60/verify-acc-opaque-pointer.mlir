// OpenACC data ops on an opaque pointer, with and without a stated variable type.
func.func @move(%p: !llvm.ptr, %m: memref<6xf32>, %q: i32) {
  %d = acc.copyin varPtr(%p : !llvm.ptr) varType(f64)
      -> !llvm.ptr {name = "field"}
  %e = acc.create varPtr(%m : memref<6xf32>)
      varType(tensor<6xf32>) async(%q : i32)
      -> memref<6xf32>
  %g = acc.present varPtr(%m : memref<6xf32>)
      -> memref<6xf32>
  acc.parallel
      dataOperands(
          %d, %e, %g
          : !llvm.ptr, memref<6xf32>, memref<6xf32>
      ) {
    acc.yield
  }
  acc.copyout accPtr(%d : !llvm.ptr) to
      varPtr(%p : !llvm.ptr) varType(f64)
  return
}
