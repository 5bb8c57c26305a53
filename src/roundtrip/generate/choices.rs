//! The generator's state. Once the input bytes run out, every choice takes its first option, so
//! that must be the simplest.

use arbitrary::Unstructured;

/// The limit on nesting, counted over types, attributes and regions together.
const DEEPEST: usize = 5;

pub struct Choices<'u, 'bytes> {
    bytes: &'u mut Unstructured<'bytes>,
    operations_left: usize,
    depth: usize,
    names: usize,
    pub type_aliases: Vec<String>,
    pub attribute_aliases: Vec<String>,
    /// Location aliases that are used, and must be defined at the end.
    pub location_aliases: Vec<String>,
    /// Resources that are used, and must be defined at the end. Each holds one `i32`.
    pub resources: Vec<String>,
}

impl<'u, 'bytes> Choices<'u, 'bytes> {
    pub fn new(bytes: &'u mut Unstructured<'bytes>, operations: usize) -> Self {
        Choices {
            bytes,
            operations_left: operations,
            depth: 0,
            names: 0,
            type_aliases: Vec::new(),
            attribute_aliases: Vec::new(),
            location_aliases: Vec::new(),
            resources: Vec::new(),
        }
    }

    /// A number below `count`.
    pub fn below(&mut self, count: usize) -> usize {
        // `u32`, since the bytes that a `usize` takes could differ between machines.
        self.bytes.int_in_range(0..=count.saturating_sub(1) as u32).unwrap_or(0) as usize
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == count - 1
    }

    pub fn pick(&mut self, options: &[impl AsRef<str>]) -> String {
        options[self.below(options.len())].as_ref().to_owned()
    }

    /// The text from `make` with a probability of one in `count`, and otherwise an empty string.
    pub fn sometimes(&mut self, count: usize, make: impl FnOnce(&mut Self) -> String) -> String {
        if self.one_in(count) { make(self) } else { String::new() }
    }

    pub fn up_to<T>(&mut self, most: usize, mut make: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..self.below(most + 1)).map(|_| make(self)).collect()
    }

    /// Up to `most` items, joined by commas.
    pub fn list(&mut self, most: usize, make: impl FnMut(&mut Self) -> String) -> String {
        self.up_to(most, make).join(", ")
    }

    /// Picks one of `count` forms. At the limit on nesting, it picks only among the first `simple`
    /// ones, which must not recurse.
    pub fn form(&mut self, simple: usize, count: usize) -> usize {
        self.below(if self.depth < DEEPEST { count } else { simple })
    }

    pub fn nested<T>(&mut self, make: impl FnOnce(&mut Self) -> T) -> T {
        self.depth += 1;
        let made = make(self);
        self.depth -= 1;
        made
    }

    /// Takes one op from the budget. Returns false if the budget or the input bytes have run out.
    pub fn take_operation(&mut self) -> bool {
        let has_room = self.operations_left > 0 && !self.bytes.is_empty();
        self.operations_left -= usize::from(has_room);
        has_room
    }

    /// A number that is unique in the module, for use in a name.
    pub fn fresh(&mut self) -> usize {
        self.names += 1;
        self.names
    }

    /// A unique name for a value or a block, with the sigil `%` or `^`.
    pub fn fresh_name(&mut self, sigil: char) -> String {
        format!("{sigil}{}{}", self.pick(&["", "v", "arg", "_", "a.b", "x-", "$"]), self.fresh())
    }

    pub fn string(&mut self) -> String {
        let parts =
            ["a", "two words", r#"\""#, r"\\", r"\n", r"\FF", "größe", "// no comment", "<(", "}"];
        format!("\"{}\"", self.up_to(3, |choices| choices.pick(&parts)).concat())
    }

    /// The `<…>` body of an opaque type or attribute, or an empty string.
    pub fn dialect_body(&mut self) -> String {
        self.pick(&["", "<>", "<4 x i8>", "<a->b, [1,2]>", r#"<"]>" {k=(v)}>"#, "<!demo.inner<?>>"])
    }
}
