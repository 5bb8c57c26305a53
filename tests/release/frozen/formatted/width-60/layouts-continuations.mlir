func.func @g(%a: i32,
             %b: i32) {
  %r = linalg.generic #my.trait
      ins(%a : !my.t) outs(%b : !my.t) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  } -> !my.t
  %k = my.c dense<[[ 1, -2],
                   [30,  4]]>
  llvm.switch %a : i32, ^bb1 [
    1: ^bb2,
    2: ^bb3
  ]
}
