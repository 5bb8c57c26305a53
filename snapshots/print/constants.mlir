"demo.numbers"() {wide = 340282366920938463463374607431768211455 : ui128, wraps = 255 : i8, third = 0.333333343 : f32, nan = 0x7FC0 : bf16, small = 1.5 : f8E4M3FN} : () -> ()
"demo.bulk"() {splat = dense<[7, 7]> : tensor<2xi8>, hex = dense<"0x01000200"> : tensor<2xi16>, list = array<i1: true>, few = sparse<[[1]], [2.0]> : tensor<3xf32>} : () -> ()
"demo.others"() {same = [distinct[9]<>, distinct[9]<>], set = affine_set<(i)[n] : (i >= n)>, "odd key" = @a::@"b c"} : () -> ()
// -----
"demo.second_chunk"() : () -> memref<2xf32, strided<[1], offset: ?>, 3>
