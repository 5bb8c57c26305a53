d.global private @g
d.func private @f(%a: i8 {d.tag}) -> i8 {
  %sum = d.add %a, %a : i8, i8 -> i8
  %same = d.negate %sum : i8
  %wider = d.negate %sum : (i8) -> i16
  d.wait busy
}
// -----
// The C++ of an idiom may read more than the guess does.
d.global hidden @g
d.func @f(in %a: i8) {
  %sum = d.add %a, %a exactly : i8
  d.wait forever
  d.wire name "x" %a
}
