%s = arith.addi %a, %b : i32
func.func @f(%a: i32) -> i32 {
  my.op {tile = 4 : i64, fast}
  %x = my.load %m[%i], %n [%j] : memref<4x?xf32, strided<[?, 1], offset: ?>>
  %p, %q:2 = "my.pair"(%x#0)[^next] <{k = [1, 2]}> : (i8) -> () loc("a":1:2)
  my.keep #my.attr< 1,2 >, !llvm.array<4 x i8>, affine_map<(i)[n] -> (-(i mod 4) + n * 2)>
}
