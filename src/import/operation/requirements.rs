//! The `require` statements of an operation: the constraints of its fields, and its traits.

use super::{Stated, Translation, traits};
use crate::import::dialect::Shared;
use crate::import::predicate::{Logic, Translator};
use crate::import::record::Record;

/// The traits whose verifiers are part of MLIR itself.
const TRAITS: [(&str, &str); 14] = [
    ("SameOperandsAndResultType", "same_type(values)"),
    ("SameTypeOperands", "same(operands)"),
    ("SameOperandsAndResultShape", "same_shape(values)"),
    ("SameOperandsShape", "same_shape(operands)"),
    ("SameOperandsAndResultElementType", "same(element_or_self(values))"),
    ("SameOperandsElementType", "same(element_or_self(operands))"),
    ("SameOperandsAndResultRank", "same(rank(values))"),
    ("Elementwise", "elementwise(operands, results)"),
    ("ResultsBroadcastableShape", "broadcastable(operands, results)"),
    ("ResultsAreBoolLike", "element(results) is integer & width(1)"),
    ("ResultsAreFloatLike", "element(results) is float"),
    ("ResultsAreSignlessIntegerLike", "element(results) is signless | index"),
    ("OperandsAreFloatLike", "element(operands) is float"),
    ("OperandsAreSignlessIntegerLike", "element(operands) is signless | index"),
];

/// The kinds of attributes that leave something for a predicate to say.
const WIDE_KINDS: [&str; 5] = ["any", "type", "elements", "integer", "float"];

impl<'a> Translation<'a> {
    pub(super) fn add_requirements(&mut self, declared: &[Record<'a>], shared: &mut Shared) {
        let mut translator = Translator::new(self.op, shared);
        let mut groups: Vec<(Logic, Vec<&str>)> = Vec::new();
        for (variable, record, stated) in &self.constrained {
            let mut constraint = translator.constraint(*record);
            match stated {
                Stated::Kind(kind) => {
                    constraint = beyond_kind(constraint, kind, *record, &mut translator)
                }
                // The type that is built may be only one of those that are allowed.
                Stated::FixedType(ty) if constraint != Logic::word(ty.trim_end_matches("<>")) => {
                    self.traits.push("loose_types")
                }
                _ => {}
            }
            let constraint = constraint.decisive();
            match groups.iter_mut().find(|group| group.0 == constraint) {
                _ if constraint == Logic::TRUE => {}
                Some((_, variables)) => variables.push(variable),
                None => groups.push((constraint, vec![variable])),
            }
        }
        let mut conditions = Vec::from_iter(
            groups.iter().map(|(it, variables)| format!("{} is {it}", variables.join(", "))),
        );
        for &record in declared {
            let name = traits::name(record);
            conditions.extend(TRAITS.iter().filter(|it| it.0 == name).map(|it| it.1.into()));
            let matched = Vec::from_iter(record.texts("values").map(|it| format!("${it}")));
            let is_single = |it: &String| {
                !self.lists.contains(it)
                    && [&self.operands, &self.results].iter().any(|all| all.contains(it))
            };
            if record.is("AllTypesMatch")
                && (3..=16).contains(&matched.len())
                && matched.iter().all(is_single)
            {
                conditions.push(format!("same({})", matched.join(", ")));
            } else if let Some(predicate) = record
                .record("predicate")
                .filter(|_| record.is("PredTrait") || record.is("PredOpTrait"))
            {
                let parts = translator.condition_of(predicate).decisive().conjuncts();
                conditions.extend(parts.iter().map(Logic::to_string));
            }
        }
        // Up to MLIR 14, `verifier` held the C++ itself.
        if self.op.flag("hasVerifier")
            || self.op.flag("hasRegionVerifier")
            || !self.op.text("verifier").is_empty()
        {
            conditions.push(Logic::Unknown.to_string());
        }
        conditions.iter().for_each(|condition| self.rules.require(condition));
    }
}

/// The part of an attribute's constraint that its kind does not say.
fn beyond_kind<'a>(
    constraint: Logic,
    kind: &str,
    record: Record<'a>,
    translator: &mut Translator<'a, '_>,
) -> Logic {
    let innermost = kind.trim_end_matches('>').rsplit('<').next().unwrap_or(kind);
    let said = match WIDE_KINDS.contains(&innermost) {
        true => vec![
            Logic::word(kind.split('<').next().unwrap_or(kind)),
            Logic::word(innermost).within("each"),
        ],
        false => {
            translator.constraint(record.chain("baseAttr").last().unwrap_or(record)).conjuncts()
        }
    };
    Logic::all(constraint.conjuncts().into_iter().filter(|part| !said.contains(part)))
}
