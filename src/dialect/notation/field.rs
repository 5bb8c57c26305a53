//! Declarations of fields, with their kinds and defaults.

use super::Read;
use super::compiler::Compiler;
use super::cursor::{Cursor, OpsToken};
use crate::diagnostic::{closest, quoted};
use crate::dialect::{
    Arity, Blocks, DefinitionId, Field, FieldId, Kind, LiteralId, Role, Sort, Term, TypeClass,
    TypeRule,
};
use crate::lexer::{TokenKind, string};

/// A parsed field declaration. Its references to other fields are resolved later, by `link`.
pub struct Declared<'a> {
    pub field: Field,
    pub cursor: Cursor<'a>,
    /// The fixed type of the field, as in `x: "index"`.
    pub ty: Option<LiteralId>,
    /// For `x**($sizes)`, a cursor at `$sizes`.
    pub sizes: Option<Cursor<'a>>,
}

impl<'a> Compiler<'a> {
    /// `lhs`, `indices*: "index"`, `cases**($sizes)`, `mode?: Mode = fast`
    pub fn declaration(&mut self, cursor: &mut Cursor<'a>, role: Role) -> Read<Declared<'a>> {
        let start = cursor.clone();
        let mut field = Field::new(cursor.name("the name of a field")?, role, Arity::One);
        let (mut ty, mut sizes) = (None, None);
        if cursor.eat("?") {
            field.arity = Arity::Optional;
        } else if role != Role::Attribute && cursor.eat("*") {
            field.arity = Arity::Many;
            if role == Role::Operand && cursor.eat("*") {
                field.arity = Arity::Nested;
                cursor.expect("(")?;
                sizes = Some(cursor.clone());
                cursor.skip_past(")")?;
            }
        }
        if role == Role::Attribute {
            cursor.expect(":")?;
            field.kind = self.kind(cursor)?;
            if matches!(field.kind, Kind::Unit) {
                field.arity = Arity::Optional;
            }
            if cursor.eat("=") {
                field.default = Some(self.constant(cursor, &field.kind)?);
            }
        } else if role == Role::Region && cursor.eat(":") {
            field.blocks = cursor.choose(&Blocks::NAMES, "`block` or `blocks`")?;
        } else if role.has_types() && cursor.eat(":") {
            match cursor.token {
                OpsToken::String => ty = Some(self.constant(cursor, &Kind::Type)?),
                OpsToken::Reference if cursor.text().starts_with('!') => {
                    field.class =
                        self.reference(cursor)?.map_or(TypeClass::Any, TypeClass::Defined);
                    ty = cursor.eat("=").then(|| self.constant(cursor, &Kind::Type)).transpose()?;
                }
                _ => {
                    field.class =
                        cursor.choose(&TypeClass::NAMES, "a quoted type or a class of types")?;
                    ty = cursor.eat("=").then(|| self.constant(cursor, &Kind::Type)).transpose()?;
                }
            }
        }
        Ok(Declared { field, cursor: start, ty, sizes })
    }

    pub fn link(
        &mut self,
        field: FieldId,
        ty: Option<LiteralId>,
        sizes: Option<Cursor>,
    ) -> Read<()> {
        self.definition.rules.extend(ty.map(|ty| TypeRule::Type(field, Term::Literal(ty))));
        if let Some(mut cursor) = sizes {
            let sizes = self.attribute_variable(&mut cursor)?;
            self.field(field).sizes = Some(sizes);
            self.field(sizes).is_written[0] = true;
        }
        Ok(())
    }

    /// `i64`, `string`, `array<Mode>`, `#demo.level`
    fn kind(&mut self, cursor: &mut Cursor) -> Read<Kind> {
        let text = cursor.text();
        if cursor.token == OpsToken::Reference {
            let defined = if text.starts_with('#') { Kind::Defined } else { Kind::DefinedType };
            return Ok(self
                .reference(cursor)?
                .map_or(Kind::Unknown, |id| defined(id, text[1..].into())));
        }
        if let Some(enumeration) = self.scope.find(|index| index.enums.get(text)) {
            cursor.advance();
            return Ok(Kind::Enum(enumeration.get()?));
        }
        if matches!(
            TokenKind::of(text),
            Some(TokenKind::IntegerType | TokenKind::FloatType | TokenKind::Index)
        ) {
            return Ok(Kind::Number(cursor.advance().into()));
        }
        let container = match text {
            "array" => Kind::Array,
            "list" => Kind::List,
            "dense" => Kind::Dense,
            _ => {
                let enums = self.scope.own.enums.keys().map(String::as_str);
                let suggest = |error: crate::diagnostic::Diagnostic| {
                    error.with_suggestion(closest(text, enums))
                };
                return cursor
                    .choose(&Kind::PLAIN, "a kind of attribute")
                    .map_err(|error| error.amend(suggest));
            }
        };
        cursor.advance();
        cursor.expect("<")?;
        let element = self.nested(&cursor.clone(), |compiler| compiler.kind(cursor))?;
        if text == "dense" && !matches!(element, Kind::Number(_) | Kind::Bool) {
            return Err(cursor.error_behind("a dense array holds numbers or `bool`"));
        }
        cursor.expect(">")?;
        Ok(container(Box::new(element)))
    }

    /// Resolves `#dialect.name` or `!dialect.name`. `None` if it belongs to another dialect that
    /// does not define it.
    pub fn reference(&mut self, cursor: &mut Cursor) -> Read<Option<DefinitionId>> {
        let (text, registry) = (cursor.advance(), self.scope.registry);
        let sort = if text.starts_with('#') { Sort::Attribute } else { Sort::Type };
        let (dialect, name) = text[1..]
            .split_once('.')
            .ok_or_else(|| cursor.error_behind("expected `dialect.name`"))?;
        let found = registry.id_of(sort, dialect, name);
        if found.is_none() && dialect == self.definition.split_name().0 {
            let error =
                cursor.error_behind(format!("`{dialect}` has no {} {}", sort.noun(), quoted(name)));
            let misspelt = Some(error.diagnostic().span().suffix(name.len()));
            let meant = registry.suggest(sort, dialect, name);
            return Err(error.amend(|error| error.with_suggestion_at(misspelt, meant)));
        }
        Ok(found)
    }

    /// Reads a constant of the given kind, and records it as MLIR text. A number is written without
    /// its type, and an enum value by the name of its case.
    pub fn constant(&mut self, cursor: &mut Cursor, kind: &Kind) -> Read<LiteralId> {
        if !matches!(cursor.token, OpsToken::String | OpsToken::Word | OpsToken::Number) {
            return Err(cursor.expected("a value"));
        }
        let text = string::spelled(cursor.advance());
        let text = match kind {
            Kind::Number(ty) => format!("{text} : {ty}"),
            Kind::Enum(cases) => match cases.value_of(&text) {
                Some(value) => format!("{value} : {}", cases.storage),
                None => {
                    return Err(
                        cursor.error_behind(format!("expected {cases}, found {}", quoted(&text)))
                    );
                }
            },
            _ => text.into_owned(),
        };
        Ok(self.literal(text, cursor))
    }
}
