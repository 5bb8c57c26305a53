async.func @f(%x: f32) -> (!async.token, !async.value<f32>) {
  return %x : f32
}

// -----
// bad: a token comes first
async.func @f(%x: f32) -> (!async.value<f32>, !async.token) {
  return %x : f32
}

// -----
// bad: a return fills the values
async.func @f(%x: f32) -> (!async.token, !async.value<i32>) {
  return %x : f32
}

// -----
func.func @f(%x: f32) {
  %t, %v = async.execute -> !async.value<f32> {
    async.yield %x : f32
  }
  return
}

// -----
// bad: a body yields what its results hold
func.func @f(%x: f32) {
  %t, %v = async.execute -> !async.value<i32> {
    async.yield %x : f32
  }
  return
}
