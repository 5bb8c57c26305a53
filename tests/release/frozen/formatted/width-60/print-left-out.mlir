// Without operands, an op needs no `operandSegmentSizes`.
func.func @sizes() {
  %cell = "memref.alloca"() : () -> memref<i32>
  return
}
// -----
// An entry overrides what the syntax says.
func.func @overridden(%index: index) {
  %parts:2 = affine.delinearize_index %index into (4, 6)
      {static_basis = array<i64: 3, 8>} : index, index
  return
}
// -----
// A hint that is not written is not there.
omp.critical.declare @lock
// -----
// Packed sizes imply an empty list of static ones, and each copy has the type of its handle.
module attributes {transform.with_named_sequence} {
  transform.named_sequence @tile(
      %op: !transform.any_op,
      %sizes: !transform.any_param
  ) {
    %tiled:2 = transform.structured.tile_using_forall %op
        tile_sizes *(%sizes)
        : (!transform.any_op, !transform.any_param)
        -> (!transform.any_op, !transform.any_op)
    %copies:2 = transform.replicate num(%op) %op, %sizes
        : !transform.any_op, !transform.any_op,
            !transform.any_param
    transform.yield
  }
}
