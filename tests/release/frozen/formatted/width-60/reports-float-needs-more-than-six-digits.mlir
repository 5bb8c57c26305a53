// These floats change value if printed with only six digits after the point.
"demo.op"() {
    third = 0.3333333333333333 : f64,
    above_one = 1.00000012 : f32,
    whole = 16777215.0 : f32
} : () -> ()
