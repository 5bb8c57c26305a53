// TOSA ops print enum attributes as bare words inside their dictionaries.
func.func @limit(
    %x: tensor<4xf32>,
    %y: tensor<4xf32>
) -> tensor<1xf32> {
  %a = tosa.maximum %x, %y {nan_mode = IGNORE}
      : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %b = tosa.clamp %a {
      max_val = 6.0 : f32,
      min_val = 0.0 : f32,
      nan_mode = #tosa.nan_mode<IGNORE>
  } : (tensor<4xf32>) -> tensor<4xf32>
  %c = tosa.reduce_max %b {axis = 0 : i32}
      : (tensor<4xf32>) -> tensor<1xf32>
  return %c : tensor<1xf32>
}
