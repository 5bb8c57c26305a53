// Function-like operations of unknown dialects extend the signature in their own ways.
chip.module @adder<W: i32>(in %a : i1, out y : i1) {
  chip.output %a : i1
}
host.func private @in_place(%t: tensor<?xf32>) -> %t
shader.func @main() -> () "None" {
  shader.Return
}
flow.component @stage(%i: i8) -> (%o: i8) {
  flow.assign %o = %i : i8
}
kern.func public @copy(
    %p: !kern.ptr<f32> {kern.align = 16 : i32}
) attributes {noinline = false} {
  kern.return
}
