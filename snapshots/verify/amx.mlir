func.func @f() {
  %r = "amx.tile_zero"() : () -> !amx.tile<16x16xf32>
  return
}

// -----
// bad: a tile has 16 rows at most
func.func @f() {
  %r = "amx.tile_zero"() : () -> !amx.tile<17x16xf32>
  return
}

// -----
// bad: a row has 64 bytes at most
func.func @f() {
  %r = "amx.tile_zero"() : () -> !amx.tile<16x17xf32>
  return
}
