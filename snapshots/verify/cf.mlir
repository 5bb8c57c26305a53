func.func @f(%x: i32) {
  cf.switch %x : i32, [default: ^end, 1: ^end]
^end:
  return
}

// -----
// bad: each case has a value
func.func @f(%x: i32) {
  "cf.switch"(%x)[^end, ^end] <{case_operand_segments = array<i32: 0>, case_values = dense<[1, 2]> : vector<2xi32>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^end:
  return
}

// -----
// bad: the cases have the type of the flag
func.func @f(%x: i32) {
  "cf.switch"(%x)[^end, ^end] <{case_operand_segments = array<i32: 0>, case_values = dense<1> : vector<1xi64>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^end:
  return
}

// -----
// bad: a branch has a weight for each successor
func.func @f(%c: i1) {
  cf.cond_br %c weights([1]), ^end, ^end
^end:
  return
}
