// What does not fit a framework's grammar is a warning.
func.func @slips(%a: tensor<2xf32>) {
  %sum = stablehlo.add %a %a : tensor<2xf32>
  %less = stablehlo.compare LTT, %a, %a : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xi1>
  %old = "stablehlo.reverse"(%a) {dimensions = dense<0> : tensor<1xi64>} : (tensor<2xf32>) -> tensor<2xf32>
  %new = stablehlo.tanhh %a : tensor<2xf32>
  return
}

// -----

// A type that does not fit. Triton 2 wrote the type of the loaded value.
func.func @types(%p: !tt.ptr<f32>, %t: !torch.vtensor<[2],f32, more>) {
  %x = tt.load %p : f32
  %y = arith.addf %x, %x : f32
  return
}

// -----

// An error that needs no grammar stays one.
func.func @undefined(%a: tensor<f32>) {
  %sum = stablehlo.add %a, %typo : tensor<f32>
  return
}
