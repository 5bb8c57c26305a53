ml_program.global private mutable @g(0 : i32) : i32
ml_program.func @f(%x: i32) -> i32 {
  ml_program.global_store @g = %x : i32
  %y = ml_program.global_load @g : i32
  ml_program.return %x : i32
}

// -----
// bad: a load has the type of its global
ml_program.global private mutable @g(0 : i32) : i32
ml_program.func @f(%x: i32) -> i32 {
  ml_program.global_store @g = %x : i32
  %y = ml_program.global_load @g : i64
  ml_program.return %x : i32
}

// -----
// bad: a load names a global
ml_program.global private mutable @g(0 : i32) : i32
ml_program.func @f(%x: i32) -> i32 {
  ml_program.global_store @g = %x : i32
  %y = ml_program.global_load @h : i32
  ml_program.return %x : i32
}

// -----
// bad: a store needs a mutable global
ml_program.global private  @g(0 : i32) : i32
ml_program.func @f(%x: i32) -> i32 {
  ml_program.global_store @g = %x : i32
  %y = ml_program.global_load @g : i32
  ml_program.return %x : i32
}

// -----
// bad: a constant load needs an immutable global
ml_program.global private mutable @g(0 : i32) : i32
ml_program.func @f(%x: i32) -> i32 {
  ml_program.global_store @g = %x : i32
  %y = ml_program.global_load_const @g : i32
  ml_program.return %x : i32
}

// -----
// bad: a return fits its function
ml_program.global private mutable @g(0 : i32) : i32
ml_program.func @f(%x: i32) -> i64 {
  ml_program.global_store @g = %x : i32
  %y = ml_program.global_load @g : i32
  ml_program.return %x : i32
}

// -----
ml_program.global private mutable @g : i32
module {
  func.func @f() {
    %x = ml_program.global_load @g : i32
    return
  }
}
