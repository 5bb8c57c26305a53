// Ops that name the arguments of their regions, whose types are not written.
func.func @launch(%n: index, %bytes: i32) {
  gpu.launch blocks(%bx, %by, %bz)
      in (%gx = %n, %gy = %n, %gz = %n)
      threads(%tx, %ty, %tz)
      in (%sx = %n, %sy = %n, %sz = %n) {
    "demo.use"(%bx, %ty, %gz, %sx)
        : (index, index, index, index) -> ()
    gpu.terminator
  }
  %ready = gpu.wait async
  %done = gpu.launch async [%ready] clusters(%cx, %cy, %cz)
      in (%kx = %n, %ky = %n, %kz = %n)
      blocks(%bx, %by, %bz)
      in (%gx = %n, %gy = %n, %gz = %n)
      threads(%tx, %ty, %tz)
      in (%sx = %n, %sy = %n, %sz = %n)
      dynamic_shared_memory_size %bytes {
    "demo.use"(%cy, %kz, %bx) : (index, index, index) -> ()
    gpu.terminator
  }
  return
}
// -----
func.func @execute(
    %after: !async.token,
    %later: !async.value<f32>
) -> f32 {
  %token,
      %result = async.execute [%after] (
          %later as %now: !async.value<f32>
      ) -> !async.value<f32> {
    async.yield %now : f32
  }
  %alone = async.execute {
    async.yield
  }
  async.await %token : !async.token
  %value = async.await %result : !async.value<f32>
  return %value : f32
}
// -----
spirv.module @shaders
    Logical GLSL450 requires
        #spirv.vce<v1.0, [Shader], []> {
  spirv.func @main() "None" {
    spirv.Return
  }
}
