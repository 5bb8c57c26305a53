// A location alias can appear inside name, call-site and fused locations.
#inner = loc("mix.src":8:2)
#named = loc("blend"(#inner))
"demo.op"()
    : () -> ()
    loc(callsite(#named at fused<"why">[#inner, "other"]))
