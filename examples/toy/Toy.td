// A small dialect. docs/dialects.md imports it and checks `uses.mlir` with it.

include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

def Toy_Dialect : Dialect {
  let name = "toy";
}

def Toy_Buffer : TypeDef<Toy_Dialect, "Buffer"> {
  let mnemonic = "buffer";
  let parameters = (ins "unsigned":$size);
  let assemblyFormat = "`<` $size `>`";
}

def Toy_Rounding : I32EnumAttr<"Rounding", "rounding", [
  I32EnumAttrCase<"Up", 0, "up">,
  I32EnumAttrCase<"Down", 1, "down">,
]>;

def Toy_AllocOp : Op<Toy_Dialect, "alloc"> {
  let results = (outs Toy_Buffer:$buffer);
  let assemblyFormat = "attr-dict `:` qualified(type($buffer))";
}

def Toy_DivideOp : Op<Toy_Dialect, "divide", [AllTypesMatch<["left", "right", "quotient"]>]> {
  let arguments = (ins AnyInteger:$left, AnyInteger:$right, Toy_Rounding:$rounding);
  let results = (outs AnyInteger:$quotient);
  let assemblyFormat = "$rounding $left `,` $right attr-dict `:` type($quotient)";
}

def Toy_PrintOp : Op<Toy_Dialect, "print"> {
  let arguments = (ins Variadic<AnyType>:$values);
  let hasCustomAssemblyFormat = 1;
}
