use std::fmt;

use crate::diagnostic::{LineIndex, Position};

/// How many characters of a differing line are shown, and how many of those precede the difference.
const SHOWN: usize = 160;
const LEAD: usize = 60;

/// A round-trip property, which must hold for every input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Property {
    /// The tree's tokens and the blanks and comments between them are the text.
    Lossless,
    /// A node lies within its parent, and every span lies on character boundaries.
    NestedSpans,
    /// Formatting keeps every token and comment.
    KeepsTokens,
    /// Formatted text has the tree of the original.
    KeepsTree,
    /// Formatting formatted text changes nothing.
    Idempotent,
    /// IR that is printed, in generic or custom form, reads as equal IR.
    KeepsMeaning,
}

impl fmt::Display for Property {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Property::Lossless => "the tree loses text",
            Property::NestedSpans => "a span is out of place",
            Property::KeepsTokens => "formatting changes a token or a comment",
            Property::KeepsTree => "formatting changes the tree",
            Property::Idempotent => "formatting a second time changes the text",
            Property::KeepsMeaning => "printed IR reads as other IR",
        })
    }
}

/// A [`Property`] that does not hold, which is a bug in mlirkit. It displays the first difference.
#[derive(Clone)]
pub struct Violation {
    property: Property,
    position: Position,
    detail: String,
}

impl Violation {
    pub(super) fn at(property: Property, text: &str, offset: usize) -> Self {
        let position = LineIndex::new(text).position(offset);
        Violation { property, position, detail: format!("\n  | {}", line_around(text, offset)) }
    }

    /// Each side is a text and the offset at which it differs from the other.
    pub(super) fn between(property: Property, before: (&str, usize), after: (&str, usize)) -> Self {
        let detail = format!(
            "\n  - {}\n  + {}",
            line_around(before.0, before.1),
            line_around(after.0, after.1)
        );
        Violation { detail, ..Violation::at(property, before.0, before.1) }
    }

    pub(super) fn because(mut self, cause: &str) -> Self {
        self.detail.insert_str(0, &format!(" ({cause})"));
        self
    }

    /// The property that was violated.
    pub fn property(&self) -> Property {
        self.property
    }

    /// Names the property, and shows the first difference on further lines.
    pub fn message(&self) -> String {
        format!("{}{}", self.property, self.detail)
    }

    /// The position in the input. For [`Property::Idempotent`], it is in the output of the first
    /// run.
    pub fn position(&self) -> Position {
        self.position
    }
}

fn line_around(text: &str, offset: usize) -> String {
    let offset = text.floor_char_boundary(offset);
    let line_start = text[..offset].rfind('\n').map_or(0, |newline| newline + 1);
    let start = text.floor_char_boundary(offset.saturating_sub(LEAD)).max(line_start);
    let shown = text[start..].chars().take_while(|&character| character != '\n').take(SHOWN);
    shown
        .map(|character| {
            if character.is_control() {
                character.escape_debug().to_string()
            } else {
                character.into()
            }
        })
        .collect()
}

impl fmt::Display for Violation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}: error: {}", self.position, self.message())
    }
}

/// The message, since this is what `unwrap` prints.
impl fmt::Debug for Violation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl std::error::Error for Violation {}
