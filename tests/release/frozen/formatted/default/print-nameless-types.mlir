// The op says which type it takes, so the type's name is left out, even before a word.
func.func @read(%cell: !wasmssa<local ref to i32>) -> i32 {
  %value = wasmssa.local_get %cell : ref to i32
  return %value : i32
}
// -----
// The TableGen files of these ops do not define LLVM's types. `type(operands)` keeps the name.
llvm.func @pointers(%global: !llvm.ptr<1>, %shared: !llvm.ptr<3>, %tensor: !llvm.ptr<6>, %lane: i32) {
  rocdl.load.to.lds %global, %shared, 4, 0, 0 : <1>
  %pair = rocdl.permlane16.swap %lane, %lane, false, true : (i32, i32) -> <(i32, i32)>
  nvvm.tcgen05.shift %tensor : !llvm.ptr<6>
  llvm.return
}
