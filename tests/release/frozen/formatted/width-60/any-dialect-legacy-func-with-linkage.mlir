// MLIR 14 spells `func` and the standard operations without a dialect.
func private @maybe_there(i64)
    attributes {"llvm.linkage" = #llvm.linkage<extern_weak>}
func @twice(%n: i64) -> i64 {
  call @maybe_there(%n) : (i64) -> ()
  br ^done(%n : i64)
^done(%m: i64):
  %f = constant @maybe_there : (i64) -> ()
  return %m : i64
}
