func.func @data(%p: !llvm.ptr, %m: memref<6xf32>, %u: memref<*xi8>, %q: i32, %n: index) {
  %b = acc.bounds lowerbound(%n : index) upperbound(%n : index)
  %d = acc.copyin varPtr(%p : !llvm.ptr) varType(f64) bounds(%b) -> !llvm.ptr {name = "field"}
  %e = acc.create varPtr(%m : memref<6xf32>) varType(tensor<6xf32>) async(%q : i32) -> memref<6xf32>
  %f = acc.present var(%m : memref<6xf32>) async -> memref<6xf32>
  %g = acc.attach varPtr(%u : memref<*xi8>) async([#acc.device_type<nvidia>], %q : i32 [#acc.device_type<host>]) -> memref<*xi8>
  acc.data dataOperands(%d : !llvm.ptr) wait({devnum: %q : i32, %n : index}, {%q : i32} [#acc.device_type<star>]) {
    acc.terminator
  }
  acc.copyout accPtr(%d : !llvm.ptr) async([#acc.device_type<host>, #acc.device_type<none>], %q : i32 [#acc.device_type<star>]) to varPtr(%p : !llvm.ptr) varType(f64)
  acc.delete accVar(%e : memref<6xf32>) {dataClause = #acc<data_clause acc_create>}
  acc.enter_data async wait dataOperands(%e : memref<6xf32>)
  acc.exit_data async(%q : i32) wait(%q, %n : i32, index) dataOperands(%e : memref<6xf32>)
  acc.wait async
  return
}

func.func @compute(%q: i32, %n: index, %c: i1) {
  acc.parallel async num_gangs({%q : i32, %n : index}, {%q : i32} [#acc.device_type<nvidia>]) wait {
    acc.loop gang worker vector control(%i : index) = (%n : index) to (%n : index) step (%n : index) {
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.yield
  }
  acc.kernels combined(loop) num_workers(%q : i32 [#acc.device_type<host>], %n : index) wait([#acc.device_type<nvidia>], {%q : i32}) if(%c) {
    acc.loop combined(kernels) gang({num=%q : i32, static=%n : index} [#acc.device_type<nvidia>])
        worker(%q : i32) tile({%q : i32, %q : i32})
        control(%i : i32, %j : index) = (%q, %n : i32, index) to (%q, %n : i32, index) step (%q, %n : i32, index) {
      acc.yield
    } attributes {auto_ = [#acc.device_type<none>]}
    acc.terminator
  }
  acc.serial wait({%q : i32}) async(%q : i32) {
    acc.loop gang([#acc.device_type<nvidia>], {dim=%q : i32}) {
      scf.for %i = %n to %n step %n {
      }
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.yield
  }
  return
}

acc.routine @plain func(@compute)
acc.routine @seq func(@compute) seq nohost
acc.routine @gang func(@compute) bind(@data [#acc.device_type<host>], "other") gang
acc.routine @dims func(@compute) gang([#acc.device_type<host>], dim: 2 : i64 [#acc.device_type<nvidia>])
acc.routine @dim func(@compute) gang(dim: 1) implicit
acc.routine @worker func(@compute) worker([#acc.device_type<host>]) vector([#acc.device_type<nvidia>])
