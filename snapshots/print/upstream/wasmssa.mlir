wasmssa.import_global "limit" from "host" as @limit mutable : i32
wasmssa.import_global "base" from "host" as @base : i64
wasmssa.global exported @count i32 mutable : {
  %0 = wasmssa.const 10 : i32
  wasmssa.return %0 : i32
}
wasmssa.global @fixed f32 : {
  %0 = wasmssa.const 1.0 : f32
  wasmssa.return %0 : f32
}
wasmssa.func exported @choose(%a: !wasmssa<local ref to i32>) -> i32 {
  %l = wasmssa.local of type i32
  %0 = wasmssa.local_get %a : ref to i32
  %1 = wasmssa.local_tee %l : ref to i32 to %0 : i32
  wasmssa.if %0 : {
    wasmssa.block_return
  } > ^next
^next:
  wasmssa.if %0(%1) : i32 : {
  ^bb0(%x: i32):
    wasmssa.block_return
  } > ^last
^last:
  wasmssa.return %1 : i32
}
wasmssa.func @outside() -> f32
func.func private @table(!wasmssa<tabletype !wasmssa.funcref [348:]>)
