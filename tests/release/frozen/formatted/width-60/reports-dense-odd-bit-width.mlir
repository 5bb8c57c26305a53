// Dense elements can have widths that are not a whole number of bytes.
"demo.op"() {
    a = dense<[3, -4]> : tensor<2xi3>,
    b = dense<1000> : tensor<ui11>
} : () -> ()
