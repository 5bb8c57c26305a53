#id = affine_map<(i) -> (i)>
func.func @f(%a: tensor<2xf32>) -> tensor<2xf32> {
  %r = linalg.generic {
      indexing_maps = [#id, #id],
      iterator_types = ["parallel"]
  } {my.tag = 1} ins(%a : tensor<2xf32>)
      outs(%a : tensor<2xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  } -> tensor<2xf32>
  return %r : tensor<2xf32>
}
