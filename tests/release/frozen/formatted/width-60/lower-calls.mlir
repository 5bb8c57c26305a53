// Calls and returns, with casts to and from the operations that stay.
func.func @step(
    %n: index,
    %m: index,
    %x: f32
) -> (index, f32) {
  %sum = arith.addi %m, %n : index
  %callee = constant {my.mark} @same : (index) -> index
  %same = call_indirect %callee(%sum) : (index) -> index
  %r:2 = call @step(%same, %n, %x) {no_inline}
      : (index, index, f32) -> (index, f32)
  cf.br ^exit(%r#0, %m : index, index)
^exit(%first: index, %second: index):
  %s:2 = call @step(%first, %second, %r#1)
      : (index, index, f32) -> (index, f32)
  return %s#0, %s#1 : index, f32
}
func.func @same(%n: index) -> index {
  return {my.mark} %n : index
}
