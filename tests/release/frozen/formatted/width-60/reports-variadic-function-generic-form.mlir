// An ellipsis can end the argument list of an LLVM function type in generic form.
"llvm.func"() <{
    function_type = !llvm.func<void (i16, ...)>,
    sym_name = "trace"
}> ({
}) : () -> ()
