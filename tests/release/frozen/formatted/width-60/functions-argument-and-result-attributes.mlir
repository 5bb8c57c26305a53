// Arguments and parenthesised results may have attribute dictionaries, including empty ones.
func.func private @mix(
    i8 {demo.tag},
    f32 {}
) -> (i8, f32 {demo.unit = "dB"}) attributes {}
llvm.func @copy(
    !llvm.ptr {llvm.noalias, llvm.align = 8 : i64}
) -> (i8 {llvm.zeroext})
