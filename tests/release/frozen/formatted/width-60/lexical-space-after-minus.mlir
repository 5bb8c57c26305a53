// The sign of a number is its own token.
"demo.op"() {a = -4, b = - // note
  2.5, c = dense<[- 1, 1]> : tensor<2xi8>} : () -> ()
