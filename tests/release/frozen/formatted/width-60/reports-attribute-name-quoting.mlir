// Some attribute names need quotes and others only happen to have them.
"demo.op"() {
    "plain" = 1,
    "with space" = 2,
    "2nd" = 3,
    "has-dash",
    dotted.name$ = 4
} : () -> ()
