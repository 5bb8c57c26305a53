func.func @main(%a: i32, %b: i32) {
  %buffer = toy.alloc : !toy.buffer<16>
  %half = toy.divide up %a, %b : i32
  toy.print(%half, %buffer) : i32, !toy.buffer<16>
  return
}
