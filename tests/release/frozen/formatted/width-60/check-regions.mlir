func.func @no_block(%flag: i1) {
  "scf.if"(%flag) ({}, {}) : (i1) -> ()
  scf.execute_region {}
  return
}
// -----
func.func @too_few_regions(%i: index) {
  "scf.index_switch"(%i)
      <{cases = array<i64: 1, 2>}> ({ scf.yield })
      : (index) -> ()
  return
}
// -----
func.func @yields(%flag: i1, %i: index) {
  %a = scf.for %j = %i to %i step %i iter_args(%x = %flag)
      -> i1 {
    scf.yield %i : index
  }
  %b = scf.while (%x = %flag) : (i1) -> i1 {
    scf.condition(%x)
  } do {
  ^body(%y: i1):
    scf.yield %y : i1
  }
  return
}
