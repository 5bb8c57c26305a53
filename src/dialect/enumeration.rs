//! Enums and bit flags.

use std::fmt;

use crate::diagnostic::{one_of, quoted};

/// A message lists no more cases than this.
const MOST_LISTED: usize = 12;

#[derive(Debug)]
pub struct Enumeration {
    pub name: String,
    /// The integer type that stores a value, such as `i32`.
    pub storage: String,
    /// In the order of their declaration.
    pub cases: Vec<(String, u64)>,
    pub order: CaseOrder,
    /// The separator between cases, if the cases are bit flags.
    pub separator: Option<String>,
    /// Whether a case with several bits is printed instead of the cases for its single bits, rather
    /// than in addition to them.
    pub prefers_groups: bool,
    /// Whether a set of flags is written as one string when its type or attribute has other
    /// parameters too.
    pub is_quoted: bool,
}

/// The indices of an enum's cases, sorted for binary search.
#[derive(Debug)]
pub struct CaseOrder {
    by_name: Vec<usize>,
    by_value: Vec<usize>,
}

impl CaseOrder {
    pub fn of(cases: &[(String, u64)]) -> Self {
        let mut by_name = Vec::from_iter(0..cases.len());
        let mut by_value = by_name.clone();
        by_name.sort_unstable_by_key(|&index| &cases[index].0);
        by_value.sort_unstable_by_key(|&index| (cases[index].1, index));
        CaseOrder { by_name, by_value }
    }
}

impl Enumeration {
    pub fn case(&self, name: &str) -> Option<u64> {
        let sorted = &self.order.by_name;
        let found = sorted.binary_search_by_key(&name, |&index| &self.cases[index].0).ok()?;
        Some(self.cases[sorted[found]].1)
    }

    /// The first case that has this value.
    fn name_of(&self, value: u64) -> Option<&str> {
        let sorted = &self.order.by_value;
        let first = sorted.get(sorted.partition_point(|&index| self.cases[index].1 < value))?;
        Some(&self.cases[*first]).filter(|case| case.1 == value).map(|case| &*case.0)
    }

    /// The value of a case, or of several flags with their separators.
    pub fn value_of(&self, text: &str) -> Option<u64> {
        match self.separator.as_deref().map(str::trim) {
            Some(separator) => {
                text.split(separator).try_fold(0, |bits, flag| Some(bits | self.case(flag.trim())?))
            }
            None => self.case(text),
        }
    }

    pub fn has(&self, value: u64) -> bool {
        match self.separator {
            Some(_) => self.cases.iter().fold(value, |left, case| left & !case.1) == 0,
            None => self.name_of(value).is_some(),
        }
    }

    /// The name of the case, or the names of the flags with their separators. `None` if no cases
    /// make up the value.
    pub fn spelling(&self, value: u64) -> Option<String> {
        let Some(separator) = self.separator.as_ref().filter(|_| value != 0) else {
            return self.name_of(value).map(String::from);
        };
        let groups =
            self.cases.iter().rev().filter(|case| self.prefers_groups && case.1.count_ones() > 1);
        let (mut left, mut names) = (value, Vec::new());
        for (name, bits) in groups.chain(&self.cases).filter(|case| case.1 != 0) {
            if (if self.prefers_groups { left } else { value }) & bits == *bits {
                names.push(name.as_str());
                left &= !bits;
            }
        }
        (left == 0).then(|| names.join(separator))
    }
}

impl fmt::Display for Enumeration {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.cases.len() > MOST_LISTED {
            return write!(formatter, "a case of `{}`", self.name);
        }
        let names = self.cases.iter().filter(|case| !case.0.is_empty());
        formatter.write_str(&one_of(&names.map(|case| quoted(&case.0)).collect::<Vec<_>>()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn flags_are_spelt_with_their_groups() {
        let cases = [("none", 0), ("a", 1), ("b", 2), ("c", 4), ("ab", 3)]
            .map(|(name, bits)| (name.into(), bits));
        let flags = Enumeration {
            name: "Flags".into(),
            storage: "i32".into(),
            order: CaseOrder::of(&cases),
            cases: cases.into(),
            separator: Some(", ".into()),
            prefers_groups: true,
            is_quoted: false,
        };
        let spellings = [0, 5, 7, 8].map(|value| flags.spelling(value));
        assert_eq!(
            spellings,
            [Some("none".into()), Some("a, c".into()), Some("ab, c".into()), None]
        );
        assert_eq!(flags.value_of("c,ab"), Some(7));
    }
}
