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
func.func @launch(%n: index) {
  gpu.launch blocks(%a, %b, %c) in (%d = %n, %e = %n, %f = %n) threads(%g, %h, %i) in (%j = %n, %k = %n, %l = %n) {
    gpu.terminator
  }
  return
}
