//! Writes the syntax of a definition as MLIR, with the names of its fields in place of their values.

use super::{
    Alternative, Arity, Binding, Blank, Condition, Definition, Element, ElementKind, Field, Kind,
    Registry, Role, SlotPart, Style, Support,
};

/// Runs of text, each with whether it is a placeholder.
pub type Snippet = Vec<(String, bool)>;

/// The whole syntax. `⟨…⟩` groups, `|` parts alternatives, `?` follows what may be left out, and `…`
/// what may be repeated.
pub fn describe(definition: &Definition, dialects: &Registry) -> String {
    let name = format!("{}{}", definition.sort.sigil(), definition.name);
    let rest = if definition.support == Support::Opaque { " …" } else { "" };
    joined(Writer::write(&name, definition, dialects, Detail::All)) + rest
}

/// What a user most likely wants to write, from `name` on.
pub fn snippet(name: &str, definition: &Definition, dialects: &Registry) -> Snippet {
    if definition.support == Support::GenericOnly {
        let name = format!("\"{}\"(", definition.name);
        let parts = [&name, "operands", ") : (", "types", ") -> (", "results", ")"];
        return parts
            .into_iter()
            .map(String::from)
            .zip([false, true].into_iter().cycle())
            .collect();
    }
    let least = Writer::write(name, definition, dialects, Detail::Required);
    match least.iter().any(|(text, _)| text.ends_with('%')) {
        true => least,
        false => Writer::write(name, definition, dialects, Detail::Operands),
    }
}

fn joined(parts: Snippet) -> String {
    parts.into_iter().map(|(text, _)| text).collect()
}

/// Which optional parts are written. A body always is.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Detail {
    Required,
    /// Those that hold operands, which may all be optional, as in `ins(…) outs(…)`.
    Operands,
    All,
}

struct Writer<'a> {
    definition: &'a Definition,
    dialects: &'a Registry,
    detail: Detail,
    /// Whether the definition is that of an attribute in another's syntax. That bounds recursion.
    is_nested: bool,
    parts: Snippet,
    has_pending_space: bool,
}

impl<'a> Writer<'a> {
    fn write(
        name: &str,
        definition: &'a Definition,
        dialects: &'a Registry,
        detail: Detail,
    ) -> Snippet {
        let (parts, is_nested, has_pending_space) = (vec![(name.into(), false)], false, false);
        let mut writer =
            Writer { definition, dialects, detail, is_nested, parts, has_pending_space };
        writer.elements(&definition.syntax);
        writer.parts
    }

    fn is_complete(&self) -> bool {
        self.detail == Detail::All
    }

    fn text(&mut self, text: &str) {
        let space = if std::mem::take(&mut self.has_pending_space) { " " } else { "" };
        self.parts.push((format!("{space}{text}"), false));
    }

    fn placeholder(&mut self, before: &str, name: &str, after: &str) {
        self.text(before);
        self.parts.extend([(name.into(), true), (after.into(), false)]);
    }

    fn elements(&mut self, elements: &[Element]) {
        for element in elements {
            let (had_space, length) = (self.has_pending_space, self.parts.len());
            self.has_pending_space |= element.has_space;
            self.element(element);
            if self.parts.len() == length && !matches!(element.form, ElementKind::Blank(_)) {
                self.has_pending_space = had_space;
            }
        }
    }

    fn element(&mut self, element: &Element) {
        match &element.form {
            ElementKind::Keyword(word) => self.text(word),
            ElementKind::Punctuation(punctuation) => self.text(punctuation.text),
            ElementKind::Blank(blank) => {
                self.has_pending_space |= matches!(blank, Blank::LineBreak)
            }
            ElementKind::One(tag) => self.binding(self.definition.binding(*tag)),
            ElementKind::All(tag) => {
                self.binding(self.definition.binding(*tag));
                let is_list = self.definition.item_of(element).is_some_and(|it| it.0.is_list());
                if is_list && self.is_complete() {
                    self.text("…");
                }
            }
            ElementKind::Returns(_) => self.placeholder("", "result_type", ""),
            ElementKind::Attributes { has_keyword, .. } if self.is_complete() => {
                self.has_pending_space = true;
                self.text(if *has_keyword { "⟨attributes {…}⟩?" } else { "{…}?" })
            }
            ElementKind::Properties(_) if self.is_complete() => {
                self.has_pending_space = true;
                self.text("<{…}>?")
            }
            ElementKind::Attributes { .. } | ElementKind::Properties(_) => {}
            ElementKind::Dictionary(..) => self.placeholder("{", "attributes", "}"),
            ElementKind::Struct(members) => self.members(members),
            ElementKind::Tokens => self.placeholder("", "text", ""),
            ElementKind::Choice(alternatives) => self.choice(alternatives),
            ElementKind::Clauses(clauses, _) if self.is_complete() => {
                clauses.iter().for_each(|it| self.group(&[&it.elements], "?"))
            }
            ElementKind::Clauses(..) => {}
            ElementKind::Repeat { body, .. } if self.is_complete() => self.group(&[body], "…"),
            ElementKind::Repeat { body, .. } => self.elements(body),
        }
    }

