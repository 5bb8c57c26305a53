!old = type vector<2x[4x4]xf32>
func @legacy(%t: token) attributes {
    sizes = [:i32 1, 2],
    data = opaque<"demo", "0x00"> : tensor<1xi8>
}
demo.constant dense<tensor<2x!demo.cell> : [1 : i8, 2 : i8]>
