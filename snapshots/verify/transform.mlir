transform.sequence failures(propagate) {
^bb0(%root: !transform.any_op):
  %n = transform.param.constant 1 : i64 -> !transform.param<i64>
  %r = transform.structured.interchange %root iterator_interchange = [1, 0] : (!transform.any_op) -> !transform.any_op
}

// -----
// bad: an interchange is a permutation
transform.sequence failures(propagate) {
^bb0(%root: !transform.any_op):
  %n = transform.param.constant 1 : i64 -> !transform.param<i64>
  %r = transform.structured.interchange %root iterator_interchange = [1, 1] : (!transform.any_op) -> !transform.any_op
}

// -----
// bad: a parameter is no handle
transform.sequence failures(propagate) {
^bb0(%root: !transform.any_op):
  %n = transform.param.constant 1 : i64 -> !transform.param<i64>
  %r = transform.structured.interchange %root iterator_interchange = [1, 0] : (!transform.any_op) -> !transform.any_param
}

// -----
// bad: a parameter holds an integer
transform.sequence failures(propagate) {
^bb0(%root: !transform.any_op):
  %n = transform.param.constant 1 : i64 -> !transform.param<f32>
  %r = transform.structured.interchange %root iterator_interchange = [1, 0] : (!transform.any_op) -> !transform.any_op
}
