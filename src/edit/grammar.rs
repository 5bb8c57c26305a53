//! Asks an operation's grammar where attributes are spelled, and whether a changed text parses.

use super::original::SourceOperation;
use super::splice::Splices;
use crate::diagnostic::Findings;
use crate::dialect::{
    Binding, Condition, Constant, Definition, Element, ElementKind, FieldId, Role, SlotPart,
    Support, Tag, Term,
};
use crate::ir::layout::segment_sizes_name;
use crate::syntax::dictionary::REGION_STUB;
use crate::syntax::{NodeKind, Tree};

/// Whether the operation still parses by its grammar after `change`, and satisfies `is_meant`. The
/// contents of its regions do not matter, so the trial replaces them with a stub.
pub fn still_parses(
    operation: SourceOperation,
    mut change: Splices,
    is_meant: impl FnOnce(SourceOperation) -> bool,
) -> bool {
    let SourceOperation { node, dialects, .. } = operation;
    let Some(definition) = operation.definition.filter(|it| it.support == Support::Exact) else {
        return false;
    };
    change.replace(node.tokens().range(node.name_token()), &definition.name);
    for region in node.children_of_kind(NodeKind::Region) {
        change.replace(region.span().range(), REGION_STUB);
    }
    let text = change.apply(node.tokens().file(), node.span().range()).text;
    // Ignore the diagnostics, since the aliases that the text uses are undefined here.
    let tree = Tree::parse(&text, 0..text.len(), Some(dialects), &mut Findings::default());
    let root = tree.root(&text);
    let whole = root.children().next().filter(|it| it.span().range() == (0..text.len()));
    root.subtree().all(|it| it.kind() != NodeKind::Error)
        && whole.is_some_and(|node| is_meant(SourceOperation { node, ..operation }))
}

/// For each place where the syntax takes a dictionary, the words before it, such as `attrs =`.
pub fn introductions(definition: &Definition) -> Vec<Vec<&str>> {
    let mut found = Vec::new();
    Element::walk(&definition.syntax, &mut |element| match &element.form {
        ElementKind::Attributes { has_keyword: true, .. } => found.push(vec!["attributes"]),
        ElementKind::Attributes { .. } => found.push(Vec::new()),
        ElementKind::Choice(alternatives) | ElementKind::Clauses(alternatives, _) => {
            found.extend(alternatives.iter().filter_map(|it| introduction(&it.elements)));
        }
        _ => {}
    });
    found
}

/// Whether the dictionary with this tag is in an alternative that is parsed but never printed.
pub fn is_read_only(definition: &Definition, tag: Tag) -> bool {
    let mut is_found = false;
    Element::walk(&definition.syntax, &mut |element| {
        let ElementKind::Choice(alternatives) = &element.form else { return };
        let unprinted =
            alternatives.iter().filter(|it| it.condition == Condition::Otherwise).skip(1);
        let mut elements = unprinted.flat_map(|it| &it.elements);
        is_found |= elements
            .any(|it| matches!(it.form, ElementKind::Attributes { tag: own, .. } if own == tag));
    });
    is_found
}

/// The leading words of a clause, if only keywords and punctuation precede its dictionary.
fn introduction(clause: &[Element]) -> Option<Vec<&str>> {
    let mut words = Vec::new();
    for element in clause {
        match &element.form {
            ElementKind::Blank(_) => {}
            ElementKind::Keyword(word) => words.push(word.as_str()),
            ElementKind::Punctuation(punctuation) => words.push(punctuation.text),
            ElementKind::Attributes { has_keyword, .. } => {
                words.extend(has_keyword.then_some("attributes"));
                return Some(words);
            }
            _ => break,
        }
    }
    None
}

/// Whether the syntax has a place for the attribute outside its dictionaries, or may have one.
pub fn can_spell(definition: &Definition, key: &str) -> bool {
    definition.attribute_named(key).is_some_and(|field| {
        definition.support != Support::Exact
            || definition.fields[field].is_native
            || is_derived(definition, field)
            || definition.bindings.iter().any(|it| binds(it, field))
    }) && !is_listed(definition, key)
}

/// Whether this operation's text gives the attribute outside its dictionaries.
pub fn spells(operation: SourceOperation, key: &str) -> bool {
    let Some(definition) = operation.grammar().filter(|it| can_spell(it, key)) else {
        return false;
    };
    let mut bindings = operation.node.children().filter_map(|it| definition.binding(it.tag()));
    definition
        .attribute_named(key)
        .is_some_and(|field| is_derived(definition, field) || bindings.any(|it| binds(it, field)))
}

/// Whether the attribute belongs in a dictionary of its own, like `doc` in `linalg.generic`.
fn is_listed(definition: &Definition, key: &str) -> bool {
    let mut is_listed = false;
    Element::walk(&definition.syntax, &mut |element| {
        if let ElementKind::Dictionary(_, fields) = &element.form {
            is_listed |= fields.iter().any(|&field| definition.fields[field].name == key);
        }
    });
    is_listed
}

fn binds(binding: &Binding, field: FieldId) -> bool {
    match binding {
        Binding::Item { slot, .. } | Binding::Constant(Constant { slot, .. }) => {
            slot.field == field && slot.part == SlotPart::Value
        }
        Binding::Parameters { attributes, .. } => *attributes == Some(field),
        Binding::Affine { map, groups, .. } => {
            *map == field || groups.as_ref().is_some_and(|(sizes, _)| *sizes == field)
        }
        Binding::Shape { fields, .. } => fields.contains(&field),
        Binding::Count { sizes, .. } => *sizes == field,
        Binding::Group(_)
        | Binding::Dictionary { .. }
        | Binding::Signature(_)
        | Binding::Wrapped { .. } => false,
    }
}

/// Whether the attribute is computed from other text, like a function's type or segment sizes.
pub fn is_derived(definition: &Definition, field: FieldId) -> bool {
    let is_only_text = |id: FieldId| {
        definition.fields[id].is_local || matches!(definition.fields[id].role, Role::Argument(_))
    };
    let is_converted =
        definition.codecs_of(field).flatten().filter_map(Term::field).any(is_only_text);
    let name = Some(definition.fields[field].name.as_str());
    is_converted
        || definition.fields.iter().any(|it| it.sizes == Some(field))
        || [Role::Operand, Role::Result]
            .map(|it| segment_sizes_name(definition, it))
            .contains(&name)
}
