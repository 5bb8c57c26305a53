//! The resources in `{-# … #-}`.

use super::Reader;
use crate::diagnostic::{Code, quoted};
use crate::ir::resource::Resource;
use crate::lexer::{TokenKind::*, string};
use crate::syntax::Node;

impl<'a> Reader<'a> {
    /// `{-# section: { group: { key: value } } #-}`
    pub(super) fn resources(&mut self, metadata: Node<'a>) {
        let (tokens, mut path) = (self.tokens, Vec::<std::string::String>::new());
        for at in metadata.range() {
            match (tokens.kind(at), tokens.kind(at + 1), &path[..]) {
                (RightBrace, ..) => drop(path.pop()),
                (_, Colon, outer) => {
                    let name = string::spelled(tokens.text(at)).into_owned();
                    if let [section] = outer {
                        self.check_group(at, section, &name);
                    }
                    path.push(name);
                }
                (String | Boolean, _, [section, group, key]) => {
                    let (section, group, key) = (section.clone(), group.clone(), key.clone());
                    let (value, span) = (tokens.text(at).into(), tokens.span_of(at - 2..at + 1));
                    let mut resource = Resource { section, group, key, value, span };
                    // External resources may also be plain strings. A dialect decides for its own.
                    let is_external_blob = resource.section == "external_resources"
                        && resource.value.starts_with("\"0x");
                    if resource.is_builtin() || is_external_blob {
                        match blob_digits(&resource.value) {
                            Ok(digits) => {
                                resource.value = format!("\"0x{}\"", digits.to_ascii_uppercase())
                            }
                            Err(problem) => self.error(Code::InvalidAttribute, at, problem),
                        }
                    }
                    self.module.resources.push(resource);
                    path.pop();
                }
                _ => {}
            }
        }
    }

    fn check_group(&mut self, at: usize, section: &str, group: &str) {
        if self.tokens.kind(at) == String {
            self.error(Code::UnexpectedToken, at, "the name of a group of resources has no quotes");
        } else if section == "dialect_resources"
            && group != "builtin"
            && self.context.dialects.is_built_in(group)
            && !self.context.dialects.is_lenient(group)
        {
            self.error(
                Code::InvalidAttribute,
                at,
                format!("the dialect {} has no resources", quoted(group)),
            );
        }
    }
}

fn blob_digits(value: &str) -> Result<&str, std::string::String> {
    let digits =
        value.strip_prefix("\"0x").and_then(|rest| rest.strip_suffix('"')).filter(|digits| {
            digits.len() >= 8
                && digits.len().is_multiple_of(2)
                && digits.bytes().all(|digit| digit.is_ascii_hexdigit())
        });
    let digits = digits
        .ok_or("a blob is \"0x\" and bytes in hex, the first four of which are its alignment")?;
    let alignment = u32::from_str_radix(&digits[..8], 16).unwrap_or(0).swap_bytes();
    if alignment.is_power_of_two() || (alignment == 0 && digits.len() == 8) {
        return Ok(digits);
    }
    Err(format!(
        "the first four bytes give this blob the alignment {alignment}, which is no power of two"
    ))
}
