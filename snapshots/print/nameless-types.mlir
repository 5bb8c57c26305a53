// The op says which type it takes, so the type's name is left out, even before a word.
func.func @read(%cell: !wasmssa<local ref to i32>) -> i32 {
  %value = wasmssa.local_get %cell : ref to i32
  return %value : i32
}
