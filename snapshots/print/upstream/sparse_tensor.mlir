#rows = #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed), crdWidth = 8, posWidth = 32}>
#pairs = #sparse_tensor.encoding<{map = (i, j) -> (j : compressed(nonordered, nonunique), i : singleton(soa)), explicitVal = 1.0 : f32, implicitVal = 0.0 : f32}>
#blocks = #sparse_tensor.encoding<{map = (i, j) -> (i floordiv 2 : dense, j floordiv 3 : loose_compressed, i mod 2 : dense, j mod 3 : dense)}>
#named = #sparse_tensor.encoding<{map = {a, b, c} (i = a, j = b * 4 + c) -> (a = i : dense, b = j floordiv 4 : dense, c = j mod 4 : structured[2, 4])}>
#slice = #sparse_tensor.encoding<{map = (i : #sparse_tensor<slice(1, 4, ?)>, j : #sparse_tensor<slice(?, ?, 2)>) -> (i : dense, j : compressed), posWidth = 0}>
#symbol = #sparse_tensor.encoding<{map = [c](i, j) -> (c * 3 * i : batch, i : dense, j : compressed)}>
func.func private @encodings(tensor<?x?xf32, #pairs>, tensor<4x6xf32, #blocks>, tensor<4x8xf32, #named>, tensor<?x?xf32, #slice>, tensor<?x?xf32, #symbol>)

func.func @iterate(%t: tensor<4x8xf32, #rows>, %n: index) {
  %all = sparse_tensor.extract_iteration_space %t lvls = 0 to 2 : tensor<4x8xf32, #rows> -> !sparse_tensor.iter_space<#rows, lvls = 0 to 2>
  %top = sparse_tensor.extract_iteration_space %t lvls = 0 : tensor<4x8xf32, #rows> -> !sparse_tensor.iter_space<#rows, lvls = 0 to 1>
  %0 = sparse_tensor.iterate %it in %all at(_, %j) iter_args(%sum = %n) : !sparse_tensor.iter_space<#rows, lvls = 0 to 2> -> index {
    sparse_tensor.yield %sum : index
  }
  sparse_tensor.iterate %it in %top : !sparse_tensor.iter_space<#rows, lvls = 0> {
    %row = sparse_tensor.extract_iteration_space %t at %it lvls = 1 : tensor<4x8xf32, #rows>, !sparse_tensor.iterator<#rows, lvls = 0> -> !sparse_tensor.iter_space<#rows, lvls = 1>
  }
  %1 = sparse_tensor.coiterate (%top, %top) at(%i) iter_args(%sum = %n) : (!sparse_tensor.iter_space<#rows, lvls = 0>, !sparse_tensor.iter_space<#rows, lvls = 0>) -> index
  case %a, _ {
    sparse_tensor.yield %sum : index
  }
  case %a, %b {
    sparse_tensor.yield %i : index
  }
  return
}
