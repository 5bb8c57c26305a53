// A numbered value ends at its last digit, so a keyword or arrow may touch it.
func.func @pick(%0: i1, %1: index) {
  scf.for %2 = %1to %1step %1 {}
  %3 = scf.if %0 -> index {
    scf.yield %1 : index
  } else {
    scf.yield %1 : index
  }
  return
}
