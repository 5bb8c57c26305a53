tosa.variable @count = dense<0> : tensor<2xi32>
tosa.variable @state : tensor<?x4xf32>
func.func @cases(%x: tensor<4xf32>, %i: tensor<4xi32>, %s: tensor<4xi8>, %image: tensor<1x8x8x4xf32>) {
  %0 = tosa.maximum %x, %x {nan_mode = IGNORE} : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %1 = tosa.minimum %x, %x {nan_mode = PROPAGATE} : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %2 = tosa.clamp %x {max_val = 6.0 : f32, min_val = 0.0 : f32, nan_mode = #tosa.nan_mode<IGNORE>, note = 1} : (tensor<4xf32>) -> tensor<4xf32>
  %3 = tosa.reduce_max %x {axis = 0 : i32} : (tensor<4xf32>) -> tensor<1xf32>
  %4 = tosa.argmax %x {axis = 0 : i32} : (tensor<4xf32>) -> tensor<i32>
  %5 = tosa.apply_scale %i, %i, %s {rounding_mode = DOUBLE_ROUND} : (tensor<4xi32>, tensor<4xi32>, tensor<4xi8>) -> tensor<4xi32>
  %6 = tosa.max_pool2d %image {kernel = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x8x8x4xf32>) -> tensor<1x8x8x4xf32>
  return
}
func.func @control(%c: tensor<i1>, %x: tensor<f32>) {
  %0 = tosa.cond_if %c : tensor<i1> -> tensor<f32> {
    tosa.yield %x : tensor<f32>
  } else {
    tosa.yield %x : tensor<f32>
  }
  %1:2 = tosa.cond_if %c (%a = %x, %b = %c) : tensor<i1> (tensor<f32>, tensor<i1>) -> (tensor<f32>, tensor<i1>) {
  ^bb0(%a: tensor<f32>, %b: tensor<i1>):
    tosa.yield %a, %b : tensor<f32>, tensor<i1>
  } else {
  ^bb0(%a: tensor<f32>, %b: tensor<i1>):
    tosa.yield %a, %b : tensor<f32>, tensor<i1>
  } {note}
  %2 = tosa.while_loop (%a = %x) : (tensor<f32>) -> tensor<f32> {
    tosa.yield %c : tensor<i1>
  } do {
  ^bb0(%a: tensor<f32>):
    tosa.yield %a : tensor<f32>
  } attributes {note}
  return
}
