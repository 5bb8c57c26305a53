//! What is being typed, and where.

use crate::analysis::ChunkAnalysis;
use crate::diagnostic::Span;
use crate::dialect::{Definition, Lookup, Registry, Role};
use crate::lexer::{TokenKind, TokenKind::*, Tokens, string, trivia};
use crate::syntax::{Node, NodeKind, boundary};

pub struct Cursor<'a> {
    pub analysis: &'a ChunkAnalysis,
    pub tokens: Tokens<'a>,
    pub dialects: &'a Registry,
    /// The part of a word or a name before the cursor, with its sigil.
    pub typed: &'a str,
    /// Whether `typed` starts a string.
    pub is_quoted: bool,
    /// The token that `typed` starts, or else the next one.
    pub at: usize,
    /// The nodes around the cursor, outermost first.
    pub path: Vec<Node<'a>>,
    /// The innermost bracket that is open.
    pub opener: Option<usize>,
    /// The statement of the token before.
    statement: Option<Node<'a>>,
}

impl<'a> Cursor<'a> {
    /// `None` in a comment, or past the first word of a string.
    pub fn new(analysis: &'a ChunkAnalysis, offset: usize) -> Option<Self> {
        let (root, tokens) = (analysis.root(), analysis.root().tokens());
        let typed = typed_before(&tokens.file()[tokens.extent().start..offset]);
        let start = offset - typed.len();
        let at = tokens.at_or_after(start);
        let gap = tokens.file().get(tokens.end_before(at)..start.min(tokens.range(at).start))?;
        let is_in_comment = gap.rsplit(['\n', '\r']).next().is_some_and(|line| line.contains('/'));
        let is_in_text = |at| tokens.range(at).start < start && tokens.text(at).contains('"');
        let is_in_open_string =
            at > 0 && gap.is_empty() && tokens.kind(at - 1) == Invalid && is_in_text(at - 1);
        let is_quoted = tokens.text(at).starts_with('"') && tokens.range(at).start + 1 == start;
        if is_in_comment || (is_in_text(at) && !is_quoted) || is_in_open_string {
            return None;
        }
        let statement = at.checked_sub(1).and_then(|it| root.statement_at(tokens.range(it).start));
        let (path, opener) = (root.path_to(start), open_bracket(tokens, at));
        Some(Cursor {
            analysis,
            tokens,
            dialects: &analysis.dialects.0,
            typed,
            is_quoted,
            at,
            path,
            opener,
            statement,
        })
    }

    pub fn span(&self) -> Span {
        Span::of(self.typed, self.tokens.file())
    }

    pub fn previous_kind(&self) -> TokenKind {
        self.tokens.kind_before(self.at)
    }

    pub fn opener_kind(&self) -> Option<TokenKind> {
        self.opener.map(|at| self.tokens.kind(at))
    }

    /// The tokens of the current statement before the cursor.
    pub fn written(&self) -> std::ops::Range<usize> {
        self.statement.map_or(self.at, Node::first_token)..self.at
    }

    pub fn is_after_colon(&self) -> bool {
        let name = self.statement.map_or(self.at, Node::name_token);
        (name..self.at).any(|at| matches!(self.tokens.kind(at), Colon | Arrow))
    }

    fn starts_line(&self) -> bool {
        let gap = self.tokens.end_before(self.at)..self.span().start();
        self.at == 0 || self.tokens.file()[gap].bytes().any(trivia::is_line_break)
    }

    /// Whether the cursor is directly in a region or in the chunk. A region that holds no more than
    /// one word still parses as a dictionary.
    fn is_among_statements(&self) -> bool {
        let Some(opener) = self.opener else { return true };
        let is_region = |it: &Node| (it.kind(), it.first_token()) == (NodeKind::Region, opener);
        let has_blank = self.tokens.end_before(self.at) < self.span().start();
        let has_regions = |it: Node| {
            it.definition(self.dialects)
                .is_some_and(|it| it.fields_of(Role::Region).next().is_some())
        };
        self.path.iter().any(is_region)
            || (self.previous_kind() == LeftBrace
                && (self.starts_line() || (has_blank && self.statement.is_some_and(has_regions)))
                && !self.tokens.is_keyword(opener.saturating_sub(1), "attributes"))
    }

