// Locations as Triton dumps them: a bare #loc, named aliases, and an alias of an alias.
#loc = loc("kern.py":4:0)
#loc5 = loc("src"(#loc))
module {
  func.func public @kern(
      %src: i32 {tt.divisibility = 16 : i32}
          loc("src"(#loc))
  ) attributes {noinline = false} {
    %pid = "tt.get_program_id"() <{axis = 0 : i32}>
        : () -> i32 loc(#loc6)
    %off = arith.muli %pid, %src : i32 loc(#loc7)
    %sum = arith.addi %off, %src : i32 loc(#loc8)
    return loc(#loc2)
  } loc(#loc)
} loc(#loc)
#loc1 = loc("kern.py":6:9 to :21)
#loc2 = loc("kern.py":7:2 to 9:4)
#loc6 = loc("pid"(#loc1))
#loc7 = loc(#loc6)
#loc8 =
    loc(callsite(#loc7 at fused<"inl\0Aine">[#loc2, #loc1]))
