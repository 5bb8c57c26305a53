#layout = #toy.layout<"tiled">
func.func @kept(%input: f32) -> f32 {
  %scaled = toy.scale %input by 2 {layout = #layout} : f32 // dropped, as by mlir-opt
  toy.repeat %round = 0 to 4 {
    %both:2 = toy.split %round
    toy.use %both#1
  }
  %result = arith.negf %scaled : f32
  return %result : f32
}
// -----
// The grammar of this operation checks it but does not give its meaning.
func.func @offload(%queue: index) {
  acc.parallel async(%queue : index) {
    acc.yield
  }
  return
}
