func.func @buffers(%r: vector<4xi32>, %i: i32, %f: f32, %v: vector<32xf32>, %h: vector<16xf16>, %w: vector<8xf32>) {
  %0 = rocdl.raw.buffer.load %r, %i, %i, %i : f32
  rocdl.raw.buffer.store %f, %r, %i, %i, %i : f32
  rocdl.raw.buffer.atomic.fadd %f, %r, %i, %i, %i : f32
  rocdl.raw.buffer.atomic.umin %i, %r, %i, %i, %i : i32
  %1 = amdgpu.mfma 32x32x1 %f * %f + %v {blocks = 2 : i32} blgp = none : f32, f32, vector<32xf32>
  %2 = amdgpu.wmma 16 x 16 x 16 %h * %h + %w : vector<16xf16>, vector<16xf16>, vector<8xf32>
  return
}
