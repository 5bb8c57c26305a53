func.func @terms(%f: !smt.func<(!smt.int, !smt.bool) !smt.bv<4>>) {
  %a = smt.declare_fun "first value" : !smt.int
  %b = smt.declare_fun : !smt.bool
  %t = smt.constant true
  %i = smt.int.constant -42 {note}
  %big = smt.int.constant 123456789012345678901234567890123456789012345
  %z = smt.int.constant 0
  %m = smt.int.constant 255
  %v = smt.bv.constant #smt.bv<5> : !smt.bv<8>
  %w = smt.bv.constant #smt.bv<255> : !smt.bv<8>
  %0 = smt.apply_func %f(%a, %b) : !smt.func<(!smt.int, !smt.bool) !smt.bv<4>>
  %1 = smt.bv.concat %v, %0 : !smt.bv<8>, !smt.bv<4>
  %2 = smt.bv.repeat 3 times %0 {note} : !smt.bv<4>
  %3 = smt.eq %a, %i, %z {note} : !smt.int
  %4 = smt.distinct %v, %w : !smt.bv<8>
  %5 = smt.array.broadcast %t : !smt.array<[!smt.int -> !smt.bool]>
  %6 = smt.array.store %5[%a], %b : !smt.array<[!smt.int -> !smt.bool]>
  %7 = smt.array.select %6[%i] : !smt.array<[!smt.int -> !smt.bool]>
  return
}
