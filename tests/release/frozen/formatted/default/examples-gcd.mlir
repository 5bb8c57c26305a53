// Try it: cargo run --release --features exec -- run examples/gcd.mlir --entry gcd 12 18
func.func @gcd(%a: i64, %b: i64) -> i64 {
  %zero = arith.constant 0 : i64
  %last:2 = scf.while (%x = %a, %y = %b) : (i64, i64) -> (i64, i64) {
    %goes_on = arith.cmpi ne, %y, %zero : i64
    scf.condition(%goes_on) %x, %y : i64, i64
  } do {
  ^bb0(%x: i64, %y: i64):
    %rest = arith.remsi %x, %y : i64
    scf.yield %y, %rest : i64, i64
  }
  return %last#0 : i64
}

func.func @main() -> i64 {
  %a = arith.constant 1071 : i64
  %b = arith.constant 462 : i64
  %divisor = call @gcd(%a, %b) : (i64, i64) -> i64
  return %divisor : i64
}
