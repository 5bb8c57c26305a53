func.func private @convolve(%image: tensor<1x224x224x3xf32> {demo.layout = "nhwc"}, %filter: tensor<3x3x3x32xf32>) -> tensor<1x222x222x32xf32> {
  %sum = linalg.add ins(%image, %image : tensor<4xf32>, tensor<4xf32>) outs(%filter : tensor<4xf32>) -> tensor<4xf32>
  "demo.configure"(%sum) {strides = [1, 1, 1, 1], padding = "same", dilations = [2, 2], groups = 4 : i64} : (tensor<4xf32>) -> ()
  %all = demo.gather %a0, %a1, %a2, %a3, %a4, %a5, %a6, %a7, %a8, %a9, %a10, %a11, %a12, %a13 : i8
  demo.keep !demo.a_type_that_is_never_split<because only its dialect knows what its spaces mean>
}
