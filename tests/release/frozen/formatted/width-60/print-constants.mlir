"demo.numbers"() {
    wide = 340282366920938463463374607431768211455 : ui128,
    wraps = 255 : i8,
    third = 0.333333343 : f32,
    nan = 0x7FC0 : bf16,
    small = 1.5 : f8E4M3FN
} : () -> ()
"demo.bulk"() {
    splat = dense<[7, 7]> : tensor<2xi8>,
    hex = dense<"0x01000200"> : tensor<2xi16>,
    list = array<i1: true>,
    few = sparse<[[1]], [2.0]> : tensor<3xf32>
} : () -> ()
"demo.others"() {
    same = [distinct[9]<>, distinct[9]<>],
    set = affine_set<(i)[n] : (i >= n)>,
    "odd key" = @a::@"b c"
} : () -> ()
"demo.long"()
    : ()
    -> tuple<i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1>
"demo.ties"() {
    power = 3.0 : f8E8M0FNU,
    bits = dense<[1, 0]> : tensor<2xui1>
} : () -> ()
"demo.flags"() {
    several = #llvm.di_subprogram<name = "f", subprogramFlags = "Definition|Optimized">,
    features = #llvm.target_features<["+sse", "+avx"]>,
    none = #llvm.target_features<[]>
} : () -> ()
"func.func"() <{
    sym_name = "property",
    function_type = () -> (),
    sym_visibility = "private"
}> ({}) {sym_name = "attribute"} : () -> ()
// -----
"demo.second_chunk"()
    : () -> memref<2xf32, strided<[1], offset: ?>, 3>
