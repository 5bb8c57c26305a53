//! The statements in the body of an item or a fragment.

use super::Read;
use super::compiler::Compiler;
use super::cursor::{Cursor, OpsToken};
use super::field::Declared;
use super::term_kind::{TermKind, codec_parameters, first_misfit};
use crate::diagnostic::quoted;
use crate::dialect::{
    Arity, Codec, Conversion, Field, Kind, Role, Slot, SlotPart, Sort, Term, Trait, TypeRule,
};

#[derive(Clone, Copy)]
enum Statement {
    Fields(Role),
    Discardable,
    Native,
    Local,
    Traits,
    Syntax,
    /// A statement that may refer to fields, and is therefore read after all declarations.
    Later(Later),
}

#[derive(Clone, Copy)]
enum Later {
    Arguments,
    Same,
    Type,
    Count,
    Name,
    Convert,
    Parent,
    EndsWith,
    Yields,
    Refers,
    DefaultDialect,
    Alias,
    Require,
}

const STATEMENTS: [(&str, Statement); 24] = [
    ("operands", Statement::Fields(Role::Operand)),
    ("results", Statement::Fields(Role::Result)),
    ("attributes", Statement::Fields(Role::Attribute)),
    ("parameters", Statement::Fields(Role::Attribute)),
    ("regions", Statement::Fields(Role::Region)),
    ("successors", Statement::Fields(Role::Successor)),
    ("discardable", Statement::Discardable),
    ("native", Statement::Native),
    ("local", Statement::Local),
    ("traits", Statement::Traits),
    ("syntax", Statement::Syntax),
    ("arguments", Statement::Later(Later::Arguments)),
    ("same", Statement::Later(Later::Same)),
    ("type", Statement::Later(Later::Type)),
    ("count", Statement::Later(Later::Count)),
    ("name", Statement::Later(Later::Name)),
    ("convert", Statement::Later(Later::Convert)),
    ("parent", Statement::Later(Later::Parent)),
    ("ends_with", Statement::Later(Later::EndsWith)),
    ("yields", Statement::Later(Later::Yields)),
    ("refers", Statement::Later(Later::Refers)),
    ("default_dialect", Statement::Later(Later::DefaultDialect)),
    ("alias", Statement::Later(Later::Alias)),
    ("require", Statement::Later(Later::Require)),
];

const LOCAL_ROLES: [(&str, Role); 3] =
    [("operands", Role::Operand), ("types", Role::Result), ("attributes", Role::Attribute)];

impl<'a> Compiler<'a> {
    /// Reads the `{ … }` at each cursor. Returns a cursor at the last `syntax` statement, which is
    /// left for the caller to read.
    pub fn bodies(&mut self, bodies: Vec<Cursor<'a>>) -> Read<Option<Cursor<'a>>> {
        let (mut declared, mut later, mut syntax) = (Vec::new(), Vec::new(), None);
        for mut cursor in bodies {
            let (cursor, earlier) = (&mut cursor, declared.len());
            cursor.expect("{")?;
            while !cursor.eat("}") {
                let statement = cursor.choose(&STATEMENTS, "a statement")?;
                match statement {
                    Statement::Syntax => syntax = Some(cursor.clone()),
                    Statement::Later(statement) => later.push((statement, cursor.clone())),
                    Statement::Traits => self.traits(cursor)?,
                    _ => declared.extend(self.declarations(statement, cursor)?),
                }
                match statement {
                    Statement::Syntax | Statement::Later(_) => cursor.skip_past(";")?,
                    _ => cursor.expect(";")?,
                }
            }
            let own = declared.split_off(earlier);
            self.replaced_fields.extend(amend(&mut declared, own)?);
        }
        self.declare(declared)?;
        later.sort_by_key(|(statement, _)| !matches!(statement, Later::Arguments));
        for (statement, mut cursor) in later {
            self.later(statement, &mut cursor)?;
            cursor.expect(";")?;
        }
        Ok(syntax)
    }

    fn declarations(
        &mut self,
        statement: Statement,
        cursor: &mut Cursor<'a>,
    ) -> Read<Vec<Declared<'a>>> {
        let role = match statement {
            Statement::Fields(role) => role,
            Statement::Local => cursor.choose(&LOCAL_ROLES, "a sort of local")?,
            _ => Role::Attribute,
        };
        if self.definition.sort != Sort::Operation && role != Role::Attribute {
            return Err(cursor.error_behind("a type or an attribute has only parameters"));
        }
        let mut declared = cursor.list(|cursor| self.declaration(cursor, role))?;
        for Declared { field, .. } in &mut declared {
            field.is_local = matches!(statement, Statement::Local);
            field.is_discardable = matches!(statement, Statement::Discardable);
            field.is_native = matches!(statement, Statement::Native);
        }
        Ok(declared)
    }

    fn declare(&mut self, declared: Vec<Declared<'a>>) -> Read<()> {
        let mut links = Vec::new();
        for Declared { field, cursor, ty, sizes } in declared {
            let (name, is_local) = (cursor.text(), field.is_local);
            let field = self.add_field(field, cursor);
            if is_local {
                self.variables.push((name, Slot::value(field)));
            }
            links.push((field, ty, sizes));
        }
        links.into_iter().try_for_each(|(field, ty, sizes)| self.link(field, ty, sizes))
    }

