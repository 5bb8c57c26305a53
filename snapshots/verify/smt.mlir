func.func @f(%a: !smt.bv<8>) {
  %r = "smt.bv.extract"(%a) <{lowBit = 4 : i32}> : (!smt.bv<8>) -> !smt.bv<4>
  return
}

// -----
// bad: extracted bits are within the vector
func.func @f(%a: !smt.bv<8>) {
  %r = "smt.bv.extract"(%a) <{lowBit = 5 : i32}> : (!smt.bv<8>) -> !smt.bv<4>
  return
}

// -----
func.func @f(%a: !smt.int, %b: !smt.int) {
  %r = "smt.eq"(%a, %b) : (!smt.int, !smt.int) -> !smt.bool
  return
}

// -----
// bad: only values of the solver are compared
func.func @f(%a: i32, %b: i32) {
  %r = "smt.eq"(%a, %b) : (i32, i32) -> !smt.bool
  return
}
