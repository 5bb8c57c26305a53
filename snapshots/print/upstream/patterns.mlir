pdl.pattern : benefit(1) {
  %t = type
  %ts = types
  %a = attribute
  %root = operation "demo.op" {"size" = %a} -> (%t, %ts : !pdl.type, !pdl.range<type>)
  rewrite %root {
    %0 = range %t, %ts : !pdl.type, !pdl.range<type>
    %1 = range %ts : !pdl.range<type>
    %2 = range : !pdl.range<value>
    erase %root
  }
}
pdl_interp.func @match(%op: !pdl.operation, %v: !pdl.value, %vs: !pdl.range<value>) {
  %0 = pdl_interp.create_range %v, %vs : !pdl.value, !pdl.range<value>
  %1 = pdl_interp.create_range : !pdl.range<type>
  %2 = pdl_interp.get_users of %v : !pdl.value
  %3 = pdl_interp.extract 0 of %2 : !pdl.operation
  %4 = pdl_interp.get_value_type of %v : !pdl.type
  %5 = pdl_interp.get_value_type of %vs : !pdl.range<type>
  %a = pdl_interp.create_attribute 1 : i8
  %6 = pdl_interp.create_operation "demo.op"(%v : !pdl.value) {"size" = %a} -> (%4 : !pdl.type)
  %7 = pdl_interp.create_operation "arith.addi" -> <inferred>
  pdl_interp.finalize
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @passes(%root: !transform.any_op {transform.consumed}, %p: !transform.any_param {transform.readonly}) {
    %0 = transform.apply_registered_pass "cse" to %root : (!transform.any_op) -> !transform.any_op
    %1 = transform.apply_registered_pass "canonicalize" with options = {"top-down" = false, limit = %p, list = [1, %p], "a b" = "c"} to %0 : (!transform.any_op, !transform.any_param, !transform.any_param) -> !transform.any_op
    %2 = transform.structured.split %1 after 16 {dimension = 1} : !transform.any_op
    transform.tune.alternatives<"first"> selected_region = 0 {
      transform.yield
    }, {
    }
    transform.tune.alternatives<"second"> selected_region = %p : !transform.any_param {
    }
    %3:3 = transform.foreach_match in %2 @find -> @act, @also -> @act : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
  transform.named_sequence @find(%op: !transform.any_op {transform.readonly}) -> !transform.any_op {
    transform.yield %op : !transform.any_op
  }
  transform.named_sequence @also(%op: !transform.any_op {transform.readonly}) -> !transform.any_op {
    transform.yield %op : !transform.any_op
  }
  transform.named_sequence @act(%op: !transform.any_op {transform.readonly}) -> (!transform.any_op, !transform.any_op) {
    transform.yield %op, %op : !transform.any_op, !transform.any_op
  }
}
