// Any vector dimension can be scalable, each in its own brackets.
"demo.op"() {
    a = vector<[4]xf32>,
    b = vector<2x[8]xi8>,
    c = vector<[2]x3x[4]xi1>
} : () -> ()
