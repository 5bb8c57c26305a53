// An LLVM array needs a space after the x but not before it.
"demo.op"()
    {a = !llvm.array<4x i8>, b = !llvm.array<0 x f32>}
    : () -> ()
