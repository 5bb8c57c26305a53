use super::attributes::attribute;
use super::choices::Choices;

pub const INTEGERS: [&str; 9] = ["i32", "i8", "i16", "i64", "si32", "ui8", "i7", "i128", "index"];
pub const FLOATS: [&str; 9] =
    ["f32", "f16", "bf16", "f64", "f80", "f128", "tf32", "f8E4M3FN", "f8E5M2"];

pub fn ty(choices: &mut Choices) -> String {
    if choices.form(1, 10) == 9 {
        choices.nested(function_type)
    } else {
        non_function_type(choices)
    }
}

pub fn non_function_type(choices: &mut Choices) -> String {
    match choices.form(7, 10) {
        0 | 1 => scalar(choices),
        2 => choices.pick(&["i1", "none", "i0"]),
        3 => format!("!demo.box{}", choices.dialect_body()),
        4 => format!("complex<{}>", choices.pick(&["f32", "f64", "i16"])),
        5 => vector(choices),
        6 if choices.type_aliases.is_empty() => scalar(choices),
        6 => choices.pick(&choices.type_aliases.clone()),
        7 => choices.nested(tensor),
        8 => memref(choices),
        _ => format!("tuple<{}>", choices.nested(|choices| choices.list(3, ty))),
    }
}

fn scalar(choices: &mut Choices) -> String {
    if choices.one_in(2) { choices.pick(&FLOATS) } else { choices.pick(&INTEGERS) }
}

fn vector(choices: &mut Choices) -> String {
    let shape = choices.up_to(3, |choices| choices.pick(&["4x", "1x", "16x", "[8]x"])).concat();
    format!("vector<{shape}{}>", scalar(choices))
}

fn dimensions(choices: &mut Choices) -> Vec<String> {
    choices.up_to(4, |choices| choices.pick(&["4x", "?x", "0x", "1x", "224x"]))
}

fn element(choices: &mut Choices) -> String {
    if choices.one_in(6) { vector(choices) } else { scalar(choices) }
}

fn tensor(choices: &mut Choices) -> String {
    if choices.one_in(6) {
        return format!("tensor<*x{}>", element(choices));
    }
    let (shape, element) = (dimensions(choices).concat(), element(choices));
    format!(
        "tensor<{shape}{element}{}>",
        choices.sometimes(4, |choices| format!(", {}", encoding(choices)))
    )
}

/// A tensor's encoding. mlir-opt accepts some attributes there only when they are nested in
/// another.
fn encoding(choices: &mut Choices) -> String {
    let attribute = attribute(choices);
    let is_refused =
        ["strided", "array", "distinct"].iter().any(|word| attribute.starts_with(word));
    if is_refused { format!("[{attribute}]") } else { attribute }
}

fn memref(choices: &mut Choices) -> String {
    let space = choices.pick(&["", "", ", 3", ", \"shared\"", ", 1 : i32"]);
    if choices.one_in(6) {
        return format!("memref<*x{}{space}>", element(choices));
    }
    let shape = dimensions(choices);
    let layout = match choices.below(4) {
        2 => {
            let strides: Vec<_> =
                shape.iter().map(|_| choices.pick(&["1", "?", "16", "-2"])).collect();
            format!(
                ", strided<[{}]{}>",
                strides.join(", "),
                choices.pick(&["", ", offset: ?", ", offset: 8"])
            )
        }
        3 => {
            let mut names: Vec<_> = (0..shape.len()).map(|index| format!("d{index}")).collect();
            let dimensions = names.join(", ");
            names.reverse();
            format!(", affine_map<({dimensions}) -> ({})>", names.join(", "))
        }
        _ => String::new(),
    };
    format!("memref<{}{}{layout}{space}>", shape.concat(), element(choices))
}

fn function_type(choices: &mut Choices) -> String {
    let (inputs, results) = (choices.up_to(3, ty), choices.up_to(2, ty));
    signature(choices, &inputs, &results)
}

/// `(i8, f32) -> f32`
pub fn signature(choices: &mut Choices, inputs: &[String], results: &[String]) -> String {
    format!("({}) -> {}", inputs.join(", "), result_list(choices, results))
}

/// A lone result needs its parentheses only if it is a function type.
pub fn result_list(choices: &mut Choices, results: &[String]) -> String {
    match results {
        [only] if !only.starts_with('(') && !choices.one_in(4) => only.clone(),
        _ => format!("({})", results.join(", ")),
    }
}

pub fn llvm_type(choices: &mut Choices) -> String {
    choices.pick(&[
        "i32",
        "i1",
        "f64",
        "!llvm.ptr",
        "!llvm.ptr<3>",
        "vector<4xf32>",
        "!llvm.array<4 x i8>",
        "!llvm.struct<(i32, ptr)>",
    ])
}
