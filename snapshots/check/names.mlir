func.func @undefined() -> i32 {
  return %nothing : i32
}
// -----
func.func @redefined(%a: i32) {
  %a = arith.constant 1 : i32
  return
}
// -----
func.func @other_type(%a: i32) {
  %b = arith.addf %a, %a : f32
  return
}
// -----
func.func @no_such_result(%a: i32) -> i1 {
  %r:2 = arith.addui_extended %a, %a : i32, i1
  return %r#2 : i1
}
// -----
func.func @no_such_block() {
  cf.br ^exit
}
// -----
"demo.make"() {a = #a-b.c} : () -> ()
// -----
"demo.make"() : () -> !.nameless
// -----
"demo.make"() {i99999999} : () -> (i16777215, tensor<4xsi16777216>)
// -----
func.func @clause_of_an_unknown_operation() {
  my.prove init {
  }
  loop {
  }
  return
}
