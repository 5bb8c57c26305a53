//! What the classes and methods of MLIR's builtin types and attributes mean in the notation.

use crate::lexer::TokenKind;

const CLASSES: [(&str, &str); 32] = [
    ("Type", "any"),
    ("Attribute", "any"),
    ("IntegerType", "integer"),
    ("FloatType", "float"),
    ("IndexType", "index"),
    ("NoneType", "none"),
    ("ComplexType", "complex"),
    ("TupleType", "tuple"),
    ("FunctionType", "function"),
    ("ShapedType", "shaped"),
    ("VectorType", "vector"),
    ("FixedVectorType", "vector & not scalable"),
    ("ScalableVectorType", "vector & scalable"),
    ("TensorType", "tensor"),
    ("RankedTensorType", "tensor & ranked"),
    ("UnrankedTensorType", "tensor & not ranked"),
    ("BaseMemRefType", "memref"),
    ("MemRefType", "memref & ranked"),
    ("UnrankedMemRefType", "memref & not ranked"),
    ("TypeAttr", "type"),
    ("TypedAttr", "typed"),
    ("UnitAttr", "unit"),
    ("BoolAttr", "bool"),
    ("IntegerAttr", "integer"),
    ("FloatAttr", "float"),
    ("StringAttr", "string"),
    ("SymbolRefAttr", "reference"),
    ("ArrayAttr", "array"),
    ("DictionaryAttr", "dictionary"),
    ("AffineMapAttr", "affine_map"),
    ("IntegerSetAttr", "affine_set"),
    ("ElementsAttr", "elements"),
];

/// Methods without arguments that give a truth.
const TESTS: [(&str, &str); 20] = [
    ("isIndex", "index"),
    ("isFloat", "float"),
    ("isInteger", "integer"),
    ("isSignlessInteger", "signless"),
    ("isSignedInteger", "signed"),
    ("isUnsignedInteger", "unsigned"),
    ("isSignless", "signless"),
    ("isSigned", "signed"),
    ("isUnsigned", "unsigned"),
    ("isSignlessIntOrIndex", "signless | index"),
    ("isIntOrIndex", "integer | index"),
    ("isIntOrFloat", "integer | float"),
    ("isIntOrIndexOrFloat", "integer | index | float"),
    ("hasRank", "ranked"),
    ("hasStaticShape", "static"),
    ("isScalable", "scalable"),
    ("isStrided", "strided"),
    ("isNegative", "..-1"),
    ("isStrictlyPositive", "1.."),
    ("isPowerOf2", "power_of_two"),
];

/// Methods without arguments that give a value, with the functions that give it, innermost first.
const PROPERTIES: [(&str, &[&str]); 20] = [
    ("getType", &["type"]),
    ("getElementType", &["element"]),
    ("getWidth", &["width"]),
    ("getIntOrFloatBitWidth", &["width"]),
    ("getElementTypeBitWidth", &["element", "width"]),
    ("getRank", &["rank"]),
    ("getShape", &["shape"]),
    ("getNumElements", &["element_count"]),
    ("getScalableDims", &["scalable_sizes"]),
    ("getInputs", &["inputs"]),
    ("getResults", &["outputs"]),
    ("getTypes", &["members"]),
    ("size", &["length"]),
    ("front", &["first"]),
    ("back", &["last"]),
    // An attribute stands for the value that it holds.
    ("getValue", &[]),
    ("getInt", &[]),
    ("getSInt", &[]),
    ("getSExtValue", &[]),
    ("asArrayRef", &[]),
];

/// The members of a class, as alternatives of words between ` & `.
pub fn class(name: &str) -> Option<String> {
    let dense = |elements: &str| Some(format!("dense_elements & {elements}"));
    match name {
        "DenseElementsAttr" => Some("dense_elements".into()),
        "DenseIntElementsAttr" => dense("element(integer|index)"),
        "DenseFPElementsAttr" => dense("element(float)"),
        "FlatSymbolRefAttr" => Some("reference & length(1)".into()),
        _ if name.starts_with("Dense") && name.ends_with("ArrayAttr") => {
            Some("dense_array & unknown".into())
        }
        _ => find(&CLASSES, name).map(String::from).or_else(|| float(name.strip_suffix("Type")?)),
    }
}

pub fn test(method: &str) -> Option<String> {
    find(&TESTS, method).map(String::from).or_else(|| float(method.strip_prefix("is")?))
}

/// `isSignlessInteger(32)` and its like.
pub fn integer_of_width(method: &str, width: i128) -> Option<String> {
    let prefixes =
        [("isSignlessInteger", "i"), ("isSignedInteger", "si"), ("isUnsignedInteger", "ui")];
    match method {
        "isInteger" => Some(format!("integer & width({width})")),
        _ => Some(format!("{}{width}", find(&prefixes, method)?))
            .filter(|it| TokenKind::of(it).is_some()),
    }
}

pub fn property(method: &str) -> Option<&'static [&'static str]> {
    find(&PROPERTIES, method)
}

/// The float type that C++ calls `Float8E5M2`, `BFloat16` or `F32`.
fn float(name: &str) -> Option<String> {
    let starts = [
        ("FloatTF", "tf"),
        ("BFloat", "bf"),
        ("Float", "f"),
        ("TF", "tf"),
        ("BF", "bf"),
        ("F", "f"),
    ];
    let spelt =
        starts.iter().find_map(|(cpp, mlir)| Some(format!("{mlir}{}", name.strip_prefix(cpp)?)));
    spelt.filter(|it| TokenKind::of(it) == Some(TokenKind::FloatType))
}

fn find<Found: Copy>(table: &[(&str, Found)], name: &str) -> Option<Found> {
    table.iter().find(|entry| entry.0 == name).map(|entry| entry.1)
}
