//! Spells the C++ defaults of attributes and parameters in the notation.

use super::enumeration::separator;
use super::kind::ImportedKind;
use super::record::Record;
use super::{cpp, item};

impl ImportedKind<'_> {
    /// `None` if the value is not known.
    pub fn spell_default(&self, cpp: &str) -> Option<String> {
        let cpp = cpp.trim();
        if let Some(enumeration) = self.enumeration {
            let cases = cases(enumeration, cpp)?;
            return match self.wrapper {
                Some(_) if cpp.ends_with("()") => None,
                Some(wrapper) => {
                    let cases: Vec<_> = cases.into_iter().map(item::name).collect();
                    wrapped(wrapper, &cases.join(separator(enumeration)))
                        .map(|it| item::string(&it))
                }
                None => Some(item::name(&cases.join(separator(enumeration)))),
            };
        }
        let element = |list| self.text.strip_prefix(list)?.strip_suffix('>');
        match &*self.text {
            "bool" if cpp == "bool()" => Some("false".into()),
            "bool" | "any" if matches!(cpp, "true" | "false") => Some(cpp.into()),
            "string" | "any" if cpp.starts_with('"') && cpp.ends_with('"') => {
                Some(item::string(cpp))
            }
            "dictionary" if cpp == "{}" => Some(item::string("{}")),
            _ if let Some(element) = element("array<") => {
                let typed = |it| if element == "bool" { it } else { format!("{it} : {element}") };
                let items: Vec<_> = numbers(element, cpp)?.into_iter().map(typed).collect();
                Some(item::string(&format!("[{}]", items.join(", "))))
            }
            _ if let Some(element) = element("dense<") => {
                let items = numbers(element, cpp)?.join(", ");
                let colon = if items.is_empty() { "" } else { ": " };
                Some(item::string(&format!(
                    "array<{}{colon}{items}>",
                    element.replace("bool", "i1")
                )))
            }
            kind => {
                let number = number(kind, cpp)?;
                let is_bare = number.bytes().all(|it| it.is_ascii_digit());
                Some(if is_bare { number } else { item::string(&number) })
            }
        }
    }
}

/// The cases in `Mode::Fast` or `Flags::A | Flags::B`.
fn cases<'a>(enumeration: Record<'a>, cpp: &str) -> Option<Vec<&'a str>> {
    let is_zero = cpp == "{}" || cpp.ends_with("()");
    let case = |term: &str| {
        let symbol = term.trim().trim_end_matches(')').rsplit("::").next()?;
        let is_meant = |case: &Record| match is_zero {
            true => case.number("value") == 0,
            false => case.text("symbol") == symbol,
        };
        Some(enumeration.records("enumerants").find(is_meant)?.text("str"))
    };
    // Any other operator gives a value that is none of the cases named.
    (!cpp.contains(['&', '~', '^', '?'])).then(|| cpp.split('|').map(case).collect())?
}

/// The items of `{1, 2}`.
fn numbers(kind: &str, cpp: &str) -> Option<Vec<String>> {
    let items = cpp.strip_prefix('{')?.strip_suffix('}')?.split(',').map(str::trim);
    items.filter(|it| !it.is_empty()).map(|it| number(kind, it)).collect()
}

/// A number of this kind as MLIR writes it, without its type.
fn number(kind: &str, cpp: &str) -> Option<String> {
    match kind {
        "bool" => matches!(cpp, "true" | "false").then(|| cpp.into()),
        "f16" | "bf16" | "f32" | "f64" => {
            let value =
                cpp.trim_end_matches('f').parse::<f64>().ok().filter(|it| it.is_finite())?;
            // MLIR needs a point in a float.
            Some(if value.fract() == 0.0 { format!("{value:.1}") } else { value.to_string() })
        }
        _ if kind == "index" || kind.trim_start_matches(['s', 'u', 'i']).parse::<u32>().is_ok() => {
            Some(cpp::integer(cpp).filter(|_| !cpp.starts_with("std::"))?.to_string())
        }
        _ => None,
    }
}

/// The text of an attribute whose one parameter is `case`.
fn wrapped(attribute: Record, case: &str) -> Option<String> {
    let (dialect, name) = attribute.mlir_name()?;
    let format: String = attribute.text("assemblyFormat").split(['`', ' ', '\n']).collect();
    let (before, variable) = format.split_once('$')?;
    let after = variable
        .trim_start_matches(|character: char| character.is_alphanumeric() || character == '_');
    let dialect = dialect.text("name");
    match (before, after) {
        ("<", ">") => Some(format!("#{dialect}.{name}<{case}>")),
        ("", "") | ("(", ")") => Some(format!("#{dialect}<{name} {before}{case}{after}>")),
        _ => None,
    }
}
