include "mlir/IR/AttrTypeBase.td"
include "mlir/Interfaces/FunctionInterfaces.td"
// The flag declares `parseType`, which is then written by hand.
def D : Dialect {
  let name = "d";
  let useDefaultTypePrinterParser = 1;
  let useDefaultAttributePrinterParser = 1;
}
def Tiles : AttrDef<D, "Tiles"> {
  let mnemonic = "tiles";
  let parameters = (ins ArrayRefParameter<"unsigned">:$sizes, "unsigned":$limit);
  let assemblyFormat = "`<` struct(params) `>`";
}
def Kernel : Op<D, "kernel", [FunctionOpInterface, IsolatedFromAbove, NoTerminator]> {
  let arguments = (ins SymbolNameAttr:$sym_name, TypeAttrOf<FunctionType>:$function_type);
  let regions = (region AnyRegion:$body);
  let extraClassDeclaration = [{ LogicalResult verifyBody(); }];
}
