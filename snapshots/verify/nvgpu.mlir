func.func @f(%a: memref<8x8xf16, 3>, %b: index, %c: index) {
  %r = "nvgpu.ldmatrix"(%a, %b, %c) <{numTiles = 4 : i32, transpose = false}> : (memref<8x8xf16, 3>, index, index) -> vector<4x2xf16>
  return
}

// -----
// bad: a matrix is loaded from shared memory
func.func @f(%a: memref<8x8xf16>, %b: index, %c: index) {
  %r = "nvgpu.ldmatrix"(%a, %b, %c) <{numTiles = 4 : i32, transpose = false}> : (memref<8x8xf16>, index, index) -> vector<4x2xf16>
  return
}

// -----
// bad: a row fills a register
func.func @f(%a: memref<8x8xf16, 3>, %b: index, %c: index) {
  %r = "nvgpu.ldmatrix"(%a, %b, %c) <{numTiles = 4 : i32, transpose = false}> : (memref<8x8xf16, 3>, index, index) -> vector<4x1xf16>
  return
}

// -----
func.func @f(%a: vector<4x2xf16>, %b: vector<2x2xf16>, %c: vector<2x2xf16>) {
  %r = "nvgpu.mma.sync"(%a, %b, %c) <{mmaShape = [16, 8, 16]}> : (vector<4x2xf16>, vector<2x2xf16>, vector<2x2xf16>) -> vector<2x2xf16>
  return
}

// -----
// bad: a warp holds the whole matrix
func.func @f(%a: vector<2x2xf16>, %b: vector<2x2xf16>, %c: vector<2x2xf16>) {
  %r = "nvgpu.mma.sync"(%a, %b, %c) <{mmaShape = [16, 8, 16]}> : (vector<2x2xf16>, vector<2x2xf16>, vector<2x2xf16>) -> vector<2x2xf16>
  return
}
