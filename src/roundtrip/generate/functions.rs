//! A file's top level: aliases, modules and function-like operations.

use super::attributes::{attribute, dictionary, entries, linkage, location, trailing_location};
use super::choices::Choices;
use super::operations::{Value, blocks, label, operation};
use super::types::{llvm_type, non_function_type, result_list, ty};
use crate::keywords::Linkage;

pub fn module(choices: &mut Choices) -> String {
    let mut text = choices.up_to(4, alias_definition).concat();
    while choices.take_operation() {
        text += &item(choices);
    }
    for alias in std::mem::take(&mut choices.location_aliases) {
        text += &format!("{alias} = loc({})\n", location(choices));
    }
    if !choices.resources.is_empty() {
        let blobs: Vec<_> = choices
            .resources
            .iter()
            .map(|name| format!("      {name}: \"0x040000002A000000\""))
            .collect();
        text += &format!(
            "{{-#\n  dialect_resources: {{\n    builtin: {{\n{}\n    }}\n  }}\n#-}}\n",
            blobs.join(",\n")
        );
    }
    text
}

fn alias_definition(choices: &mut Choices) -> String {
    let is_type = choices.one_in(2);
    let value = if is_type { non_function_type(choices) } else { attribute(choices) };
    let name = format!("{}alias{}", if is_type { '!' } else { '#' }, choices.fresh());
    let definition = format!("{name} = {value}\n");
    if is_type {
        choices.type_aliases.push(name)
    } else {
        choices.attribute_aliases.push(name)
    };
    definition
}

fn item(choices: &mut Choices) -> String {
    match choices.form(7, 8) {
        0..=2 => func_function(choices),
        3 | 4 => llvm_function(choices),
        5 => gpu_module(choices),
        6 => operation(choices, &mut Vec::new()),
        _ => {
            let name = choices.sometimes(2, |choices| format!(" {}", symbol(choices)));
            let attributes = attributes(entries(choices));
            format!(
                "module{name}{attributes} {{\n{}}}\n",
                choices.nested(|choices| choices.up_to(2, item)).concat()
            )
        }
    }
}

fn symbol(choices: &mut Choices) -> String {
    let number = choices.fresh();
    match choices.below(5) {
        3 => format!("@\"{number} größe\\0A\""),
        4 => format!("@_f$x.{number}"),
        _ => format!("@f{number}"),
    }
}

fn attributes(entries: Vec<String>) -> String {
    if entries.is_empty() {
        String::new()
    } else {
        format!(" attributes {{{}}}", entries.join(", "))
    }
}

fn maybe_dictionary(choices: &mut Choices) -> String {
    choices.sometimes(3, |choices| format!(" {}", dictionary(choices)))
}

/// The parts that all function-like ops have in common.
struct FunctionParts {
    arguments: Vec<Value>,
    results: Vec<String>,
    has_body: bool,
    has_names: bool,
}

impl FunctionParts {
    fn new(choices: &mut Choices, most_results: usize, ty: fn(&mut Choices) -> String) -> Self {
        let types = choices.up_to(4, ty);
        FunctionParts {
            arguments: types.into_iter().map(|ty| Value::fresh(choices, ty)).collect(),
            results: choices.up_to(most_results, ty),
            has_body: choices.below(3) > 0,
            has_names: choices.below(4) > 0,
        }
    }

    /// `@name(%a: i8 {…}, ...) -> (f32 {…})`
    fn signature(&self, choices: &mut Choices, is_variadic: bool) -> String {
        let argument = |value: &Value| match self.has_names {
            true => format!(
                "{}: {}{}{}",
                value.name,
                value.ty,
                maybe_dictionary(choices),
                trailing_location(choices)
            ),
            false => format!("{}{}", value.ty, maybe_dictionary(choices)),
        };
        let arguments: Vec<_> =
            self.arguments.iter().map(argument).chain(is_variadic.then(|| "...".into())).collect();
        let results: Vec<_> =
            self.results.iter().map(|ty| format!("{ty}{}", maybe_dictionary(choices))).collect();
        let results = match &results[..] {
            [] => choices.pick(&["", "", " -> ()"]),
            _ if results == self.results => format!(" -> {}", result_list(choices, &results)),
            _ => format!(" -> ({})", results.join(", ")),
        };
        format!("{}({}){results}", symbol(choices), arguments.join(", "))
    }

