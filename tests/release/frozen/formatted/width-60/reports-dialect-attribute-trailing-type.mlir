// An unknown dialect attribute can have a trailing type, with or without a body.
"demo.op"() {
    a = #demo.level<9> : i8,
    b = #demo.nothing : !demo.box<f32>,
    c = #demo.nothing
} : () -> ()
