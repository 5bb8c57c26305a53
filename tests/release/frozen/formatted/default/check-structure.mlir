func.func @dominance(%c: i1) -> i32 {
  cf.cond_br %c, ^left, ^join
^left:
  %x = arith.constant 1 : i32
  cf.br ^join
^join:
  return %x : i32
}
// -----
%outer = arith.constant 1 : i32
func.func @isolated() -> i32 {
  return %outer : i32
}
// -----
func.func @no_terminator() {
  %x = arith.constant 1 : i32
}
// -----
func.func @wrong_parent() {
  scf.yield
}
// -----
func.func @branch_arguments(%a: i32) {
  cf.br ^next(%a : i32)
^next(%b: f32):
  return
}
// -----
%no_value = "arith.constant"() : () -> i32
// -----
%a = arith.constant 1 : i32
%one_operand = "arith.addi"(%a) : (i32) -> i32
// -----
func.func @segments(%i: i32) {
  "cf.switch"(%i)[^end, ^end] <{operandSegmentSizes = array<i32: 1, 0, 0>, case_operand_segments = array<i32: 5>, case_values = dense<1> : vector<1xi32>}> : (i32) -> ()
^end:
  return
}
