// Leading zeros are decimal, hex may be negative, and integer types may have width zero or leading zeros.
"demo.op"() {
    a = 010,
    b = -0x10,
    c = 18446744073709551615,
    d = 0 : i0,
    e = 5 : i008
} : () -> ()
