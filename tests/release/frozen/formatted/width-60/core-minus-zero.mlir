func.func @f(%t: tensor<?xf32>) {
  %0 = tensor.extract_slice %t[-0] [1] [1]
      : tensor<?xf32> to tensor<1xf32>
  return
}
