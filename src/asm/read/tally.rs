use std::collections::BTreeMap;

/// How many operations of each dialect have no grammar.
#[derive(Debug, Default)]
pub struct Tally(BTreeMap<String, usize>);

impl Tally {
    pub fn add(&mut self, dialect: &str, count: usize) {
        match self.0.get_mut(dialect) {
            Some(total) => *total += count,
            None => drop(self.0.insert(dialect.into(), count)),
        }
    }

    pub fn add_all(&mut self, other: &Tally) {
        other.counts().for_each(|(dialect, count)| self.add(dialect, count));
    }

    pub fn counts(&self) -> impl Iterator<Item = (&str, usize)> {
        self.0.iter().map(|(dialect, &count)| (&**dialect, count))
    }
}
