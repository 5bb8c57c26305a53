// An attribute with the name of a native property does not set that property.
llvm.func @namesakes(%a: i32, %p: !llvm.ptr) {
  %0 = llvm.add %a, %a {overflowFlags = 1 : i32} : i32
  %1 = llvm.add %a, %a overflow<nuw>
      {overflowFlags = #llvm.overflow<nsw>} : i32
  %2 = "llvm.mul"(%a, %a) {overflowFlags = 0 : i32}
      : (i32, i32) -> i32
  %3 = "llvm.sub"(%a, %a) <{overflowFlags = 2 : i32}>
      {overflowFlags = 1 : i32} : (i32, i32) -> i32
  %4 = llvm.getelementptr %p[1] {noWrapFlags = 3 : i32}
      : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.return
}

func.func @disjoint(%i: index) {
  %0 = affine.linearize_index [%i, %i] by (2, 4) {disjoint}
      : index
  %1 = affine.linearize_index disjoint [%i, %i] by (2, 4)
      {disjoint = false} : index
  // Here the property is an attribute, and the dictionary does set it.
  %2 = arith.addi %i, %i
      {overflowFlags = #arith.overflow<nsw>} : index
  return
}
