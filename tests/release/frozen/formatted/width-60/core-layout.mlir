my.circuit {
  my.module @m(%a: i8) {
    %x = my.wire %a : i8
    %long = my.wire %a : i8
    %q = my.alloc(2) : i8
    %y = my.move [{"x"}: 0 -> 1] %a : i8
    %r = my.generic {k = 1}
           ins(%a : i8) {
    ^bb0(%b: i8):
      my.yield %b : i8
    } -> i8
    my.loop {
// CHECK: my.first
      // CHECK-NEXT: my.second
      my.first
    }
  }
}
