use super::Reader;
use crate::diagnostic::Code;
use crate::ir::graph::Resource;
use crate::lexer::{TokenKind::*, string};
use crate::syntax::Node;

impl<'a> Reader<'a> {
    /// `{-# section: { group: { key: value } } #-}`
    pub(super) fn resources(&mut self, metadata: Node<'a>) {
        let (tokens, mut path) = (self.tokens, Vec::new());
        for at in metadata.range() {
            match (tokens.kind(at), tokens.kind(at + 1), &path[..]) {
                (RightBrace, ..) => drop(path.pop()),
                (_, Colon, _) => path.push(string::spelled(tokens.text(at)).into_owned()),
                (String | Boolean, _, [section, group, key]) => {
                    let mut value = tokens.text(at).to_owned();
                    if (&**section, &**group) == ("dialect_resources", "builtin") {
                        match blob(&value) {
                            Some(digits) => value = format!("\"0x{}\"", digits.to_ascii_uppercase()),
                            None => self.error(Code::InvalidAttribute, at, "a blob is \"0x\" and bytes in hex, the first four of which are its alignment"),
                        }
                    }
                    self.module.resources.push(Resource {
                        section: section.clone(),
                        group: group.clone(),
                        key: key.clone(),
                        value,
                    });
                    path.pop();
                }
                _ => {}
            }
        }
    }
}

fn blob(value: &str) -> Option<&str> {
    let digits = value.strip_prefix("\"0x")?.strip_suffix('"')?;
    (digits.len() >= 8
        && digits.len().is_multiple_of(2)
        && digits.bytes().all(|digit| digit.is_ascii_hexdigit()))
    .then_some(digits)
}
