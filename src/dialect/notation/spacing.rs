//! Where the printer puts spaces. As in ODS, that depends only on the elements that come before in
//! the grammar, whether or not they are printed.

#[derive(Clone, Copy)]
pub struct Spacing {
    wants_space: bool,
    follows_punctuation: bool,
}

impl Spacing {
    pub const START: Spacing = Spacing { wants_space: true, follows_punctuation: false };
    pub const TIGHT: Spacing = Spacing { wants_space: false, follows_punctuation: true };

    /// Whether a space goes before this keyword or punctuation.
    pub fn literal(&mut self, text: &str) -> bool {
        let tight = if self.follows_punctuation { ">)}]," } else { "<>(){}[]," };
        let has_space = self.wants_space && !(text.len() == 1 && tight.contains(text));
        self.wants_space = !matches!(text, "<" | "(" | "{" | "[");
        self.follows_punctuation =
            !text.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_');
        has_space
    }

    /// Whether a space goes before a value, a type or the like.
    pub fn item(&mut self) -> bool {
        let has_space = self.wants_space || !self.follows_punctuation;
        *self = Spacing::START;
        has_space
    }

    /// An attribute dictionary prints its own leading space.
    pub fn dictionary(&mut self) {
        self.follows_punctuation = false;
    }
}
