func.func private @g() -> i32
func.func @f(%a: i32) {
  my.print %a : i32 func.call @g() : () -> i32
  my.barrier : i1 func.call @g() : () -> i32 my.next
  my.print %a : i32 %b = call @g() : () -> i32
  my.print %b : i32 "func.call"() <{callee = @g}> : () -> i32
  my.print %a : i32 scf.execute_region { my.last %a scf.yield }
  // These only mention an operation.
  my.reduce %a applies arith.addi across [0] : i32
  my.constant wraps arith.addi %a, %b : i32
  my.constant wraps "arith.addi"(%a, %b) : (i32, i32) -> i32
  %c = my.masked %a arith.addi %a, %b : vector<2xi32>
  %d = my.spawn func.call @missing() : () -> i32
  my.match %a is spirv.Return
  my.print %a : i32 return
}
