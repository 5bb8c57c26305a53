func.func @f(
    %a: tensor<8x16xf32>,
    %b: tensor<15x4xf32>,
    %c: tensor<8x4xf32>
) -> tensor<8x4xf32> {
  %0 = linalg.matmul
      ins(%a, %b : tensor<8x16xf32>, tensor<15x4xf32>)
      outs(%c : tensor<8x4xf32>) -> tensor<8x4xf32>
  return %0 : tensor<8x4xf32>
}
