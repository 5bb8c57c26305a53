func.func @f(
    %a: !my.tensor<[2],si64>
) -> !my.tensor<[2], si64> {
  return %a : !my.tensor<[2],si64>
}
