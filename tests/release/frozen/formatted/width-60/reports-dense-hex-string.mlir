// Dense data can be a little-endian hex string holding all elements or just one.
"demo.op"() {
    all = dense<"0x0100FFFF0001"> : tensor<3xi16>,
    one = dense<"0x0000C03F"> : tensor<4xf32>
} : () -> ()
