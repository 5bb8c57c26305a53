//! Conditions and constraints on their way to the notation, kept simplified as they are built.

use std::fmt;

/// A constraint, or with [`Logic::Is`] and [`Logic::Relation`] as its leaves, a condition.
#[derive(Clone, Debug, PartialEq)]
pub enum Logic {
    Unknown,
    /// A constraint without parts, such as `i32` or `1..`.
    Word(String),
    /// `rank(…)`, `each(…)`, `.name(…)`
    Property(String, Box<Logic>),
    /// An expression, and a constraint on it.
    Is(String, Box<Logic>),
    /// Two expressions, with the sign between them.
    Relation(String, &'static str, String),
    /// Any other condition without parts.
    Test(String),
    Not(Box<Logic>),
    All(Vec<Logic>),
    Any(Vec<Logic>),
}

use Logic::*;

impl Logic {
    pub const TRUE: Logic = All(Vec::new());

    /// One word, perhaps after `not`.
    pub fn word(text: &str) -> Logic {
        match text.strip_prefix("not ") {
            Some(word) => Word(word.into()).negated(),
            None if text == "any" => Logic::TRUE,
            None if text == "unknown" => Unknown,
            None => Word(text.into()),
        }
    }

    pub fn negated(self) -> Logic {
        match self {
            Unknown => Unknown,
            Not(inner) => *inner,
            Is(subject, inner) => Is(subject, Box::new(inner.negated())),
            _ => Not(Box::new(self)),
        }
    }

    pub fn within(self, property: &str) -> Logic {
        self.wrapped(|inner| Property(property.into(), inner))
    }

    pub fn about(self, subject: &str) -> Logic {
        self.wrapped(|inner| Is(subject.into(), inner))
    }

    fn wrapped(self, wrap: impl FnOnce(Box<Logic>) -> Logic) -> Logic {
        if self == Unknown || self == Logic::TRUE { self } else { wrap(Box::new(self)) }
    }

    /// The parts that must all hold.
    pub fn conjuncts(self) -> Vec<Logic> {
        if let All(parts) = self { parts } else { vec![self] }
    }

    pub fn all(parts: impl IntoIterator<Item = Logic>) -> Logic {
        join(parts.into_iter().flat_map(Logic::conjuncts), true)
    }

    pub fn any(parts: impl IntoIterator<Item = Logic>) -> Logic {
        let flat =
            parts.into_iter().flat_map(|it| if let Any(parts) = it { parts } else { vec![it] });
        // `a & b | a & c` becomes `a & (b | c)`.
        let mut groups: Vec<(Logic, Vec<Logic>)> = Vec::new();
        for mut rest in flat.map(Logic::conjuncts) {
            if rest.is_empty() {
                return Logic::TRUE;
            }
            let head = rest.remove(0);
            match groups.iter_mut().find(|group| group.0 == head) {
                Some((_, rests)) => rests.push(Logic::all(rest)),
                None => groups.push((head, vec![Logic::all(rest)])),
            }
        }
        join(groups.into_iter().map(|(head, rests)| Logic::all([head, Logic::any(rests)])), false)
    }

    /// This condition as a constraint on `subject`. What it says of anything else is unknown.
    pub fn into_constraint(self, subject: &str) -> Logic {
        let each = |parts: Vec<Logic>| parts.into_iter().map(|it| it.into_constraint(subject));
        match self {
            Is(own, constraint) if own == subject => *constraint,
            Not(inner) => inner.into_constraint(subject).negated(),
            All(parts) => Logic::all(each(parts)),
            Any(parts) => Logic::any(each(parts)),
            _ => Unknown,
        }
    }

    /// Whether some value gives it this truth, whatever the unknown parts are.
    pub fn can_be(&self, truth: bool) -> bool {
        match self {
            Unknown => false,
            Word(_) | Relation(..) | Test(_) => true,
            Property(_, inner) | Is(_, inner) => inner.can_be(truth),
            Not(inner) => inner.can_be(!truth),
            All(parts) | Any(parts) if matches!(self, All(_)) == truth => {
                parts.iter().all(|part| part.can_be(truth))
            }
            All(parts) | Any(parts) => parts.iter().any(|part| part.can_be(truth)),
        }
    }

    /// Without the parts that cannot make it false. Not for use under `not`.
    pub fn decisive(self) -> Logic {
        match self {
            _ if !self.can_be(false) => Logic::TRUE,
            Property(name, inner) => inner.decisive().within(&name),
            Is(subject, inner) => inner.decisive().about(&subject),
            All(parts) => Logic::all(parts.into_iter().map(Logic::decisive)),
            Any(parts) => Logic::any(parts.into_iter().map(Logic::decisive)),
            _ => self,
        }
    }

    fn is_condition(&self) -> bool {
        match self {
            Not(inner) => inner.is_condition(),
            All(parts) | Any(parts) => parts.iter().any(Logic::is_condition),
            _ => matches!(self, Is(..) | Relation(..) | Test(_)),
        }
    }
}

/// Joins parts by "and" or by "or". Parts about one thing become one, and repeats are dropped.
fn join(parts: impl Iterator<Item = Logic>, is_all: bool) -> Logic {
    let combine = |both: [Logic; 2]| if is_all { Logic::all(both) } else { Logic::any(both) };
    let mut kept: Vec<Logic> = Vec::new();
    for part in parts {
        let merged = kept.iter().enumerate().find_map(|(index, earlier)| {
            let merged = match (earlier, &part) {
                _ if *earlier == part => part.clone(),
                (Relation(a, "==", b), Relation(c, "==", d)) if (a, b) == (d, c) => earlier.clone(),
                (Is(a, first), Is(b, second)) if a == b => {
                    combine([*first.clone(), *second.clone()]).about(a)
                }
                (Property(a, first), Property(b, second)) if a == b && (is_all || a != "each") => {
                    combine([*first.clone(), *second.clone()]).within(a)
                }
                _ => return None,
            };
            Some((index, merged))
        });
        match merged {
            Some((index, merged)) => kept[index] = merged,
            None => kept.push(part),
        }
    }
    match kept.len() {
        1 => kept.remove(0),
        _ if is_all => All(kept),
        _ => Any(kept),
    }
}

impl fmt::Display for Logic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let enclosed = |part: &Logic| match (self, part) {
            (Any(_), All(_)) | (_, Unknown | Word(_) | Property(..) | Test(_) | Not(_)) => {
                part.to_string()
            }
            (All(_) | Any(_), Is(..) | Relation(..)) => part.to_string(),
            _ => format!("({part})"),
        };
        let joined = |parts: &[Logic], signs: [&str; 2]| {
            Vec::from_iter(parts.iter().map(enclosed)).join(signs[usize::from(self.is_condition())])
        };
        formatter.write_str(&match self {
            Unknown => "unknown".into(),
            Word(text) | Test(text) => text.clone(),
            Property(name, inner) => format!("{name}({inner})"),
            Is(subject, inner) => format!("{subject} is {inner}"),
            Relation(left, sign, right) => format!("{left} {sign} {right}"),
            Not(inner) => format!("not {}", enclosed(inner)),
            All(parts) if parts.is_empty() => "any".into(),
            Any(parts) if parts.is_empty() => "not any".into(),
            All(parts) => joined(parts, [" & ", " and "]),
            Any(parts) => joined(parts, [" | ", " or "]),
        })
    }
}
