// An empty dense literal is valid for a complex tensor with no elements.
"demo.op"() {
    a = dense<> : tensor<0xcomplex<f64>>,
    b = dense<> : tensor<3x0xcomplex<i16>>
} : () -> ()
