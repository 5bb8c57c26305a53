func.func @loops(%m: memref<8x?xf32>, %n: index, %t: tensor<4xf32>, %seed: i32) -> tensor<4xf32> {
  %zero = arith.constant 0.0 : f32
  affine.for %i = 0 to 8 step 2 {
    %sum = scf.for %j = %n to %n step %n iter_args(%so_far = %zero) -> f32 {
      %x = memref.load %m[%i, %j] : memref<8x?xf32>
      %next = arith.addf %so_far, %x fastmath<nnan, ninf> : f32
      scf.yield %next : f32
    }
    affine.store %sum, %m[%i + 1 - 1, symbol(%n) * 2] : memref<8x?xf32>
    %k = affine.apply affine_map<(a)[b] -> (b + a floordiv 2)>(%i)[%n]
  }
  %bound = arith.constant 0.1 : f64
  linalg.fill_rng_2d ins(%bound, %bound, %seed : f64, f64, i32) outs(%m : memref<8x?xf32>)
  %twice = linalg.add ins(%t, %t : tensor<4xf32>, tensor<4xf32>) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  return %twice : tensor<4xf32>
}
// -----
affine.for %i loc("counter") = 0 to 8 {
}
