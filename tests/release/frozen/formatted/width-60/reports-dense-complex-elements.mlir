// Complex dense elements are pairs in parentheses.
"demo.op"() {
    list = dense<[(0.5, -2.0), (-1.5, 4.0)]>
        : tensor<2xcomplex<f32>>,
    splat = dense<(3, -4)> : tensor<5xcomplex<i8>>
} : () -> ()
