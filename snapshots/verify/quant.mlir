func.func @f(%a: tensor<2xf32>) {
  %r = "quant.qcast"(%a) : (tensor<2xf32>) -> tensor<2x!quant.uniform<i8:f32, 2.0>>
  return
}

// -----
// bad: a quantized type expresses its input
func.func @f(%a: tensor<2xf16>) {
  %r = "quant.qcast"(%a) : (tensor<2xf16>) -> tensor<2x!quant.uniform<i8:f32, 2.0>>
  return
}
