// A hex f64 inside an array needs its type; the same digits without one are an integer.
"demo.op"() {
    limits = [
        0xFFF0000000000000 : f64,
        0xFFF0000000000000,
        2.5 : f64
    ]
} : () -> ()
