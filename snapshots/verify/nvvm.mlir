llvm.func @k(%p: !llvm.ptr {llvm.byval = i32, nvvm.grid_constant}) attributes {nvvm.kernel, nvvm.maxntid = array<i32: 1, 2, 3>, nvvm.maxnreg = 8 : i32} {
  llvm.return
}

// -----
// bad: a grid constant is an argument of a kernel
llvm.func @k(%p: !llvm.ptr {llvm.byval = i32, nvvm.grid_constant}) attributes {nvvm.maxntid = array<i32: 1, 2, 3>, nvvm.maxnreg = 8 : i32} {
  llvm.return
}

// -----
// bad: a block has three sizes at most
llvm.func @k(%p: !llvm.ptr {llvm.byval = i32, nvvm.grid_constant}) attributes {nvvm.kernel, nvvm.maxntid = array<i32: 1, 2, 3, 4>, nvvm.maxnreg = 8 : i32} {
  llvm.return
}

// -----
// bad: a number of registers is an integer
llvm.func @k(%p: !llvm.ptr {llvm.byval = i32, nvvm.grid_constant}) attributes {nvvm.kernel, nvvm.maxntid = array<i32: 1, 2, 3>, nvvm.maxnreg = "8"} {
  llvm.return
}
