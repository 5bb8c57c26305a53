"d.kernel"() <{sym_name = "k", function_type = (f32) -> ()}> ({
^entry(%input: f32, %scratch: !d.buffer<4>):
  "t.op"() {a = #d.tiles<sizes = [1, 2], limit = 3>, b = #d.tiles<limit = -1, sizes = 1, 2>} : () -> ()
}) : () -> ()
