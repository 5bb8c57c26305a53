// An arrow in a dialect body does not close it, but a minus, a space and a greater-than sign do.
"demo.op"() {a = #demo.step<1 -> 2>, b = #demo.sign<- >}
    : () -> ()
