// A gpu.func may have attributions, a kernel marker and attributes, or return a value.
gpu.module @device {
  gpu.func @step(%a: f32 {demo.tag} loc("a"))
      workgroup(%w : memref<8xf32, 3>)
      private(%p : memref<1xf32, 5>) kernel
      attributes {demo.note} {
    gpu.return
  }
  gpu.func @helper(%a: f32) -> f32 {
    gpu.return %a : f32
  }
}