    fn members(&mut self, members: &[(usize, Vec<Element>)]) {
        let (fields, is_complete) = (&self.definition.fields, self.is_complete());
        let is_needed = |field: &Field| field.arity == Arity::One && field.default.is_none();
        let shown = members.iter().filter(|(id, _)| is_complete || is_needed(&fields[*id]));
        for (index, (id, value)) in shown.enumerate() {
            self.text(&format!("{}{} =", if index > 0 { ", " } else { "" }, fields[*id].name));
            self.has_pending_space = true;
            self.elements(value);
        }
    }

    fn choice(&mut self, alternatives: &[Alternative]) {
        let printed = alternatives.iter().filter(|it| it.condition != Condition::Never);
        let is_written = |it: &&Alternative| self.definition.deciding(&it.elements).is_some();
        let (written, empty): (Vec<_>, Vec<_>) = printed.partition(is_written);
        if self.is_complete() {
            let written = Vec::from_iter(written.iter().map(|it| &it.elements[..]));
            return match (&written[..], empty.is_empty()) {
                ([], _) => {}
                ([only], true) => self.elements(only),
                (_, is_needed) => self.group(&written, if is_needed { "" } else { "?" }),
            };
        }
        let has_role = |element: &Element, role| {
            self.definition.item_of(element).is_some_and(|it| it.0.role == role)
        };
        let is_wanted = |it: &&&Alternative| {
            let has_operand = |element: &Element| element.any(|it| has_role(it, Role::Operand));
            self.definition
                .deciding(&it.elements)
                .is_some_and(|first| has_role(first, Role::Region))
                || (self.detail == Detail::Operands && it.elements.iter().any(has_operand))
        };
        let usual =
            written.iter().find(|it| it.condition == Condition::Otherwise).or(written.first());
        let chosen = if empty.is_empty() { usual } else { written.iter().find(is_wanted) };
        chosen.into_iter().for_each(|it| self.elements(&it.elements));
    }

    fn group(&mut self, alternatives: &[&[Element]], suffix: &str) {
        let write = |elements: &&[Element]| {
            let mut inner = Writer { parts: Vec::new(), has_pending_space: false, ..*self };
            inner.elements(elements);
            joined(inner.parts)
        };
        let texts = Vec::from_iter(alternatives.iter().map(write));
        self.has_pending_space |= texts[0].starts_with(' ');
        let text = Vec::from_iter(texts.iter().map(|it| it.trim_start())).join(" | ");
        let is_one_word = text.chars().all(|it| it.is_alphanumeric() || "_%@".contains(it));
        match alternatives {
            [[only]] if matches!(only.form, ElementKind::Choice(_)) && text.ends_with('⟩') => {
                self.text(&(text + suffix))
            }
            [[_]] if text.ends_with(suffix) && !text.contains(' ') => self.text(&text),
            _ if is_one_word => self.text(&(text + suffix)),
            _ => self.text(&format!("⟨{text}⟩{suffix}")),
        }
    }

    fn binding(&mut self, binding: Option<&Binding>) {
        match binding {
            Some(Binding::Item { slot, style }) => {
                self.item(&self.definition.fields[slot.field], slot.part, style)
            }
            Some(Binding::Dictionary { .. }) => self.placeholder("{", "attributes", "}"),
            Some(Binding::Parameters { .. }) => self.placeholder("(", "arguments", ")"),
            Some(Binding::Shape { .. }) => self.placeholder("", "shape", ""),
            Some(Binding::Wrapped { .. }) => self.placeholder("", "operation", ""),
            Some(Binding::Affine { .. }) => self.placeholder("", "indices", ""),
            Some(Binding::Signature(_)) => {
                self.placeholder("(", "types", ") -> ");
                self.placeholder("", "result_type", "");
            }
            Some(Binding::Constant(_) | Binding::Group(_) | Binding::Count { .. }) | None => {}
        }
    }

    fn item(&mut self, field: &Field, part: SlotPart, style: &Style) {
        let name = &field.name;
        match (field.role, field.written_kind()) {
            _ if part == SlotPart::Type => self.placeholder("", &format!("{name}_type"), ""),
            (Role::Argument(_), _) if *style == Style::Declared => {
                self.placeholder("%", name, ": ");
                self.placeholder("", "type", "");
            }
            (Role::Operand | Role::Result | Role::Argument(_), _) => {
                self.placeholder("%", name, "")
            }
            (Role::Successor, _) => self.placeholder("^", name, ""),
            (Role::Region, _) if self.is_complete() => self.placeholder("{", name, "}"),
            (Role::Region, _) => self.placeholder("{\n\t", "", "\n}"),
            (_, Kind::Unit) => {}
            (_, Kind::Symbol | Kind::SymbolReference | Kind::FlatReference) => {
                self.placeholder("@", name, "")
            }
            (_, Kind::String) if *style != Style::Unquoted => self.placeholder("\"", name, "\""),
            (_, _) if *style == Style::Quoted => self.placeholder("\"", name, "\""),
            (_, Kind::Array(_) | Kind::Dense(_)) => self.placeholder("[", name, "]"),
            (_, Kind::Defined(id, _)) if *style == Style::Plain && !self.is_nested => {
                let definition = self.dialects.definition(*id);
                let parts = std::mem::take(&mut self.parts);
                let mut inner = Writer { definition, is_nested: true, parts, ..*self };
                match definition.support {
                    Support::Exact => inner.elements(&definition.syntax),
                    _ => inner.placeholder("", name, ""),
                }
                (self.parts, self.has_pending_space) = (inner.parts, inner.has_pending_space);
            }
            _ => self.placeholder("", name, ""),
        }
    }
}
