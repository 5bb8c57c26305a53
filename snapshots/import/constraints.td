include "mlir/IR/OpBase.td"
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/BuiltinTypeInterfaces.td"
def D : Dialect { let name = "d"; let cppNamespace = "::d"; let useDefaultTypePrinterParser = 1; }
class D_Op<string name, list<Trait> traits = []> : Op<D, name, traits> {
  let assemblyFormat = "operands attr-dict `:` functional-type(operands, results)";
}

def Box : TypeDef<D, "Box"> {
  let mnemonic = "box";
  let parameters = (ins "::mlir::Type":$content_type);
  let assemblyFormat = "`<` $content_type `>`";
}
def Tile : TypeDef<D, "Tile", [ShapedTypeInterface]> {
  let mnemonic = "tile";
  let parameters = (ins AnyTypeOf<[I1, F16]>:$element);
  let assemblyFormat = "`<` $element `>`";
}
def D_Matrix : Type<And<[RankedTensorOf<[F32, I32]>.predicate, HasAnyRankOfPred<[2]>]>>;
def IsSimple : CPred<"::d::isSimple($_self)">;
def Unreadable : CPred<"[&] { auto t = $_self; return check(t); }()">;

def Add : D_Op<"add", [Elementwise, SameOperandsAndResultElementType]> {
  let arguments = (ins SignlessIntegerLike:$left, SignlessIntegerLike:$right);
  let results = (outs SignlessIntegerLike:$sum);
}
def Flip : D_Op<"flip", [AllShapesMatch<["input", "output"]>]> {
  let arguments = (ins D_Matrix:$input, ConfinedAttr<I32Attr, [IntMinValue<0>, IntMaxValue<1>]>:$axis,
                   OptionalAttr<ConfinedAttr<I64ArrayAttr, [ArrayMinCount<2>]>>:$sizes);
  let results = (outs D_Matrix:$output);
}
def Open : D_Op<"open", [TypesMatchWith<"", "box", "content",
                         "::llvm::cast<BoxType>($_self).getContentType()">]> {
  let arguments = (ins Box:$box);
  let results = (outs AnyType:$content);
}
def Test : Op<D, "test", [TypesMatchWith<"", "input", "mask", "getI1SameShape($_self)">,
                           TypesMatchWith<"", "input", "lane", "getElementTypeOrSelf($_self)">]> {
  let arguments = (ins AnyType:$input);
  let results = (outs AnyType:$mask, AnyType:$lane);
  let assemblyFormat = "$input attr-dict `:` type($input)";
}
def Pack : D_Op<"pack"> {
  let arguments = (ins Variadic<VectorOfLengthAndType<[2, 4], [F16]>>:$parts);
}
// What only C++ knows refuses nothing, even under a negation.
def Simple : D_Op<"simple"> {
  let arguments = (ins Type<IsSimple>:$yes, Type<Neg<IsSimple>>:$no);
}
def Odd : D_Op<"odd"> {
  let arguments = (ins Type<Neg<Unreadable>>:$any, Type<Or<[I1.predicate, Unreadable]>>:$either,
                   Type<And<[AnyFloat.predicate, Neg<Unreadable>]>>:$both);
}
// The type that is left out is not the only one allowed.
def Counter : Type<Or<[I32.predicate, I64.predicate]>>, BuildableType<"$_builder.getI32Type()">;
def Count : Op<D, "count"> {
  let results = (outs Counter:$total);
  let assemblyFormat = "attr-dict";
}
