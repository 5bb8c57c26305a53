//! Translates the few C++ expressions that ODS uses for types.

use super::class::ClassSort;
use super::record::{DEEPEST, Record};

/// Keeps the walk over a predicate short, even if it has a cycle.
const MOST_CONDITIONS: usize = 64;

/// C++ classes that no TableGen record describes.
const TYPE_CLASSES: [(&str, &str); 15] = [
    ("IndexType", "index"),
    ("NoneType", "none"),
    ("BFloat16Type", "bf16"),
    ("Float16Type", "f16"),
    ("FloatTF32Type", "tf32"),
    ("Float32Type", "f32"),
    ("Float64Type", "f64"),
    ("Float8E8M0FNUType", "f8E8M0FNU"),
    ("Float8E5M2Type", "f8E5M2"),
    ("Float8E4M3FNType", "f8E4M3FN"),
    ("LLVM::LLVMTokenType", "!llvm.token"),
    ("gpu::AsyncTokenType", "!gpu.async.token"),
    ("gpu::SparseSpMatHandleType", "!gpu.sparse.spmat_handle"),
    ("gpu::SparseDnTensorHandleType", "!gpu.sparse.dntensor_handle"),
    ("gpu::SparseSpGEMMOpHandleType", "!gpu.sparse.spgemmop_handle"),
];

/// The types that `LLVMOpBase.td` names. Most files that include it lack their records.
const LLVM_TYPES: [(&str, &str); 2] =
    [("LLVM::LLVMPointerType", "!llvm.ptr"), ("LLVM::LLVMStructType", "!llvm.struct")];

pub fn llvm_type(class: &str) -> Option<&'static str> {
    LLVM_TYPES.iter().find(|(known, _)| *known == class).map(|(_, name)| *name)
}

pub fn without_blanks(cpp: &str) -> String {
    cpp.split_whitespace().collect()
}

/// Removes blanks and the `mlir::` and `llvm::` namespaces from C++ text.
pub fn bare(cpp: &str) -> String {
    let cpp = without_blanks(cpp);
    ["::mlir::", "mlir::", "::llvm::", "llvm::"]
        .iter()
        .fold(cpp, |cpp, namespace| cpp.replace(namespace, ""))
}

/// The type that a `builderCall` makes, in the namespace of `owner`.
pub fn built_type(call: &str, owner: Record) -> Option<String> {
    let call = ["$_builder.getContext(),", "$_builder.getContext()", "$_builder."]
        .iter()
        .fold(bare(call), |call, noise| call.replace(noise, ""));
    (call.matches('(').count() < DEEPEST)
        .then(|| expression_type(call.trim_end_matches(';'), owner))?
}

fn expression_type(call: &str, owner: Record) -> Option<String> {
    let (function, arguments) = call.strip_suffix(')')?.split_once('(')?;
    let class = function
        .strip_suffix("::get")
        .or_else(|| function.strip_prefix("getType<")?.strip_suffix('>'));
    if function == "getIntegerType" || class == Some("IntegerType") {
        let (width, sign) = arguments.split_once(',').unwrap_or((arguments, ""));
        let prefix = match sign.rsplit('/').next()? {
            "" => "i",
            "true" => "si",
            "false" => "ui",
            _ => return None,
        };
        return Some(format!("{prefix}{}", width.parse::<u32>().ok()?));
    }
    let Some(class) = class else {
        let name = function.strip_prefix("get")?.strip_suffix("Type")?.to_lowercase();
        return crate::lexer::TokenKind::of(&name)
            .filter(|_| name.len() <= "index".len())
            .map(|_| name);
    };
    if class == "VectorType" {
        let (shape, element) = arguments.strip_prefix('{')?.split_once("},")?;
        let sizes: Option<Vec<_>> =
            shape.split(',').map(|size| size.parse::<u32>().ok().map(|_| size)).collect();
        return Some(format!("vector<{}x{}>", sizes?.join("x"), expression_type(element, owner)?));
    }
    if let Some((_, name)) = TYPE_CLASSES.iter().find(|(known, _)| *known == class) {
        return Some((*name).into());
    }
    if let (Some(name), Ok(address_space)) = (llvm_type(class), arguments.parse::<u32>()) {
        return Some(format!("{name}<{address_space}>"));
    }
    let record = owner.class_of(ClassSort::Type, class)?;
    let (name, parameters) = (record.full_name()?, record.arguments("parameters").count());
    match (arguments, parameters) {
        ("", _)
            if record
                .arguments("parameters")
                .all(|it| it.record.is_some_and(|it| !it.text("defaultValue").is_empty())) =>
        {
            let has_brackets = record.text("assemblyFormat").starts_with("`<`");
            Some(format!("!{name}{}", if has_brackets { "<>" } else { "" }))
        }
        (_, 1) if arguments.parse::<u32>().is_ok() => Some(format!("!{name}<{arguments}>")),
        (_, 1) => Some(format!("!{name}<{}>", expression_type(arguments, owner)?)),
        _ => None,
    }
}

/// An integer such as `0xf`, `{}` or `static_cast<uint64_t>(-1)`.
pub fn integer(cpp: &str) -> Option<i64> {
    let digits = cpp.strip_suffix(')').and_then(|call| call.rsplit('(').next()).unwrap_or(cpp);
    match digits.strip_prefix("0x") {
        _ if matches!(digits, "" | "{}") => Some(0),
        Some(hex) => i64::from_str_radix(hex, 16).ok(),
        None => digits.parse().ok(),
    }
}

/// The text between the braces of the method `name`, if `cpp` defines it with a flat body.
pub fn method_body<'a>(cpp: &'a str, name: &str) -> Option<&'a str> {
    let (_, rest) = cpp.split_once(&format!("{name}("))?;
    let (head, body) = rest.split_once('{')?;
    Some(body.split_once('}')?.0.trim()).filter(|_| !head.contains(';'))
}

/// The C++ conditions at the leaves of a predicate.
pub fn conditions(predicate: Record<'_>) -> Vec<&str> {
    let (mut level, mut found) = (vec![predicate], Vec::new());
    for _ in 0..DEEPEST {
        found.extend(level.iter().map(|it| it.text("predExpr")).filter(|it| !it.is_empty()));
        level = level.iter().flat_map(|it| it.records("children")).take(MOST_CONDITIONS).collect();
    }
    found
}
