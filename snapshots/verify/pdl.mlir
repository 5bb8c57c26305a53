pdl.pattern : benefit(1) {
  %t = type
  %v = operand : %t
  %op = operation "demo.op"(%v : !pdl.value)
  rewrite %op with "replace"
}

// -----
// bad: an operand of a pattern is bound
pdl.pattern : benefit(1) {
  %t = type
  %v = operand : %t
  %op = operation "demo.op"
  rewrite %op with "replace"
}

// -----
// bad: a pattern ends with a rewrite
pdl.pattern : benefit(1) {
  %t = type
  %v = operand : %t
  %op = operation "demo.op"(%v : !pdl.value)
  "demo.end"() : () -> ()
}

// -----
// bad: a rewrite has a name or a body
pdl.pattern : benefit(1) {
  %t = type
  %v = operand : %t
  %op = operation "demo.op"(%v : !pdl.value)
  rewrite %op 
}

// -----
// bad: a pattern is connected
pdl.pattern : benefit(1) {
  %t = type
  %v = operand : %t
  %op = operation "demo.op"(%v : !pdl.value)
  %other = operation "demo.other"
  rewrite %op with "replace"(%other : !pdl.operation)
}

// -----
// bad: a new operation has a name
pdl.pattern : benefit(1) {
  %t = type
  %v = operand : %t
  %op = operation "demo.op"(%v : !pdl.value)
  rewrite %op {
    %new = operation
  }
}

// -----
// bad: a new attribute has a value
pdl.pattern : benefit(1) {
  %t = type
  %v = operand : %t
  %op = operation "demo.op"(%v : !pdl.value)
  rewrite %op {
    %new = attribute
  }
}

// -----
// bad: a constraint has an argument
pdl.pattern : benefit(1) {
  %t = type
  "pdl.apply_native_constraint"() <{name = "c"}> : () -> ()
  %v = operand : %t
  %op = operation "demo.op"(%v : !pdl.value)
  rewrite %op with "replace"
}
