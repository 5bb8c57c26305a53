//! A file's text, addressed by bytes and by the protocol's positions.

use gen_lsp_types::{Position, Range, TextDocumentContentChangeEvent as Change, TextEdit};
use mlirkit::Span;
use ropey::Rope;

/// What the `character` of a position counts.
#[derive(Clone, Copy, Default)]
pub enum Encoding {
    Utf8,
    #[default]
    Utf16,
    Utf32,
}

/// A rope, since one notification may bring thousands of changes to a large text.
#[derive(Clone)]
pub struct Text {
    rope: Rope,
    encoding: Encoding,
}

impl Text {
    pub fn new(text: &str, encoding: Encoding) -> Text {
        Text { rope: text.into(), encoding }
    }

    pub fn contents(&self) -> String {
        String::from(&self.rope)
    }

    pub fn apply(&mut self, change: Change) {
        match change {
            Change::TextDocumentContentChangeWholeDocument(whole) => self.rope = whole.text.into(),
            Change::TextDocumentContentChangePartial(part) => {
                let characters = self.characters(part.range);
                self.rope.remove(characters.clone());
                self.rope.insert(characters.start, &part.text);
            }
        }
    }

    pub fn offset(&self, position: Position) -> usize {
        self.rope.char_to_byte(self.character(position))
    }

    pub fn bytes(&self, range: Range) -> std::ops::Range<usize> {
        let characters = self.characters(range);
        self.rope.char_to_byte(characters.start)..self.rope.char_to_byte(characters.end)
    }

    pub fn position(&self, offset: usize) -> Position {
        let character = self.rope.byte_to_char(offset.min(self.rope.len_bytes()));
        let line = self.rope.char_to_line(character);
        let column = self.units(character) - self.units(self.rope.line_to_char(line));
        Position { line: line as u32, character: column as u32 }
    }

    pub fn range(&self, span: Span) -> Range {
        Range { start: self.position(span.start()), end: self.position(span.end()) }
    }

    pub fn edit(&self, span: Span, new_text: impl Into<String>) -> TextEdit {
        TextEdit { range: self.range(span), new_text: new_text.into() }
    }

    fn characters(&self, range: Range) -> std::ops::Range<usize> {
        let [start, end] = [range.start, range.end].map(|it| self.character(it));
        start.min(end)..start.max(end)
    }

    /// The index of the character at a position. One past the end of a line, or of the text, means
    /// that end.
    fn character(&self, position: Position) -> usize {
        let Some(line) = self.rope.get_line(position.line as usize) else {
            return self.rope.len_chars();
        };
        let start = self.rope.line_to_char(position.line as usize);
        let ending =
            line.chars_at(line.len_chars()).reversed().take_while(|it| "\r\n".contains(*it));
        let end = start + line.len_chars() - ending.count();
        let units = self.units(end).min(self.units(start) + position.character as usize);
        match self.encoding {
            Encoding::Utf8 => self.rope.byte_to_char(units),
            Encoding::Utf16 => self.rope.utf16_cu_to_char(units),
            Encoding::Utf32 => units,
        }
    }

    /// How many units of the encoding lie before a character.
    fn units(&self, character: usize) -> usize {
        match self.encoding {
            Encoding::Utf8 => self.rope.char_to_byte(character),
            Encoding::Utf16 => self.rope.char_to_utf16_cu(character),
            Encoding::Utf32 => character,
        }
    }
}
