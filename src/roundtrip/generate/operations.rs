//! Operations of an unregistered dialect, in generic form.

use super::attributes::{dictionary, trailing_location};
use super::choices::Choices;
use super::types::{signature, ty};

#[derive(Clone)]
pub struct Value {
    pub name: String,
    pub ty: String,
}

impl Value {
    pub fn fresh(choices: &mut Choices, ty: String) -> Value {
        Value { name: choices.fresh_name('%'), ty }
    }
}

/// `^name(%a: i8):`
pub fn label(choices: &mut Choices, name: &str, arguments: &[Value]) -> String {
    let argument =
        |value: &Value| format!("{}: {}{}", value.name, value.ty, trailing_location(choices));
    match arguments.iter().map(argument).collect::<Vec<_>>().join(", ").as_str() {
        "" => format!("{name}:\n"),
        list => format!("{name}({list}):\n"),
    }
}

/// The blocks of a region, without the entry block's label. `visible` are the values that dominate
/// the region, and `leave` writes the terminator of a block that does not branch.
pub fn blocks(
    choices: &mut Choices,
    mut visible: Vec<Value>,
    leave: &dyn Fn(&mut Choices) -> String,
) -> String {
    let later = if choices.one_in(3) {
        choices.up_to(3, |choices| choices.fresh_name('^'))
    } else {
        Vec::new()
    };
    let mut text = block(choices, &mut visible, &later, leave);
    for name in &later {
        let arguments = fresh_values(choices);
        text += &label(choices, name, &arguments);
        // Only the first block is sure to dominate this one.
        text += &block(choices, &mut [&visible[..], &arguments].concat(), &later, leave);
    }
    text
}

fn fresh_values(choices: &mut Choices) -> Vec<Value> {
    choices.up_to(2, |choices| {
        let ty = ty(choices);
        Value::fresh(choices, ty)
    })
}

fn block(
    choices: &mut Choices,
    visible: &mut Vec<Value>,
    targets: &[String],
    leave: &dyn Fn(&mut Choices) -> String,
) -> String {
    let mut text = String::new();
    for _ in 0..choices.below(5) {
        if choices.take_operation() {
            text += &operation(choices, visible);
        }
    }
    if targets.is_empty() || choices.one_in(4) {
        return text + &leave(choices);
    }
    let successors = [choices.pick(targets), choices.pick(targets)];
    text + &format!(
        "\"demo.branch\"()[{}] : () -> ()\n",
        successors[..1 + choices.below(2)].join(", ")
    )
}

pub fn operation(choices: &mut Choices, visible: &mut Vec<Value>) -> String {
    let operands = choices
        .up_to(visible.len().min(3), |choices| visible[choices.below(visible.len())].clone());
    let (names, input_types): (Vec<_>, Vec<_>) =
        operands.into_iter().map(|value| (value.name, value.ty)).unzip();
    let properties = choices.sometimes(5, |choices| format!(" <{}>", dictionary(choices)));
    let regions = match choices.form(1, 5) {
        4 => choices.nested(|choices| choices.list(2, |choices| region(choices, visible))),
        _ => String::new(),
    };
    let regions = if regions.is_empty() { regions } else { format!(" ({regions})") };
    let attributes = choices.sometimes(2, |choices| format!(" {}", dictionary(choices)));

    let mut results = fresh_values(choices);
    let result_types: Vec<_> = results.iter().map(|value| value.ty.clone()).collect();
    let definition = name_results(choices, &mut results);
    visible.extend(results);
    format!(
        "{definition}\"demo.{}\"({}){properties}{regions}{attributes} : {}{}\n",
        choices.pick(&["op", "make", "mix.parts", "with space"]),
        names.join(", "),
        signature(choices, &input_types, &result_types),
        trailing_location(choices),
    )
}

/// The result list `%a, %b = `, or the group `%a:2 = `, which renames `results` to `%a#0` and
/// `%a#1`.
fn name_results(choices: &mut Choices, results: &mut [Value]) -> String {
    let Some(group) = results.first().map(|first| first.name.clone()) else { return String::new() };
    if choices.one_in(3) {
        for (index, result) in results.iter_mut().enumerate() {
            result.name = format!("{group}#{index}");
        }
        return format!("{group}:{} = ", results.len());
    }
    let names: Vec<_> = results.iter().map(|result| result.name.as_str()).collect();
    format!("{} = ", names.join(", "))
}

fn region(choices: &mut Choices, visible: &[Value]) -> String {
    if choices.one_in(8) {
        return "{}".into();
    }
    let (name, arguments) = (choices.fresh_name('^'), fresh_values(choices));
    let label =
        if arguments.is_empty() { String::new() } else { label(choices, &name, &arguments) };
    let leave = |_: &mut Choices| "\"demo.yield\"() : () -> ()\n".to_owned();
    format!("{{\n{label}{}}}", blocks(choices, [visible, &arguments].concat(), &leave))
}
