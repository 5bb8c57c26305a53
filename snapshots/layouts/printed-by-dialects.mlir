my.circuit {
my.module @m(%a: i8) {
  %x    = my.wire %a : i8
  %long = my.wire %a : i8
  %q = my.alloc( 2) : i8
  %y = my.move [{"x"}: 0->1] %a : i8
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
my.more {
  my.pick %r[ 0], ( %a ), (%a ), ( : ), a->b, 1->2 mode{fast} attributes{a = 1} : (i8)->i8
  my.if %c then{ my.yield } else{
    my.yield
  }
  my.while do{ %a = my.a %b = my.b }
  my.call( "an argument that is long enough to be wrapped", "and another")
          // CHECK: these keep
     // CHECK-NEXT: their offsets

        // This one is apart.
  my.rewrite
        "my.name"(%r : !pdl.operation)
}
