// Sparse and array attributes have empty forms without a separator.
"demo.op"() {
    a = sparse<> : tensor<3xi8>,
    b = sparse<[[0, 2], [1, 0]], [-5, 6]> : tensor<2x3xi8>,
    c = array<i8>,
    d = array<i1: true, false>
} : () -> ()
