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
// The grammar of this operation checks it, but only C++ knows what its operand points to.
func.func @offload(%field: !toy.ref) {
  %copy = acc.copyin varPtr(%field : !toy.ref) -> !toy.ref
  return
}
