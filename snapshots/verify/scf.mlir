func.func @f(%c: i1) {
  %0 = scf.if %c -> i1 {
    scf.yield %c : i1
  } else {
    scf.yield %c : i1
  }
  return
}

// -----
// bad: an if with results has an else
func.func @f(%c: i1) {
  %0 = scf.if %c -> i1 {
    scf.yield %c : i1
  }
  return
}

// -----
func.func @f(%c: i1, %x: f32) {
  %0 = scf.while : () -> f32 {
    scf.condition(%c) %x : f32
  } do {
  ^bb0(%y: f32):
    scf.yield
  }
  return
}

// -----
// bad: the body of a while takes what the condition passes
func.func @f(%c: i1, %x: f32) {
  %0 = scf.while : () -> f32 {
    scf.condition(%c) %x : f32
  } do {
  ^bb0(%y: i32):
    scf.yield
  }
  return
}

// -----
func.func @f(%i: index) {
  scf.index_switch %i
  case 1 {
    scf.yield
  }
  case 2 {
    scf.yield
  }
  default {
  }
  return
}

// -----
// bad: the cases of a switch differ
func.func @f(%i: index) {
  scf.index_switch %i
  case 1 {
    scf.yield
  }
  case 1 {
    scf.yield
  }
  default {
  }
  return
}

// -----
func.func @f(%n: index, %x: f32) {
  %0 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> f32 {
    scf.reduce(%x : f32) {
    ^bb0(%a: f32, %b: f32):
      scf.reduce.return %a : f32
    }
  }
  return
}

// -----
// bad: a parallel loop has a variable
func.func @f() {
  scf.parallel () = () to () step () {
  }
  return
}

// -----
// bad: a parallel loop has steps above 0
func.func @f(%n: index) {
  %0 = arith.constant 0 : index
  scf.parallel (%i) = (%n) to (%n) step (%0) {
  }
  return
}

// -----
// bad: a parallel loop reduces each result
func.func @f(%n: index, %x: f32) {
  %0 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> f32 {
    scf.reduce
  }
  return
}

// -----
// bad: each reduced value has a region
func.func @f(%n: index, %x: f32) {
  %0 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> f32 {
    scf.reduce(%x : f32)
  }
  return
}

// -----
// bad: a reduction takes two values
func.func @f(%n: index, %x: f32) {
  %0 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> f32 {
    scf.reduce(%x : f32) {
    ^bb0(%a: f32):
      scf.reduce.return %a : f32
    }
  }
  return
}

// -----
// bad: a reduction returns its type
func.func @f(%n: index, %x: f32) {
  %0 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> f32 {
    scf.reduce(%x : f32) {
    ^bb0(%a: f32, %b: f32):
      scf.reduce.return %n : index
    }
  }
  return
}

// -----
// bad: a reduction ends in its return
func.func @f(%n: index, %x: f32) {
  %0 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> f32 {
    scf.reduce(%x : f32) {
    ^bb0(%a: f32, %b: f32):
      "some.end"() : () -> ()
    }
  }
  return
}

// -----
func.func @f(%s: tensor<1xf32>, %t: tensor<4xf32>) {
  %0 = scf.forall (%i) in (4) shared_outs(%o = %t) -> tensor<4xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %s into %o[%i] [1] [1] : tensor<1xf32> into tensor<4xf32>
    }
  } {mapping = [#gpu.thread<x>]}
  return
}

// -----
// bad: a forall maps each loop
func.func @f() {
  scf.forall (%i, %j) in (4, 4) {
  } {mapping = [#gpu.thread<x>]}
  return
}

// -----
// bad: a forall has as many steps as bounds
func.func @f() {
  "scf.forall"() <{operandSegmentSizes = array<i32: 0, 0, 0, 0>, staticLowerBound = array<i64: 0>, staticUpperBound = array<i64: 4>, staticStep = array<i64: 1, 1>}> ({
  ^bb0(%i: index):
    scf.forall.in_parallel {}
  }) : () -> ()
  return
}

// -----
// bad: in_parallel holds only insertions
func.func @f() {
  scf.forall (%i) in (4) {
    scf.forall.in_parallel {
      %0 = arith.constant 0 : index
    }
  }
  return
}

// -----
// bad: in_parallel inserts into shared outputs
func.func @f(%s: tensor<1xf32>, %t: tensor<4xf32>) {
  %0 = scf.forall (%i) in (4) shared_outs(%o = %t) -> tensor<4xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %s into %t[%i] [1] [1] : tensor<1xf32> into tensor<4xf32>
    }
  }
  return
}
