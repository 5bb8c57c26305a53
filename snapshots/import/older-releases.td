// The fields that MLIR 14 to 19 name otherwise than 22, with just enough of ODS around them.
class Dialect { string name; string cppNamespace = "::old"; }
class TypeConstraint<string cpp> { string cppClassName = cpp; }
class Attr { string storageType = "::mlir::IntegerAttr"; }
class Case<string text, int number> { string str = text; int value = number; }
class EnumAttrInfo<string name, string cpp, list<Case> cases> : Attr {
  string className = name;
  string underlyingType = cpp;
  list<Case> enumerants = cases;
}
class BitEnumAttr;
def ins;
def Old : Dialect { let name = "old"; }
class Op<string name, dag operands> {
  Dialect opDialect = Old;
  string opName = name;
  dag arguments = operands;
  string assemblyFormat = "";
  string parser = "";
}

def AnyVector : TypeConstraint<"::mlir::VectorType">;
def Mode : EnumAttrInfo<"Mode", "uint64_t", [Case<"slow", 0>, Case<"fast", 9>]>;
def Flags : EnumAttrInfo<"Flags", "uint32_t", [Case<"a", 1>, Case<"b", 2>]>, BitEnumAttr;

def Run : Op<"run", (ins AnyVector:$input, Mode:$mode, Flags:$flags)> {
  let assemblyFormat = "$mode $flags $input attr-dict `:` type($input)";
}
def Get : Op<"get", (ins AnyVector:$input)> { let parser = "return parseGet(parser, result);"; }
