// mlir-opt prints these in a form that loses something, or that it cannot read.
func.func @lost(%a: i32, %p: !spirv.ptr<i32, Workgroup>) {
  %0 = emitc.expression %a noinline : (i32) -> i32 {
    %1 = emitc.add %a, %a : (i32, i32) -> i32
    emitc.yield %1 : i32
  }
  spirv.INTEL.SubgroupBlockWrite "Workgroup" %p, %a : i32
  "acc.parallel"() <{asyncOnly = [#acc.device_type<nvidia>]}> ({
    acc.yield
  }) : () -> ()
  %2 = "smt.int.constant"() <{value = 5 : i64}> : () -> !smt.int
  return
}
wasmssa.func @choose() {
  %0 = wasmssa.const 1 : i32
  wasmssa.if %0 : {
    wasmssa.block_return
  } else {
    wasmssa.block_return
  } > ^next
^next:
  wasmssa.return
}
spirv.func @located() "None" {
  %0 = spirv.Constant 1 : i32
  %1 = spirv.SpecConstantOperation wraps "spirv.IAdd"(%0, %0) : (i32, i32) -> i32
  spirv.Return
}
func.func @open_end() {
  "vector.print"() <{punctuation = #vector.punctuation<newline>}> : () -> ()
  %0 = arith.constant 0 : index
  vector.print
  return
}
llvm.comdat @empty {
^bb0:
}