    /// `traits isolated, not single_block;`
    fn traits(&mut self, cursor: &mut Cursor<'a>) -> Read<()> {
        for (is_off, changed) in
            cursor.list(|it| Ok((it.eat("not"), it.choose(Trait::NAMES, "a trait")?)))?
        {
            self.definition.traits.set(changed, !is_off);
            let name = match changed {
                Trait::OperandSegments => "operandSegmentSizes",
                Trait::ResultSegments => "resultSegmentSizes",
                _ => continue,
            };
            if self.definition.attribute_named(name).is_none() && !is_off {
                let kind = Kind::Dense(Box::new(Kind::Number("i32".into())));
                self.add_field(
                    Field { kind, ..Field::new(name, Role::Attribute, Arity::One) },
                    cursor.clone(),
                );
            }
        }
        Ok(())
    }

    fn later(&mut self, statement: Later, cursor: &mut Cursor<'a>) -> Read<()> {
        let operations =
            |cursor: &mut Cursor| cursor.list(|cursor| cursor.name("the name of an operation"));
        match statement {
            Later::Arguments => {
                let region = self.variable_that(cursor, "a region", |role| role == Role::Region)?;
                let declared =
                    cursor.list(|cursor| self.declaration(cursor, Role::Argument(region)))?;
                self.declare(declared)?;
            }
            Later::Same => {
                let fields = cursor.list(|cursor| Ok(self.variable(cursor)?.field))?;
                self.definition.rules.push(TypeRule::Same(fields));
            }
            Later::Type => {
                let fields =
                    cursor.list(|cursor| self.variable_that(cursor, "a value", Role::has_types))?;
                cursor.expect("=")?;
                let effect = "the operation is opaque unless its syntax spells the type";
                let term = self.term_of_kind(cursor, TermKind::Type, effect)?;
                for field in fields {
                    self.definition.rules.retain(
                        |rule| !matches!(rule, TypeRule::Type(earlier, _) if *earlier == field),
                    );
                    self.definition.rules.push(TypeRule::Type(field, term.clone()));
                }
            }
            Later::Count | Later::Name => {
                let (fits, wanted): (fn(Role) -> bool, _) = match statement {
                    Later::Count => {
                        (|role| role.has_types() || role == Role::Region, TermKind::Count)
                    }
                    _ => (Role::has_types, TermKind::ValueName),
                };
                let fields = cursor.list(|cursor| self.variable_that(cursor, "a value", fits))?;
                cursor.expect("=")?;
                let term = self.term_of_kind(cursor, wanted, "the statement has no effect")?;
                for field in fields {
                    match statement {
                        Later::Count => self.field(field).count = Some(term.clone()),
                        _ => self.field(field).value_name = Some(term.clone()),
                    }
                }
            }
            Later::Convert => {
                let start = cursor.clone();
                let (codec, arity) = cursor.choose(Codec::NAMES, "a conversion")?;
                let arguments = self.arguments(
                    cursor,
                    arity,
                    matches!(codec, Codec::Fill | Codec::MemoizedMaps | Codec::ImpliedBody),
                )?;
                if let Some((index, wanted)) =
                    first_misfit(codec_parameters(codec), &arguments, &self.definition)
                {
                    let (name, wanted, number) = (start.text(), wanted.description(), index + 1);
                    self.warn(&start, format!("argument {number} of `{name}` is not {wanted}, so the operation is opaque"));
                }
                // These arguments are written too, under the names of the others.
                if let (Codec::SharedArguments, [_, Term::Field(second)]) = (codec, &arguments[..])
                {
                    self.field(*second).is_written[SlotPart::Value as usize] = true;
                }
                self.definition.conversions.push(Conversion::Codec(codec, arguments));
            }
            Later::Require if self.scope.is_outdated(cursor.file) => cursor.skip_to(";")?,
            Later::Require => self.requirement(cursor)?,
            Later::Parent => self.definition.parents = operations(cursor)?,
            Later::EndsWith => self.definition.terminators = operations(cursor)?,
            Later::Yields => {
                self.definition.yields =
                    cursor.list(|cursor| self.variable_that(cursor, "a value", Role::has_types))?
            }
            Later::Refers => {
                let field = self.attribute_variable(cursor)?;
                let kinds = if cursor.eat("to") { operations(cursor)? } else { Vec::new() };
                self.definition.reference = Some((field, kinds));
            }
            Later::DefaultDialect if cursor.eat("?") => self.definition.default_dialect = None,
            Later::DefaultDialect => {
                self.definition.default_dialect = Some(cursor.name("a dialect")?)
            }
            Later::Alias => {
                self.definition.alias = Some(cursor.take(OpsToken::Word, "a name")?.into())
            }
        }
        Ok(())
    }
}

/// Merges the fields of a later declaration into the earlier fields. An attribute or a local
/// replaces the field of the same name. Other fields replace all earlier fields of their role,
/// whose names are returned.
fn amend<'a>(earlier: &mut Vec<Declared<'a>>, later: Vec<Declared<'a>>) -> Read<Vec<String>> {
    let is_positional = |field: &Field| field.role != Role::Attribute && !field.is_local;
    let replaced = earlier.extract_if(.., |old| {
        later.iter().any(|new| is_positional(&new.field) && new.field.role == old.field.role)
    });
    let replaced = replaced.map(|old| old.field.name).collect();
    let mut seen: Vec<String> = Vec::new();
    for new in later {
        if seen.contains(&new.field.name) {
            return Err(new
                .cursor
                .error(format!("there is already a field {}", quoted(&new.field.name))));
        }
        seen.push(new.field.name.clone());
        match earlier.iter().position(|old| old.field.name == new.field.name) {
            Some(old) => earlier[old] = new,
            None => earlier.push(new),
        }
    }
    Ok(replaced)
}
