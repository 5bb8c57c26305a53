include "mlir/IR/OpBase.td"
include "mlir/Interfaces/FunctionInterfaces.td"
def D : Dialect { let name = "d"; let cppNamespace = "::d"; }
class D_Op<string name, list<Trait> traits = []> : Op<D, name, traits>;

def Func : D_Op<"func", [FunctionOpInterface, IsolatedFromAbove, NoTerminator]> {
  let arguments = (ins SymbolNameAttr:$sym_name, TypeAttrOf<FunctionType>:$function_type);
  let regions = (region AnyRegion:$body);
  let hasCustomAssemblyFormat = 1;
}
def Add : D_Op<"add"> {
  let arguments = (ins AnyType:$left, AnyType:$right);
  let results = (outs AnyType:$sum);
  let hasCustomAssemblyFormat = 1;
  let extraClassDefinition = [{
    ParseResult $cppClass::parse(OpAsmParser &parser, OperationState &result) {
      return parseDefaultOp(parser, result, 2, 1);
    }
  }];
}
def Global : D_Op<"global", [Symbol]> {
  let arguments = (ins OptionalAttr<StrAttr>:$sym_visibility, SymbolNameAttr:$sym_name);
  let assemblyFormat = "custom<SymbolVisibility>($sym_visibility) $sym_name attr-dict";
}
def Negate : D_Op<"negate"> {
  let arguments = (ins AnyType:$input);
  let results = (outs AnyType:$output);
  let assemblyFormat = [{
    $input attr-dict `:` custom<SameOperandsAndResultType>(type($input), type($output))
  }];
}
def Wait : D_Op<"wait"> {
  let arguments = (ins BoolAttr:$is_busy);
  let assemblyFormat = [{ custom<KeywordBool>($is_busy, "\"busy\"", "\"idle\"") attr-dict }];
}
def Wire : D_Op<"wire"> {
  let arguments = (ins I8:$input, OptionalAttr<StrAttr>:$name);
  let assemblyFormat = "custom<ImplicitSSAName>($name) $input attr-dict";
}
