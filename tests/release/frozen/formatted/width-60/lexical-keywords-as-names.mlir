// Keywords and type names work as attribute names and affine dimensions, and an entry needs no value.
"demo.op"() {
    i32,
    true = false,
    loc = 1,
    dense,
    map = affine_map<(mod, f32) -> (mod mod 2 + f32)>
} : () -> ()
