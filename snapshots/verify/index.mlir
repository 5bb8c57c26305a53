func.func @f(%i: index) {
  %0 = index.casts %i : index to i32
  return
}

// -----
// bad: a cast has an index
func.func @f(%i: i64) {
  %0 = index.casts %i : i64 to i32
  return
}

// -----
// bad: a cast has an integer
func.func @f(%i: index) {
  %0 = index.castu %i : index to index
  return
}
