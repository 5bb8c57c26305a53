//! Translates `Op` records: their `fields`, their `traits`, their `requirements`, and then their syntax.

mod fields;
mod property;
mod requirements;
mod traits;

use super::dialect::Shared;
use super::item::{Detail, ImportedItem};
use super::record::Record;
use super::{cpp, idiom};

/// What the declaration of a field says of it.
enum Stated {
    Nothing,
    FixedType(String),
    Kind(String),
}

struct Translation<'a> {
    op: Record<'a>,
    detail: Detail,
    item: ImportedItem,
    operands: Vec<String>,
    results: Vec<String>,
    /// The variadic operands and results.
    lists: Vec<String>,
    /// Each operand, result and attribute as `$name`, with its constraint.
    constrained: Vec<(String, Record<'a>, Stated)>,
    traits: Vec<&'static str>,
    rules: ImportedItem,
}

pub fn translate(op: Record, shared: &mut Shared, detail: Detail) -> ImportedItem {
    let (item, operands, results, lists, constrained, traits, rules) = Default::default();
    let mut translation =
        Translation { op, detail, item, operands, results, lists, constrained, traits, rules };
    let declared = traits::of(op);
    let may_guess = shared.guesses
        && detail < Detail::NoSyntax
        && op.text("assemblyFormat").is_empty()
        && op.has_cpp_parser();
    let has_interface = declared.iter().any(|&it| traits::name(it) == "FunctionOpInterface");
    // With its own `verifyBody`, a function may have other arguments than its type.
    let has_own_body = shared.guesses && op.text("extraClassDeclaration").contains("verifyBody");
    let is_function = has_interface && !has_own_body;
    let function_body = idiom::function_body(op).filter(|_| may_guess && is_function);

    translation.operands = translation.values("arguments", "operand");
    translation.results = translation.values("results", "result");
    translation.attributes(shared, function_body.is_some());
    translation.regions_and_successors();
    translation.add_traits(&declared, shared);
    if detail < Detail::NoRequirements {
        translation.add_requirements(&declared, shared);
    }

    let Translation { mut item, operands, results, lists, mut traits, rules, .. } = translation;
    traits.sort_unstable();
    traits.dedup();
    traits.retain(|&it| it != if is_function { "symbol" } else { "function" });
    item.state("traits", traits.into_iter().map(String::from));
    item.statements.extend(rules.statements);
    item.state("default_dialect", default_dialect(op, &declared));
    let default_syntax =
        (may_guess && lists.is_empty()).then(|| idiom::default_syntax(op, &operands, &results));
    let guessed =
        function_body.map(|body| format!("UsualFunction(${body})")).or(default_syntax.flatten());
    let has_hook = op
        .dialect()
        .is_some_and(|it| it.text("extraClassDeclaration").contains("getParseOperationHook"));
    match guessed {
        Some(syntax) => item
            .statements
            .push(format!("syntax {syntax}").split_whitespace().map(String::from).collect()),
        None if detail == Detail::NoSyntax => item.state_opaque(""),
        None if has_hook => item.state_opaque("its dialect may parse it in C++"),
        None => item.state_syntax(op, shared, |name, position| property::spell(op, name, position)),
    }
    item
}

/// The dialect that C++ returns for the operation's regions, or `?` if that cannot be seen.
fn default_dialect(op: Record, traits: &[Record]) -> Option<String> {
    const METHOD: &str = "getDefaultDialect";
    const CODE: [&str; 5] = [
        "extraClassDeclaration",
        "extraClassDefinition",
        "extraConcreteClassDeclaration",
        "extraConcreteClassDefinition",
        "extraTraitClassDeclaration",
    ];
    let code = || [&op].into_iter().chain(traits).flat_map(|it| CODE.map(|field| it.text(field)));
    let returned = code().find_map(|code| {
        let string = cpp::method_body(code, METHOD)?.strip_prefix("return \"")?;
        Some(super::item::name(string.strip_suffix("\";")?))
    });
    let is_declared = code().any(|code| code.contains(METHOD))
        || traits.iter().flat_map(|it| it.texts("alwaysOverriddenMethods")).any(|it| it == METHOD);
    returned.or_else(|| is_declared.then(|| "?".into()))
}
