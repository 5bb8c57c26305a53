// A resource with a dotted key can be the value of a constant.
%w = arith.constant dense_resource<gate.weight_0>
    : tensor<1xi16>
{-#
  dialect_resources: {
    builtin: {
      gate.weight_0: "0x020000002A00"
    }
  }
#-}
