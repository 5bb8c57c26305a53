// Segment sizes given in the attribute dictionary or the properties, in the new and the old spelling.
func.func @fresh(%n: index) {
  %a = "memref.alloc"(%n)
      {operandSegmentSizes = array<i32: 1, 0>}
      : (index) -> memref<?xi8>
  %b = "memref.alloca"(%n)
      <{operand_segment_sizes = array<i32: 1, 0>}>
      : (index) -> memref<?xi8>
  return
}
