func.func @f(%a: memref<i32>, %b: i32) {
  "omp.atomic.write"(%a, %b) <{hint = 1 : i64, memory_order = #omp<memoryorderkind release>}> : (memref<i32>, i32) -> ()
  return
}

// -----
// bad: hints do not contradict each other
func.func @f(%a: memref<i32>, %b: i32) {
  "omp.atomic.write"(%a, %b) <{hint = 3 : i64, memory_order = #omp<memoryorderkind release>}> : (memref<i32>, i32) -> ()
  return
}

// -----
// bad: a write does not acquire
func.func @f(%a: memref<i32>, %b: i32) {
  "omp.atomic.write"(%a, %b) <{hint = 1 : i64, memory_order = #omp<memoryorderkind acquire>}> : (memref<i32>, i32) -> ()
  return
}

// -----
// bad: a write has the type of its target
func.func @f(%a: memref<i32>, %b: i64) {
  "omp.atomic.write"(%a, %b) <{hint = 1 : i64, memory_order = #omp<memoryorderkind release>}> : (memref<i32>, i64) -> ()
  return
}

// -----
omp.critical.declare @lock
func.func @f() {
  omp.parallel {
    omp.critical(@lock) {
      omp.terminator
    }
    omp.cancel cancellation_construct_type(parallel)
    omp.terminator
  }
  return
}

// -----
// bad: a critical section names a declaration
omp.critical.declare @lock
func.func @f() {
  omp.parallel {
    omp.critical(@f) {
      omp.terminator
    }
    omp.cancel cancellation_construct_type(parallel)
    omp.terminator
  }
  return
}

// -----
// bad: a cancel stands in what it cancels
omp.critical.declare @lock
func.func @f() {
  omp.parallel {
    omp.critical(@lock) {
      omp.terminator
    }
    omp.cancel cancellation_construct_type(sections)
    omp.terminator
  }
  return
}

// -----
omp.declare_reduction @sum : f32 init {
^bb0(%x: f32):
  omp.yield(%x : f32)
} combiner {
^bb0(%x: f32, %y: f32):
  cf.br ^last
^done:
  omp.yield(%x : f32)
^last:
  cf.br ^done
}
