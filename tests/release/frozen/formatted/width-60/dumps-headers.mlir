// -----// IR Dump After CSE (cse) //----- //
module {
  func.func @f(%arg0: f32) -> f32 {
    return %arg0 : f32
  }
}

// -----// IR Dump After Canonicalizer (canonicalize) //----- //
module {
  func.func @f(%arg0: f32) -> f32 {
    return %arg0 : f32
  }
}
