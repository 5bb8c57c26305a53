//! What stands at the top level of a file.

use super::ahead::adopt_run;
use super::attribute::attribute;
use super::operation::operation;
use super::prelude::*;
use super::recovery::statement;
use super::types::ty;

/// `#map = …  !t = …  func.func …  {-# … #-}`
pub fn chunk<'t>() -> impl Rule<'t> {
    let item = custom(|input| match input.next_kind() {
        End => input.fail(""),
        AttributeName | HashNumber | TypeName => statement(input, alias_definition),
        MetadataOpen => statement(input, metadata),
        _ if adopt_run(input) => Ok(()),
        _ => statement(input, operation),
    });
    item.repeated().node(NodeKind::Chunk).then_ignore(just(End))
}

/// `#name = 4 : i8`, `!name = tensor<4xf32>`, and MLIR 14's `!name = type i8`
fn alias_definition(input: &mut ParserInput) -> Result<NodeKind, Fault> {
    let name = seen().then(just(Equal));
    match input.next_kind() {
        TypeName => input.check(name.then(seen().if_keyword("type")).then(ty()))?,
        _ => input.check(name.then(attribute()))?,
    }
    Ok(NodeKind::AliasDefinition)
}

/// `{-# dialect_resources: { builtin: { blob: "0x04000000" } } #-}`
fn metadata(input: &mut ParserInput) -> Result<NodeKind, Fault> {
    let value = choice((token(String), token(Boolean)));
    let resource = word_or_string("a resource name").then(just(Colon)).then(value);
    let group = word_or_string("a group name").then(just(Colon)).then(resource.list().in_braces());
    let heading = token_if("`dialect_resources` or `external_resources`", |tokens, at| {
        matches!(tokens.text(at), "dialect_resources" | "external_resources")
    });
    let section = heading.then(just(Colon)).then(group.list().in_braces());
    input.check(section.list().delimited_by(just(MetadataOpen), just(MetadataClose)))?;
    Ok(NodeKind::Metadata)
}