    /// The text after the signature: the body, if the function has one, and the end of the line.
    fn rest(&self, choices: &mut Choices, return_name: &str) -> String {
        if !self.has_body {
            return trailing_location(choices) + "\n";
        }
        let needs_label = !self.has_names && !self.arguments.is_empty();
        let label =
            if needs_label { label(choices, "^entry", &self.arguments) } else { String::new() };
        let leave = |choices: &mut Choices| {
            let names: Vec<_> = self.results.iter().map(|_| choices.fresh_name('%')).collect();
            let (names, types) = (names.join(", "), self.results.join(", "));
            match names.as_str() {
                "" => format!("{return_name}\n"),
                _ => format!(
                    "{names} = \"demo.make\"() : () -> ({types})\n{return_name} {names} : {types}\n"
                ),
            }
        };
        let body = blocks(choices, self.arguments.clone(), &leave);
        format!(" {{\n{label}{body}}}{}\n", trailing_location(choices))
    }
}

fn func_function(choices: &mut Choices) -> String {
    let function = FunctionParts::new(choices, 3, ty);
    let visibilities = ["private ", "nested ", "public ", ""];
    let visibility = choices.pick(&visibilities[..if function.has_body { 4 } else { 2 }]);
    let mut entries = entries(choices);
    if choices.one_in(2) {
        entries.push(format!("llvm.linkage = {}", linkage(choices)));
    }
    let (signature, return_name) =
        (function.signature(choices, false), choices.pick(&["return", "func.return"]));
    format!(
        "func.func {visibility}{signature}{}{}",
        attributes(entries),
        function.rest(choices, &return_name)
    )
}

fn llvm_function(choices: &mut Choices) -> String {
    let function = FunctionParts::new(choices, 1, llvm_type);
    let is_allowed = |linkage: &&&str| match function.has_body {
        true => **linkage != "common",
        false => linkage.starts_with("extern"),
    };
    let linkages: Vec<_> = Linkage::KEYWORDS.iter().filter(is_allowed).chain([&""]).collect();
    let modifiers = [
        choices.pick(&linkages),
        choices.pick(&["", "", "hidden", "protected"]),
        choices.pick(&["", "", "unnamed_addr", "local_unnamed_addr"]),
        choices.pick(&["", "", "fastcc", "coldcc", "cc_10"]),
    ];
    let is_variadic = choices.one_in(3);
    format!(
        "llvm.func {} {}{}{}{}",
        modifiers.join(" "),
        function.signature(choices, is_variadic),
        choices.pick(&["", "", "", " vscale_range(1, 4)"]),
        attributes(entries(choices)),
        function.rest(choices, "llvm.return"),
    )
}

fn gpu_module(choices: &mut Choices) -> String {
    let function =
        FunctionParts { has_body: true, has_names: true, ..FunctionParts::new(choices, 1, ty) };
    let mut memory = |clause: &str| {
        choices.sometimes(3, |choices| {
            format!(
                " {clause}({} : memref<8xf32, #gpu.address_space<{clause}>>)",
                choices.fresh_name('%')
            )
        })
    };
    let clauses = memory("workgroup") + &memory("private");
    format!(
        "gpu.module {} {{\ngpu.func {}{clauses}{}{}{}}}\n",
        symbol(choices),
        function.signature(choices, false),
        if function.results.is_empty() { choices.pick(&["", " kernel"]) } else { String::new() },
        attributes(entries(choices)),
        function.rest(choices, "gpu.return"),
    )
}
