func.func @f(%a: !emitc.ptr<f32>, %b: i32) {
  %r = "emitc.add"(%a, %b) : (!emitc.ptr<f32>, i32) -> !emitc.ptr<f32>
  return
}

// -----
// bad: a pointer moves by an integer
func.func @f(%a: !emitc.ptr<f32>, %b: f32) {
  %r = "emitc.add"(%a, %b) : (!emitc.ptr<f32>, f32) -> !emitc.ptr<f32>
  return
}

// -----
// bad: C has no such integer
func.func @f(%a: !emitc.ptr<f32>, %b: i7) {
  %r = "emitc.add"(%a, %b) : (!emitc.ptr<f32>, i7) -> !emitc.ptr<f32>
  return
}

// -----
func.func @f() {
  %r = "emitc.constant"() <{value = 1 : i32}> : () -> i32
  return
}

// -----
// bad: a constant has the type of its value
func.func @f() {
  %r = "emitc.constant"() <{value = 1 : i32}> : () -> i64
  return
}

// -----
// bad: a constant is no string
func.func @f() {
  %r = "emitc.constant"() <{value = "1"}> : () -> i32
  return
}

// -----
func.func @f(%a: !emitc.ptr<f32>) {
  %r = "emitc.apply"(%a) <{applicableOperator = "*"}> : (!emitc.ptr<f32>) -> f32
  return
}

// -----
// bad: only two operators apply
func.func @f(%a: !emitc.ptr<f32>) {
  %r = "emitc.apply"(%a) <{applicableOperator = "+"}> : (!emitc.ptr<f32>) -> f32
  return
}

// -----
func.func @f(%a: !emitc.array<2x3xf32>, %b: index, %c: index) {
  %r = "emitc.subscript"(%a, %b, %c) : (!emitc.array<2x3xf32>, index, index) -> !emitc.lvalue<f32>
  return
}

// -----
// bad: a subscript has an index for each dimension
func.func @f(%a: !emitc.array<2x3xf32>, %b: index) {
  %r = "emitc.subscript"(%a, %b) : (!emitc.array<2x3xf32>, index) -> !emitc.lvalue<f32>
  return
}
