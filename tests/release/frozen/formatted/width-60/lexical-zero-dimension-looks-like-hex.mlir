// In a shape, 0x is a zero dimension and never a hex prefix.
"demo.op"() {
    a = tensor<0x4xf32>,
    b = tensor<0xf32>,
    c = tensor<0x10xbf16>,
    d = memref<2x0x0xi1>,
    e = tensor<007xi8>
} : () -> ()
