omp.private {type = private} @own : i32
omp.declare_reduction @sum : f32 init {
^bb0(%a: f32):
  omp.yield (%a : f32)
} combiner {
^bb0(%a: f32, %b: f32):
  omp.yield (%a : f32)
}
func.func private @copy(!llvm.ptr, !llvm.ptr)
omp.critical.declare @lock hint(uncontended, speculative)

func.func @regions(%p: !llvm.ptr, %q: !llvm.ptr, %n: i32, %w: i64) {
  omp.parallel allocate(%w : i64 -> %p : !llvm.ptr) num_threads(%n : i32) proc_bind(close)
      private(@own %p -> %a : !llvm.ptr) private_barrier
      reduction(mod: task, byref @sum %p -> %b, @sum %q -> %c : !llvm.ptr, !llvm.ptr) {
    omp.wsloop nowait order(reproducible:concurrent) schedule(dynamic = %n : i32, nonmonotonic, simd) {
      omp.loop_nest (%i, %j) : i32 = (%n, %n) to (%n, %n) inclusive step (%n, %n) collapse(2) tiles(4, 8) {
        omp.yield
      }
    }
    omp.wsloop linear(%p = %n : !llvm.ptr) ordered(0) schedule(static) {
      omp.loop_nest (%i) : i64 = (%w) to (%w) step (%w) {
        omp.yield
      }
    } {linear_var_types = [i32]}
    omp.wsloop schedule(auto, simd) {
      omp.loop_nest (%i) : i64 = (%w) to (%w) step (%w) {
        omp.yield
      }
    }
    omp.simd aligned(%p : !llvm.ptr -> 32 : i64, %q : !llvm.ptr -> 64) order(concurrent) simdlen(2) {
      omp.loop_nest (%i) : i64 = (%w) to (%w) step (%w) {
        omp.yield
      }
    }
    omp.single copyprivate(%p -> @copy : !llvm.ptr) {
      omp.terminator
    }
    omp.terminator
  }
  omp.taskgroup task_reduction(@sum %p -> %a : !llvm.ptr) {
    omp.task depend(taskdependin -> %p : !llvm.ptr, taskdependinout -> %q : !llvm.ptr) in_reduction(@sum %a -> %b : !llvm.ptr) {
      omp.terminator
    }
    omp.taskloop grainsize(strict, %n: i32) {
      omp.loop_nest (%i) : i64 = (%w) to (%w) step (%w) {
        omp.yield
      }
    }
    omp.taskloop num_tasks(%n: i32) {
      omp.loop_nest (%i) : i64 = (%w) to (%w) step (%w) {
        omp.yield
      }
    }
    omp.terminator
  }
  omp.taskwait
  return
}

func.func @devices(%p: !llvm.ptr, %q: !llvm.ptr, %n: i32, %k: index) {
  %a = omp.map.info var_ptr(%p : !llvm.ptr, i32) map_clauses(always, close, tofrom) capture(ByRef) -> !llvm.ptr {name = "a"}
  %b = omp.map.info var_ptr(%q : !llvm.ptr, i32) map_clauses(exit_release_or_enter_alloc) capture(ByCopy) -> !llvm.ptr
  %c = omp.map.info var_ptr(%q : !llvm.ptr, i32) map_clauses(to, implicit, present) capture(This) members(%a, %b : [0, 1], [2] : !llvm.ptr, !llvm.ptr) -> !llvm.ptr
  %d = omp.map.info var_ptr(%q : !llvm.ptr, i32) map_clauses(from, delete, ompx_hold, return_param, private, literal, attach, attach_always, attach_none, attach_auto, ref_ptr, ref_ptee, ref_ptr_ptee, is_device_ptr, storage) capture(VLAType) -> !llvm.ptr
  omp.target map_entries(%a -> %x, %b -> %y : !llvm.ptr, !llvm.ptr) private(@own %p -> %z [map_idx=1], @own %q -> %w : !llvm.ptr, !llvm.ptr) {
    omp.terminator
  }
  omp.target has_device_addr(%a -> %x : !llvm.ptr) host_eval(%n -> %y : i32) private(@own %q -> %w : !llvm.ptr) {
    omp.terminator
  }
  omp.target_data map_entries(%a : !llvm.ptr) use_device_addr(%b -> %x : !llvm.ptr) use_device_ptr(%a -> %y : !llvm.ptr) {
    omp.terminator
  }
  %e = omp.map.info var_ptr(%q : !llvm.ptr, i32) map_clauses(from) capture(ByRef) -> !llvm.ptr
  omp.target_update depend(taskdependout -> %p : !llvm.ptr) map_entries(%e : !llvm.ptr)
  %m = omp.target_allocmem %n : i32, vector<3xi32>
  %o = omp.target_allocmem %n : i32, i8(%n : i32), %k, %k {uniq_name = "o"}
  return
}

func.func @loops(%n: i32) {
  %outer = omp.new_cli
  %inner = omp.new_cli
  %g0 = omp.new_cli
  %g1 = omp.new_cli
  %t0 = omp.new_cli
  %t1 = omp.new_cli
  %last = omp.new_cli
  %unused = omp.new_cli
  omp.canonical_loop(%outer) %i : i32 in range(%n) {
    omp.canonical_loop(%inner) %j : i32 in range(%n) {
      omp.terminator
    }
    omp.terminator
  }
  omp.tile (%g0, %g1, %t0, %t1) <- (%outer, %inner) sizes(%n, %n : i32, i32)
  omp.canonical_loop(%last) %i : i32 in range(%n) {
    omp.canonical_loop %j : i32 in range(%n) {
      omp.terminator
    }
    omp.canonical_loop %j : i32 in range(%n) {
      omp.terminator
    }
    omp.terminator
  }
  omp.unroll_heuristic(%last)
  return
}

func.func @wrapped(%n: i32, %c: i1) {
  omp.parallel {
    omp.canonical_loop %i : i32 in range(%n) {
      scf.if %c {
        omp.canonical_loop %j : i32 in range(%n) {
          omp.terminator
        }
      }
      omp.terminator
    }
    omp.terminator
  }
  return
}
