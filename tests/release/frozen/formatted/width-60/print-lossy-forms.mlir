// A custom form may keep only what a map computes, or only the body of an attribute.
func.func @f(%m: memref<4x4xf32>, %i: index, %j: index) {
  %same = "affine.load"(%m, %i, %i, %j)
      <{map = affine_map<(d0, d1, d2) -> (d1, d0)>}>
      : (memref<4x4xf32>, index, index, index) -> f32
  %thread = nvvm.read.ptx.sreg.tid.x range <i32, 0, 32>
      : i32
  return
}
// -----
pdl.pattern : benefit(1) {
  %root = operation
  %all = results of %root
  %first = results 0 of %root -> !pdl.range<value>
  rewrite %root
      with "native"(
          %all, %first
          : !pdl.range<value>, !pdl.range<value>
      )
}
// -----
omp.critical.declare @lock hint(speculative, contended)
omp.critical.declare @plain hint(none)
