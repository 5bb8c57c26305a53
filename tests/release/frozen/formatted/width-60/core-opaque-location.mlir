func.func @f(%a: tensor<f32>) -> tensor<f32> {
  %0 = my.add %a, %a : tensor<f32> loc(#loc1)
  %1 = my.negate %0 {note = "x"}
      : (tensor<f32>) -> tensor<f32> loc(#loc1)
  %2 = my.abs %1 : tensor<f32> loc(#loc1)
  return %2 : tensor<f32> loc(#loc1)
}
#loc1 = loc("model.py":3:4)
