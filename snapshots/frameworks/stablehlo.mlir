// Each syntax of StableHLO, CHLO and Shardy. But for the quantized type, which it lacks,
// jaxlib reads this file and both of its prints alike.
!m = tensor<2x2xf32>
!s = tensor<f32>
sdy.mesh @mesh = <["x"=2]>

func.func @elementwise(%a: !m, %p: tensor<2x2xi1>) {
  %sum = stablehlo.add %a, %a : !m
  %long = stablehlo.add %a, %a : (!m, !m) -> !m
  %half = stablehlo.convert %a : (!m) -> tensor<2x2xf16>
  %z = stablehlo.complex %a, %a : tensor<2x2xcomplex<f32>>
  %pick = stablehlo.select %p, %a, %a : tensor<2x2xi1>, !m
  %clamped = stablehlo.clamp %a, %a, %a : !m
  %less = stablehlo.compare LT, %a, %a, FLOAT : (!m, !m) -> tensor<2x2xi1>
  %rough = stablehlo.reduce_precision %a, format = e5m10 : !m
  %exp = stablehlo.exponential %a {result_accuracy = #stablehlo.result_accuracy<atol = 0.0, ulps = 2,
      mode = #stablehlo.result_accuracy_mode<TOLERANCE>>} : !m
  %erf = chlo.erf %a : !m -> !m
  %both = chlo.broadcast_add %a, %a : (!m, !m) -> !m
  %top:2 = chlo.top_k(%a, k = 1) : !m -> (tensor<2x1xf32>, tensor<2x1xi32>)
  %placed = sdy.sharding_constraint %a <@mesh, [{"x"}, {}]> : !m
  return
}

func.func @shapes(%a: !m, %b: tensor<?xf32, #stablehlo.bounds<4>>) {
  %zero = stablehlo.constant dense<0.0> : !s
  %i = stablehlo.constant() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %quantized = stablehlo.constant() <{value = dense<1> : tensor<i8>}> : () -> tensor<!quant.uniform<i8:f32, 2.0>>
  %iota = stablehlo.iota dim = 0 : tensor<4xi32>
  %wide = stablehlo.broadcast_in_dim %zero, dims = [] : (!s) -> !m
  %part = stablehlo.slice %a [0:1:1, 0:2:2] : (!m) -> tensor<1x1xf32>
  %moved = stablehlo.dynamic_slice %a, %i, %i, sizes = [1, 1] : (!m, tensor<i32>, tensor<i32>) -> tensor<1x1xf32>
  %joined = stablehlo.concatenate %a, %a, dim = 0 : (!m, !m) -> tensor<4x2xf32>
  %padded = stablehlo.pad %a, %zero, low = [1, 0], high = [0, 0], interior = [0, 0] : (!m, !s) -> tensor<3x2xf32>
  %size = stablehlo.get_dimension_size %b, dim = 0 : (tensor<?xf32, #stablehlo.bounds<4>>) -> tensor<i32>
  %row = "stablehlo.gather"(%a, %i) {slice_sizes = array<i64: 1, 2>, dimension_numbers = #stablehlo.gather<
      offset_dims = [0], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 0,>}
      : (!m, tensor<i32>) -> tensor<2xf32>
  return
}

func.func @products(%a: !m, %image: tensor<1x4x1xf32>, %kernel: tensor<2x1x1xf32>) {
  %plain = stablehlo.dot %a, %a, precision = [] : (!m, !m) -> !m
  %batched = stablehlo.dot_general %a, %a, batching_dims = [0] x [0], contracting_dims = [1] x [1],
      precision = [HIGH, HIGH] : (!m, !m) -> tensor<2xf32>
  %outer = stablehlo.dot_general %a, %a, contracting_dims = [] x [], algorithm = <
      lhs_precision_type = tf32, rhs_precision_type = tf32, accumulation_type = f32,
      lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 1,
      allow_imprecise_accumulation = false> : (!m, !m) -> tensor<2x2x2x2xf32>
  %filtered = stablehlo.convolution(%image, %kernel) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f],
      window = {pad = [[1, 0]], stride = [2], reverse = [0]}
      {batch_group_count = 1, feature_group_count = 1}
      : (tensor<1x4x1xf32>, tensor<2x1x1xf32>) -> tensor<1x2x1xf32>
  return
}

func.func @regions(%v: tensor<2xf32>, %x: !s, %go: tensor<i1>) {
  %sum = stablehlo.reduce(%v init: %x) applies stablehlo.add across dimensions = [0] : (tensor<2xf32>, !s) -> !s
  %pair:2 = stablehlo.reduce(%v init: %x), (%v init: %x) across dimensions = [0]
      : (tensor<2xf32>, tensor<2xf32>, !s, !s) -> (!s, !s)
    reducer(%a: !s, %b: !s) (%c: !s, %d: !s) {
      stablehlo.return %b, %c : !s, !s
    }
  %last = stablehlo.while(%i = %x) : !s
    cond {
      stablehlo.return %go : tensor<i1>
    } do {
      stablehlo.return %i : !s
    }
  %all, %carry = chlo.scan(%v) inits (%x) dimension = 0 {
  ^bb0(%a: !s, %b: !s):
    stablehlo.return %a, %b : !s, !s
  } : (tensor<2xf32>, !s) -> (tensor<2xf32>, !s)
  return
}

func.func @calls(%x: !s) -> !s {
  %token = stablehlo.after_all : !stablehlo.token
  %tuple = stablehlo.tuple %x, %token : tuple<!s, !stablehlo.token>
  %first = stablehlo.get_tuple_element %tuple[0] : (tuple<!s, !stablehlo.token>) -> !s
  %kept = stablehlo.optimization_barrier %x : !s
  %outside = stablehlo.custom_call @outside(%x) {has_side_effect = true} : (!s) -> !s
  %named = stablehlo.composite "demo.same" %x {decomposition = @calls} : (!s) -> !s
  return %named : !s
}
// -----
"stablehlo.custom_call"() <{call_target_name = "typed" : i8}> : () -> ()