    pub fn starts_operation(&self) -> bool {
        let line = (0..self.at).rev().find(|&at| self.tokens.starts_line(at));
        self.is_among_statements()
            && match self.previous_kind() {
                Equal => {
                    line.and_then(|it| boundary::results_end(&self.tokens, it)) == Some(self.at - 1)
                }
                Comma | Arrow => false,
                LeftBrace => true,
                _ => self.starts_line(),
            }
    }

    /// Whether the line goes on after the word at the cursor, with more than a comment or a `}`.
    pub fn has_more_on_line(&self) -> bool {
        let next = self.at + usize::from(self.tokens.range(self.at).start < self.span().end());
        self.is_quoted
            || (!matches!(self.tokens.kind(next), RightBrace | End)
                && !self.tokens.starts_line(next))
    }

    pub fn starts_key(&self) -> bool {
        self.opener_kind() == Some(LeftBrace)
            && matches!(self.previous_kind(), LeftBrace | Comma)
            && !self.is_among_statements()
    }

    /// The dialect whose name may be left out here.
    pub fn default_dialect(&self) -> Option<&'a str> {
        let own = self.statement.filter(|_| !self.starts_operation()).map(Node::index);
        let is_outer = |it: &&Node| {
            it.kind().is_operation()
                && Some(it.index()) != own
                && self.opener.is_some_and(|opener| it.first_token() < opener)
        };
        match self.path.iter().rfind(is_outer) {
            Some(outer) => outer.definition(self.dialects)?.default_dialect.as_deref(),
            None => Some("builtin"),
        }
    }

    /// The definition of the operation that is being written, and whether that is in generic form.
    pub fn definition(&self) -> Option<(&'a Definition, bool)> {
        let statement = self.statement?;
        match self.dialects.operation(&statement.operation_name(), self.default_dialect()) {
            Lookup::Known(it) => Some((it, self.tokens.kind(statement.name_token()) == String)),
            _ => None,
        }
    }
}

fn typed_before(text: &str) -> &str {
    let is_in_word = |it: char| it.is_ascii() && string::continues_word(&(it as u8));
    let before_name = text.trim_end_matches(|it| is_in_word(it) || it == '-');
    let (before, word) = text.split_at(text.trim_end_matches(is_in_word).len());
    match before_name.strip_suffix(['%', '^', '@', '#', '!']) {
        // The `#` of `%pair#1` starts no name.
        Some(rest) if !(rest.ends_with(is_in_word) && before_name.ends_with('#')) => {
            &text[rest.len()..]
        }
        // The element type after `4x?x`.
        _ if before.ends_with(['?', '*', ']'])
            || word.starts_with(|it: char| it.is_ascii_digit()) =>
        {
            word.trim_start_matches(|it: char| it.is_ascii_digit() || it == 'x')
        }
        _ => word,
    }
}

/// A `<` counts only on the cursor's line, since it need not have a partner.
fn open_bracket(tokens: Tokens, before: usize) -> Option<usize> {
    let (mut depth, mut angles, mut is_same_line) = (0usize, 0usize, true);
    (0..before).rev().find(|&at| {
        let (kind, counts_angles) = (tokens.kind(at), is_same_line && depth == 0);
        is_same_line &= !tokens.starts_line(at);
        let open = match kind {
            Less | Greater if counts_angles => &mut angles,
            _ if kind.is_opener() || kind.is_closer() => &mut depth,
            _ => return false,
        };
        let is_closer = kind == Greater || kind.is_closer();
        let next = if is_closer { Some(*open + 1) } else { open.checked_sub(1) };
        *open = next.unwrap_or(0);
        next.is_none()
    })
}
