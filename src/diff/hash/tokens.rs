//! Hashes opaque text by its tokens, with each alias in place of its name.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{mix, of_bytes};
use crate::lexer::{TokenKind::*, TokenList, Tokens, string};
use crate::stack;
use crate::syntax::{Node, NodeKind};

const PRIME: u64 = (1 << 61) - 1;
const BASE: u64 = 0x0A40_9382_2299_F31D;

/// A polynomial hash of a run of tokens. Two can be joined, so an alias is hashed once however
/// often and however deeply it is used.
#[derive(Clone, Copy)]
pub struct TokenHash {
    pub value: u64,
    /// [`BASE`] to the power of the number of tokens.
    scale: u64,
}

impl TokenHash {
    pub const EMPTY: TokenHash = TokenHash { value: 0, scale: 1 };

    #[inline]
    pub fn push(&mut self, token: impl AsRef<[u8]>) {
        self.append(TokenHash { value: of_bytes(token.as_ref()) >> 4, scale: BASE });
    }

    #[inline]
    pub fn append(&mut self, later: TokenHash) {
        let reduce = |wide: u128| {
            let folded = (wide as u64 & PRIME) + (wide >> 61) as u64;
            folded.min(folded.wrapping_sub(PRIME))
        };
        let times_scale = |factor: u64| u128::from(factor) * u128::from(later.scale);
        self.value = reduce(times_scale(self.value) + u128::from(later.value));
        self.scale = reduce(times_scale(self.scale));
    }
}

pub struct TokenHasher<'a> {
    tokens: Tokens<'a>,
    pub with_locations: bool,
    /// The tokens of each alias's value.
    aliases: FxHashMap<&'a str, Range<usize>>,
    /// The hashes of aliases by their names, and of dialects' bodies by their text.
    known: FxHashMap<Box<str>, TokenHash>,
    /// Each `distinct[N]` is known by the symbol that first uses it, and by its order there.
    identities: FxHashMap<u64, u64>,
    taken_identities: FxHashSet<u64>,
    /// The last such identity, and those of the symbols around the current one.
    last_identity: u64,
    outer_identities: Vec<u64>,
}

impl<'a> TokenHasher<'a> {
    pub fn new(root: Node<'a>, with_locations: bool) -> Self {
        let aliases = root.children_of_kind(NodeKind::AliasDefinition);
        let aliases = aliases.map(|it| (it.first_text(), it.first_token() + 2..it.range().end));
        let (known, identities, taken_identities, last_identity, outer_identities) =
            Default::default();
        let (tokens, aliases) = (root.tokens(), aliases.collect());
        TokenHasher {
            tokens,
            with_locations,
            aliases,
            known,
            identities,
            taken_identities,
            last_identity,
            outer_identities,
        }
    }

    pub fn enter_symbol(&mut self, name: u64) {
        self.outer_identities.push(std::mem::replace(&mut self.last_identity, name));
    }

    pub fn leave_symbol(&mut self) {
        self.last_identity = self.outer_identities.pop().unwrap_or_default();
    }

    pub fn identity(&mut self, number: u64) -> u64 {
        *self.identities.entry(number).or_insert_with(|| {
            // Symbols of one name in two tables would give the same identities.
            while !self.taken_identities.insert(self.last_identity) {
                self.last_identity = mix(self.last_identity, 1);
            }
            self.last_identity
        })
    }

    /// Tokens of the chunk. The names of values and blocks make no difference.
    pub fn code(&mut self, range: Range<usize>) -> TokenHash {
        self.run(self.tokens, range, false)
    }

    /// The body of a dialect's type or attribute.
    pub fn body(&mut self, text: &str) -> TokenHash {
        if let Some(&known) = self.known.get(text) {
            return known;
        }
        let list = TokenList::new(text, 0..text.len(), &|_, _| true);
        let tokens = list.view(text);
        let mut hash = self.run(tokens, 0..tokens.last(), true);
        // A `//` that reaches the end of the body is no comment.
        let last_line = tokens.gap(tokens.last()).rsplit(['\n', '\r']).next().unwrap_or_default();
        last_line.split_whitespace().for_each(|word| hash.push(word));
        self.known.insert(text.into(), hash);
        hash
    }

    fn alias(&mut self, name: &str) -> Option<TokenHash> {
        let value = self.aliases.get(name)?.clone();
        if let Some(&known) = self.known.get(name) {
            return Some(known);
        }
        // A placeholder, which ends the recursion if the alias uses itself.
        self.known.insert(name.into(), TokenHash::EMPTY);
        let hash = stack::with_room(|| self.code(value));
        self.known.insert(name.into(), hash);
        Some(hash)
    }

    fn run(&mut self, tokens: Tokens, range: Range<usize>, is_body: bool) -> TokenHash {
        let (mut hash, mut at) = (TokenHash::EMPTY, range.start);
        while at < range.end {
            let text = tokens.text(at);
            match tokens.kind(at) {
                Loc if !self.with_locations
                    && let Some(end) = location_end(tokens, at) =>
                {
                    at = end - 1
                }
                ValueName | BlockName if !is_body => hash.push(&text[..1]),
                HashNumber if !is_body && tokens.is_result_number(at) => {}
                AttributeName | TypeName | HashNumber
                    if tokens.kind(at + 1) != DialectBody
                        && !tokens.is_touching_angle(at + 1)
                        && let Some(value) = self.alias(text) =>
                {
                    hash.append(value)
                }
                DialectBody => hash.append(self.body(text)),
                Dimensions => hash.push(text.replace(char::is_whitespace, "")),
                // Where a run of numbers ends depends on the line breaks.
                Numbers => text.split_inclusive([',', '-']).for_each(|piece| {
                    let (number, mark) = piece.split_at(piece.trim_end_matches([',', '-']).len());
                    let words = [number.trim_start(), mark].into_iter();
                    words.filter(|it| !it.is_empty()).for_each(|it| hash.push(it));
                }),
                SymbolName => {
                    hash.push("@");
                    hash.push(string::spelled_bytes(&text[1..]));
                }
                Integer
                    if tokens.kind(at.wrapping_sub(2)) == Distinct
                        && let Some(number) = string::unsigned(text) =>
                {
                    hash.push(self.identity(number).to_le_bytes())
                }
                _ => hash.push(text),
            }
            at += 1;
        }
        hash
    }
}

/// The token after the `loc(…)` that starts at `at`, if one does.
pub fn location_end(tokens: Tokens, at: usize) -> Option<usize> {
    let starts_location = matches!(tokens.kind(at + 2), String | AttributeName | HashNumber)
        || ["unknown", "callsite", "fused"].iter().any(|word| tokens.is_keyword(at + 2, word));
    let is_location = (tokens.kind(at), tokens.kind(at + 1)) == (Loc, LeftParen) && starts_location;
    let closer = is_location.then(|| tokens.closer_of(at + 1))?;
    (tokens.kind(closer) == RightParen).then_some(closer + 1)
}
