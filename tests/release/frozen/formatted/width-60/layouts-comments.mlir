// Leading blank lines go.
my.outer {
// column zero stays
  // this follows the code
  my.a   // the gap before a trailing comment stays

  // mlirkit: off
  my.table [ 1,   2,
            30, 400 ]
  // mlirkit: on
  my.b(%x)
}
