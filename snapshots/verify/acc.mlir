func.func @f(%m: memref<f32>, %q: i32) {
  %d = acc.create varPtr(%m : memref<f32>) -> memref<f32>
  acc.enter_data async(%q : i32) dataOperands(%d : memref<f32>)
  acc.init
  return
}

// -----
// bad: a data directive has data
func.func @f(%m: memref<f32>, %q: i32) {
  %d = acc.create varPtr(%m : memref<f32>) -> memref<f32>
  acc.enter_data async(%q : i32)
 acc.init
  return
}

// -----
// bad: a directive is asynchronous in one way
func.func @f(%m: memref<f32>, %q: i32) {
  %d = acc.create varPtr(%m : memref<f32>) -> memref<f32>
  acc.enter_data async(%q : i32) dataOperands(%d : memref<f32>) attributes {async}
  acc.init
  return
}

// -----
// bad: the runtime starts outside compute regions
func.func @f(%m: memref<f32>, %q: i32) {
  %d = acc.create varPtr(%m : memref<f32>) -> memref<f32>
  acc.enter_data async(%q : i32) dataOperands(%d : memref<f32>)
  acc.parallel {
    acc.init
    acc.yield
  }
  return
}
