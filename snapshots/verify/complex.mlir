func.func @f(%i: i64) {
  %0 = complex.constant [1.0 : f32, 0.0 : f32] : complex<f32>
  %1 = complex.bitcast %i : i64 to complex<f32>
  %2 = complex.bitcast %i : i64 to i64
  return
}

// -----
// bad: a constant has two parts
func.func @f() {
  %0 = complex.constant [1.0 : f32] : complex<f32>
  return
}

// -----
// bad: the parts of a constant have its type
func.func @f() {
  %0 = complex.constant [1.0, 0.0] : complex<f32>
  return
}

// -----
// bad: a bitcast has a complex number on one side
func.func @f(%i: i32) {
  %0 = complex.bitcast %i : i32 to f32
  return
}

// -----
// bad: a bitcast keeps the width
func.func @f(%z: complex<f32>) {
  %0 = complex.bitcast %z : complex<f32> to i32
  return
}

// -----
// bad: a bitcast is of numbers
func.func @f(%z: complex<f32>) {
  %0 = complex.bitcast %z : complex<f32> to vector<2xf32>
  return
}
