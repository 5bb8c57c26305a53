#map = affine_map<(i)[n] -> (-(i mod 4) + n, 0)>
!cell = tuple<complex<f32>, !demo.box<any // text>>
"demo.op"() {
  set = affine_set<(i) : (i - 1 >= 0)>, weights = dense<[[1, -2], [3, 4]]> : tensor<2x2xi8>,
  few = sparse<[[0]], [2.5]> : tensor<8xf32>, blob = dense_resource<blob> : tensor<1xi32>,
  sizes = array<i32: 1, 2>, layout = strided<[?, 1], offset: 8>, id = distinct[0]<"a">,
  callee = @outer::@inner, linkage = #llvm.linkage<"weak">, list = [#map, !cell, unit]
} : () -> ()
{-# dialect_resources: {builtin: {blob: "0x0400000001000000"}} #-}
