func.func private @scale(%x: f32, %by: f32) -> f32 {
  %scaled = arith.mulf %x, %by : f32 // comments stay
  my.trace %scaled {level = 2}
  return %scaled : f32
}
