#m = affine_map<(d0) -> (d0)>
func.func @f(%a: tensor<8xf32>, %k: i32) -> tensor<8xf32> {
  %0 = linalg.generic
      {indexing_maps = [#m], iterator_types = ["parallel"]}
      outs(%a : tensor<8xf32>) {
  ^bb0(%o: f32):
    linalg.yield %k : i32
  } -> tensor<8xf32>
  return %0 : tensor<8xf32>
}
