use super::choices::Choices;
use super::types::{FLOATS, INTEGERS, ty};
use crate::keywords::Linkage;

pub fn attribute(choices: &mut Choices) -> String {
    match choices.form(13, 17) {
        0 => choices.pick(&["0", "true", "false", "unit", "-9", "2.5e-3", "0x7FC00000 : f32"]),
        1 => format!("{} : {}", integer(choices), choices.pick(&INTEGERS)),
        2 => format!("{} : {}", float(choices), choices.pick(&FLOATS)),
        3 => choices.string() + &choices.pick(&["", "", " : i8"]),
        4 => choices.pick(&["@name", "@outer::@inner", "@\"two words\"::@x"]),
        5 => format!("#demo.level{}", choices.dialect_body()),
        6 => linkage(choices),
        7 => dense(choices),
        8 => other_elements(choices),
        9 => affine_map(choices),
        10 => affine_set(choices),
        11 if choices.attribute_aliases.is_empty() => "strided<[?, 1], offset: 4>".into(),
        11 => choices.pick(&choices.attribute_aliases.clone()),
        12 => format!("loc({})", location(choices)),
        13 => choices.nested(ty),
        14 => format!("[{}]", choices.nested(|choices| choices.list(4, attribute))),
        15 => format!("distinct[{}]<{}>", choices.fresh(), choices.nested(attribute)),
        _ => dictionary(choices),
    }
}

/// Entries of a dictionary. Each key has a dialect's prefix, which MLIR requires on function
/// arguments, results and modules.
pub fn entries(choices: &mut Choices) -> Vec<String> {
    let mut count = 0;
    choices.up_to(3, |choices| {
        count += 1;
        let key = if choices.one_in(5) {
            format!("\"demo.key {count}\"")
        } else {
            format!("demo.key{count}")
        };
        if choices.one_in(5) { key } else { format!("{key} = {}", choices.nested(attribute)) }
    })
}

pub fn dictionary(choices: &mut Choices) -> String {
    format!("{{{}}}", entries(choices).join(", "))
}

pub fn linkage(choices: &mut Choices) -> String {
    let quote = choices.pick(&["", "", "\""]);
    format!("#llvm.linkage<{quote}{}{quote}>", choices.pick(Linkage::KEYWORDS))
}

/// An integer literal that fits every type in [`INTEGERS`].
fn integer(choices: &mut Choices) -> String {
    choices.pick(&["0", "1", "42", "0x1F", "007"])
}

fn float(choices: &mut Choices) -> String {
    choices.pick(&["0.0", "1.", "-2.5", "1.0e1", "6.25E-2", "3.14159265358979"])
}

fn dense(choices: &mut Choices) -> String {
    let (element, scalar): (String, fn(&mut Choices) -> String) = match choices.below(4) {
        0 => (choices.pick(&INTEGERS), integer),
        1 => (choices.pick(&FLOATS), float),
        2 => ("i1".into(), |choices| choices.pick(&["true", "false"])),
        _ => ("complex<f32>".into(), |choices| format!("({}, {})", float(choices), float(choices))),
    };
    let shape = choices.up_to(3, |choices| 1 + choices.below(3));
    let is_splat = choices.one_in(3);
    let data = literal(choices, if is_splat { &[] } else { &shape }, scalar);
    let sizes: String = shape.iter().map(|size| format!("{size}x")).collect();
    format!("dense<{data}> : tensor<{sizes}{element}>")
}

fn literal(choices: &mut Choices, shape: &[usize], scalar: fn(&mut Choices) -> String) -> String {
    let Some((&count, inner)) = shape.split_first() else { return scalar(choices) };
    let rows: Vec<_> = (0..count).map(|_| literal(choices, inner, scalar)).collect();
    format!("[{}]", rows.join(", "))
}

fn other_elements(choices: &mut Choices) -> String {
    match choices.below(5) {
        0 => choices.pick(&["array<i8>", "array<i1: true, false>", "dense<> : tensor<0xf32>"]),
        1 => format!("array<i64: -1, {}>", integer(choices)),
        2 => format!("dense<\"0x{:02X}00FF7F\"> : vector<2xi16>", choices.below(256)),
        3 => format!(
            "sparse<[[0, {}], [1, 2]], [{}, 2.0]> : tensor<3x4xf32>",
            choices.below(4),
            float(choices)
        ),
        _ => {
            let name = format!("blob{}", choices.fresh());
            choices.resources.push(name.clone());
            format!("dense_resource<{name}> : tensor<1xi32>")
        }
    }
}

fn affine_map(choices: &mut Choices) -> String {
    format!("affine_map<(i, j)[n] -> ({})>", choices.list(3, affine_expression))
}

fn affine_set(choices: &mut Choices) -> String {
    let constraint = |choices: &mut Choices| {
        format!("{} {} 0", affine_expression(choices), choices.pick(&[">=", "==", "<="]))
    };
    format!("affine_set<(i, j)[n] : ({})>", choices.list(3, constraint))
}

fn affine_expression(choices: &mut Choices) -> String {
    let inner = |choices: &mut Choices| choices.nested(affine_expression);
    match choices.form(2, 6) {
        0 | 1 => choices.pick(&["i", "j", "n", "0", "12"]),
        2 => format!("-{}", inner(choices)),
        3 => format!("{} {} {}", inner(choices), choices.pick(&["+", "-"]), inner(choices)),
        _ => {
            let operator = choices.pick(&["*", "floordiv", "ceildiv", "mod"]);
            format!("({}) {operator} {}", inner(choices), choices.pick(&["2", "16", "n"]))
        }
    }
}

/// A trailing `loc(…)`, or often an empty string. A location alias that it uses is defined at the
/// end of the file, where mlir-opt puts them.
pub fn trailing_location(choices: &mut Choices) -> String {
    match choices.below(8) {
        6 => format!(" loc({})", location(choices)),
        7 => {
            let alias = format!("#loc{}", choices.fresh());
            choices.location_aliases.push(alias.clone());
            format!(" loc({alias})")
        }
        _ => String::new(),
    }
}

pub fn location(choices: &mut Choices) -> String {
    let inner = |choices: &mut Choices| choices.nested(location);
    match choices.form(3, 6) {
        0 => "unknown".into(),
        1 => choices.string(),
        2 => format!(
            "\"model.py\":{}{}",
            choices.below(200),
            choices.pick(&[":4", "", ":4 to :9", ":4 to 300:1"])
        ),
        3 => format!("{}({})", choices.string(), inner(choices)),
        4 => format!("callsite({} at {})", inner(choices), inner(choices)),
        _ => format!("fused{}[{}]", choices.pick(&["", "<\"why\">"]), choices.list(3, inner)),
    }
}
