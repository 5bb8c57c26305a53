//! Chooses the declarations that make up an item.
//!
//! A user's import of another release replaces a built-in dialect. What was written by hand for an
//! item still applies if TableGen says the same of it in both releases.

use super::Read;
use super::compiler::{self, NameScope};
use super::cursor::{Cursor, GrammarOffset, OpsToken};
use super::index::Replaced;
use crate::dialect::{
    Arity, Conversion, Definition, Element, Field, Kind, Origin, Role, Sort, Support, Term,
};

pub fn compile(blank: Definition, scope: &NameScope) -> Read<Definition> {
    let item = &scope.own.items[usize::from(blank.id.index)];
    let Some(replaced) = &item.replaced else {
        let is_built_in = item.bodies[0].file.is_embedded();
        let origin = if is_built_in { Origin::BuiltIn } else { Origin::User };
        let compiled = amended(&Definition { origin, ..blank.clone() }, &item.bodies, scope);
        return match compiled {
            // It names a type or an attribute that the other release lacks.
            Err(error)
                if is_built_in && error.is_embedded() && scope.registry.has_replacement() =>
            {
                Ok(Definition { support: Support::Opaque, ..blank })
            }
            // Only C++ defines it, so nothing tells whether the other release spells it the same way.
            Ok(mut kept)
                if is_built_in && scope.own.is_replaced && kept.sort != Sort::Operation =>
            {
                kept.syntax.insert(0, Element::GUESS);
                Ok(kept)
            }
            compiled => compiled,
        };
    };
    let compile =
        |bodies: &[&[GrammarOffset]]| compiler::compile(blank.clone(), &bodies.concat(), scope);
    let (Replaced { imported, by_hand }, (facts, amendments)) = (replaced, item.bodies.split_at(1));
    let has_verifier =
        |body| statements_of(body, "require").iter().any(|it| it[1..] == ["unknown"]);
    let lacks_verifier = imported.first().is_some_and(has_verifier) && !has_verifier(&facts[0]);
    let by_hand = &Vec::from_iter(
        by_hand.iter().filter(|it| !(lacks_verifier && it.file.has_rules())).cloned(),
    );
    let fitting = || {
        let (new, old) =
            (compile(&[facts]).ok()?, if imported.is_empty() { by_hand } else { imported });
        let is_known = new.support != Support::Opaque && !new.has_guess();
        let has_same_syntax = match imported.first() {
            Some(old) => {
                statements_of(old, "syntax") == statements_of(&facts[0], "syntax")
                    || new.has_guess()
            }
            None => !is_known,
        };
        (has_same_syntax && fields_fit(&new, &compile(&[old]).ok()?, !imported.is_empty()))
            .then_some(())?;
        let amended = (!imported.is_empty() && !new.has_guess())
            .then(|| compile(&[facts, by_hand, amendments]).ok());
        // The hand-written part may name an optional attribute that this release lacks.
        amended
            .flatten()
            .or_else(|| compile(&[imported, by_hand, amendments]).ok().filter(|_| !is_known))
    };
    match fitting() {
        Some(definition) => Ok(Definition { origin: Origin::Fitting, ..definition }),
        None => compile(&[&item.bodies]),
    }
}

/// A user may have described an item before mlirkit did. If the user's declarations do not go with
/// what has been written by hand since, they amend the imported facts alone.
fn amended(blank: &Definition, bodies: &[GrammarOffset], scope: &NameScope) -> Read<Definition> {
    let whole = compiler::compile(blank.clone(), bodies, scope);
    let is_by_hand = |it: &GrammarOffset| it.file.is_embedded() && !it.file.is_imported();
    let is_described =
        bodies.iter().any(|it| !it.file.is_embedded() && !statements_of(it, "syntax").is_empty());
    if !is_described || whole.as_ref().is_ok_and(|it| !has_unused_locals(it)) {
        return whole;
    }
    let rest = Vec::from_iter(bodies.iter().filter(|it| !is_by_hand(it)).cloned());
    compiler::compile(blank.clone(), &rest, scope).or(whole)
}

/// Whether a conversion waits for a local field that the syntax never fills.
fn has_unused_locals(definition: &Definition) -> bool {
    let is_unused = |term: &Term| {
        term.field()
            .map(|id| &definition.fields[id])
            .is_some_and(|it| it.is_local && it.is_written == [false; 2])
    };
    let mut conversions = definition.conversions.iter();
    conversions.any(|it| matches!(it, Conversion::Codec(_, terms) if terms.iter().any(is_unused)))
}

/// The tokens of each statement in a body that starts with `keyword`.
fn statements_of<'a>(body: &'a GrammarOffset, keyword: &str) -> Vec<Vec<&'a str>> {
    let mut cursor = Cursor::at(body);
    let tokens = std::iter::from_fn(|| (cursor.token != OpsToken::End).then(|| cursor.advance()));
    let tokens: Vec<_> = tokens.take_while(|&it| it != "}").collect();
    let statements = tokens[1..].split(|&it| it == ";");
    statements.filter(|it| it.first() == Some(&keyword)).map(<[_]>::to_vec).collect()
}

/// Whether both have the same fields, but for optional attributes that `new` lacks. Names and kinds
/// can be compared only if TableGen gave both.
fn fields_fit(new: &Definition, old: &Definition, is_imported: bool) -> bool {
    let in_order =
        [Role::Operand, Role::Result, Role::Region, Role::Successor].into_iter().all(|role| {
            let shape = |(_, it): (_, &Field)| (it.arity, is_imported.then(|| it.name.clone()));
            new.fields_of(role).map(shape).eq(old.fields_of(role).map(shape))
        });
    let is_in_old = |(_, field): (_, &Field)| {
        let old = old.attribute_named(&field.name).map(|it| &old.fields[it]);
        old.is_some_and(|old| !is_imported || is_alike(&field.kind, &old.kind))
    };
    let is_missed = |(_, it): (_, &Field)| {
        it.arity == Arity::One && it.default.is_none() && new.attribute_named(&it.name).is_none()
    };
    in_order
        && new.fields_of(Role::Attribute).all(is_in_old)
        && !old.fields_of(Role::Attribute).any(is_missed)
}

fn is_alike(new: &Kind, old: &Kind) -> bool {
    match (new.element(), old.element()) {
        _ if std::mem::discriminant(new) != std::mem::discriminant(old) => false,
        (Some(new), Some(old)) => is_alike(new, old),
        _ => true,
    }
}
