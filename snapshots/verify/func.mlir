func.func private @declared()
func.func @defined() { return }

// -----
// bad: a declaration is not public
func.func @declared()

// -----
// bad: the type is a builtin function type
"func.func"() <{sym_name = "f", sym_visibility = "private", function_type = !llvm.func<void ()>}> ({}) : () -> ()
