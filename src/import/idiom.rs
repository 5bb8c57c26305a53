//! Syntax that is written in C++, but in a way that many projects share.
//!
//! TableGen shows only the names and arguments of such code. So each grammar here is a `guess`:
//! text that does not fit it makes its operation opaque, and is no error.

use super::cpp;
use super::format::Custom;
use super::record::Record;

/// The fragment for a `custom<>` directive, if its name and arguments are those of an idiom.
pub fn fragment(custom: &Custom) -> Option<String> {
    let Custom { name, fields, constants, has_dictionary } = custom;
    let parameters: Vec<_> = (0..fields.len()).map(|index| format!("$x{index}")).collect();
    let is_one_field = matches!(&fields[..], [only] if only.starts_with('$')) && !has_dictionary;
    let body = match &constants[..] {
        // Such C++ leaves attributes out, and fills them in again.
        _ if *has_dictionary && fields.iter().all(|it| it.starts_with("ref(")) => {
            "{ traits as_written; syntax guess attr-dict; }".into()
        }
        [] if is_one_field && name.ends_with("SSAName") => {
            "{ traits as_written; syntax guess (`name` $x0^)?; }".into()
        }
        [] if is_one_field && name.ends_with("Visibility") => "= guess Visibility($x0);".into(),
        [yes, no] if is_one_field && name.contains("Bool") => {
            let (yes, no) = (quoted_word(yes)?, quoted_word(no)?);
            format!("= guess (`{yes}` is($x0, true) | `{no}` is($x0, false));")
        }
        [] if name.starts_with("SameOperandsAndResultType")
            && fields.len() > 1
            && fields.iter().all(|it| it.starts_with("type(")) =>
        {
            format!(
                "{{\n  local types written*;\n  convert compact_types($written, same, {});\n  syntax guess type($written);\n}}",
                parameters.join(", ")
            )
        }
        _ => return None,
    };
    Some(format!("fragment {name}({}) {body}", parameters.join(", ")))
}

/// The word in a C++ string that is itself in TableGen's quotes.
fn quoted_word(constant: &str) -> Option<&str> {
    constant.strip_prefix(r#""\""#)?.strip_suffix(r#"\"""#)
}

/// The attributes that the syntax of a function sets, with their kinds.
pub const FUNCTION_ATTRIBUTES: [(&str, &str); 5] = [
    ("sym_name", "symbol"),
    ("function_type", "type"),
    ("sym_visibility?", "string"),
    ("arg_attrs?", "array<dictionary>"),
    ("res_attrs?", "array<dictionary>"),
];

/// The name of a function's body, if the usual syntax of functions could give all of its parts.
pub fn function_body(op: Record<'_>) -> Option<&str> {
    let is_usual = |name, record: Record| match name {
        "sym_name" => true,
        "function_type" => {
            let class = record.record("predicate").into_iter().flat_map(cpp::conditions);
            class.map(cpp::bare).any(|it| it.contains("<FunctionType>"))
        }
        _ => record.flag("isOptional") || !record.text("defaultValue").is_empty(),
    };
    let mut arguments = op.arguments("arguments");
    let mut regions = op.arguments("regions");
    let body = regions.next().filter(|it| it.record.is_some_and(|it| !it.is("VariadicRegion")))?;
    let fits = arguments
        .all(|it| it.name.zip(it.record).is_some_and(|(name, it)| is_usual(name, it)))
        && op.arguments("results").next().is_none()
        && regions.next().is_none();
    body.name.filter(|_| fits)
}

/// The syntax of an operation whose parser only passes its numbers of operands and results to a
/// function that is shared. That function must read the operands as a list.
pub fn default_syntax(op: Record, operands: &[String], results: &[String]) -> Option<String> {
    let body = cpp::method_body(op.text("extraClassDefinition"), "::parse")?;
    let call = cpp::without_blanks(body.strip_prefix("return")?);
    let (function, arguments) = call.strip_suffix(");")?.split_once('(')?;
    let counts = format!(",{},{}", operands.len(), results.len());
    (function.contains("Default") && arguments.ends_with(&counts)).then_some(())?;
    let types = |lead: &str, values: &[String]| {
        let types: Vec<_> = values.iter().map(|it| format!("qualified(type({it}))")).collect();
        if types.is_empty() { String::new() } else { format!(" `{lead}` {}", types.join(" `,` ")) }
    };
    let after_operands = if operands.is_empty() { ":" } else { "->" };
    Some(format!(
        "{} guess attr-dict{}{}",
        operands.join(" `,` "),
        types(":", operands),
        types(after_operands, results)
    ))
}
