//! Turns the declarations of one item into its definition.

use super::cursor::{Cursor, GrammarOffset, OpsToken};
use super::spacing::Spacing;
use super::{Index, Read, ambiguity, soundness, term_kind};
use crate::diagnostic::{Severity, closest, quoted};
use crate::dialect::definition::Literal;
use crate::dialect::{
    Binding, Definition, Element, Field, FieldId, GrammarFile, LiteralId, Registry, Role, Slot,
    Sort, Support, Tag,
};

/// How deep groups, terms and fragments may nest. It also stops a fragment that uses itself.
const DEEPEST: usize = 32;
/// How many elements a syntax may have after its fragments are expanded.
const MOST_ELEMENTS: usize = 10_000;

/// Where a definition looks up enums and fragments: in its own dialect, and then in `builtin`.
pub struct NameScope<'a> {
    pub own: &'a Index,
    pub shared: Option<&'a Index>,
    pub registry: &'a Registry,
}

impl<'a> NameScope<'a> {
    pub(super) fn find<T>(&self, get: impl Fn(&'a Index) -> Option<T>) -> Option<T> {
        get(self.own).or_else(|| get(self.shared?))
    }

    /// Whether `file` is the built-in import of a dialect that another release's has replaced.
    pub(super) fn is_outdated(&self, file: &GrammarFile) -> bool {
        self.own.is_replaced && file.is_embedded() && file.is_imported()
    }
}

pub(super) struct Compiler<'a> {
    pub scope: &'a NameScope<'a>,
    pub definition: Definition,
    /// Where each field is declared.
    pub declarations: Vec<Cursor<'a>>,
    /// The parameters and locals of the fragment being read.
    pub variables: Vec<(&'a str, Slot)>,
    /// The names of fields that a later declaration has taken away.
    pub replaced_fields: Vec<String>,
    /// The dialect that declares the constraint being read.
    pub constraint_scope: &'a Index,
    pub spacing: Spacing,
    pub is_in_repeat: bool,
    depth: usize,
    elements: usize,
}

/// Fills `blank` from the bodies of its declarations, of which each amends those before it.
pub fn compile(blank: Definition, bodies: &[GrammarOffset], scope: &NameScope) -> Read<Definition> {
    let mut compiler = Compiler {
        scope,
        definition: blank,
        declarations: Vec::new(),
        variables: Vec::new(),
        replaced_fields: Vec::new(),
        constraint_scope: scope.own,
        spacing: Spacing::START,
        is_in_repeat: false,
        depth: 0,
        elements: 0,
    };
    let mut syntax = compiler.bodies(bodies.iter().map(Cursor::at).collect())?;
    if let Some(cursor) = &mut syntax {
        let start = cursor.clone();
        compiler.definition.support = Support::Exact;
        if cursor.eat("opaque") {
            compiler.definition.support = Support::Opaque;
        } else {
            compiler.definition.syntax = compiler.elements(cursor)?.elements;
        }
        cursor.expect(";")?;
        if compiler.definition.support == Support::Exact {
            soundness::check(&compiler.definition, &compiler.declarations, &start)?;
            if term_kind::depends_on_misfit(&compiler.definition) {
                compiler.definition.support = Support::Opaque;
            } else {
                compiler.note_ambiguities(&start);
            }
        }
    } else if compiler.definition.sort != Sort::Operation
        && let Some(parameter) = compiler.declarations.first()
    {
        return Err(parameter.error("there is no `syntax` to say how this parameter is written"));
    }
    settle_guesses(&mut compiler.definition);
    Ok(compiler.definition)
}

/// Moves the first lasting `guess` out of any group, since the parser may skip a group by a wrong
/// guess. Of an opaque operation's syntax, keeps what comes before that and before any region.
fn settle_guesses(definition: &mut Definition) {
    let guess = first_lasting_guess(&definition.syntax);
    if let Some(guess) = guess {
        let later = definition.syntax.split_off(guess);
        definition.syntax.extend(later.into_iter().filter(|it| !it.ends_guess()));
    }
    if definition.support == Support::Opaque {
        let is_region =
            |it: &Element| definition.item_of(it).is_some_and(|it| it.0.role == Role::Region);
        let is_checkable = definition.sort == Sort::Operation
            && definition.syntax.iter().any(|it| it.any(Element::is_guess));
        let known = if is_checkable { guess.unwrap_or(definition.syntax.len()) } else { 0 };
        let region = definition.syntax[..known].iter().position(|it| it.any(is_region));
        definition.syntax.truncate(region.unwrap_or(known));
        definition.conversions.clear();
    } else if let Some(guess) = guess {
        definition.syntax.insert(guess, Element::GUESS);
    }
}

/// The element with the first guess that no later token can confirm.
fn first_lasting_guess(syntax: &[Element]) -> Option<usize> {
    let is_mark = |it: &Element| it.ends_guess() || it.any(Element::is_guess);
    let mut marks = syntax.iter().enumerate().filter(|(_, it)| is_mark(it));
    loop {
        let (index, guess) = marks.next()?;
        if !guess.is_guess() || !marks.next().is_some_and(|(_, it)| it.ends_guess()) {
            return Some(index);
        }
    }
}

impl<'a> Compiler<'a> {
    pub fn warn(&mut self, cursor: &Cursor, message: String) {
        let warning = cursor.error(message).amend(|it| it.with_severity(Severity::Warning));
        self.definition.warnings.push(warning);
    }

    /// ODS's formats often leave it to a verifier that one optional group implies another, so only
    /// a clash of two fields is worth a warning.
    fn note_ambiguities(&mut self, syntax: &Cursor) {
        let (places, open_ends) = ambiguity::find(&self.definition);
        self.definition.open_ends = open_ends;
        if let Some(fields) = places.iter().find_map(|place| place.fields) {
            let [printed, read] = fields.map(|field| &self.definition.fields[field].name);
            let mut message = format!("this is ambiguous: `{printed}` may be read as `{read}`");
            if self.definition.sort == Sort::Operation {
                message += ", and the operation is then printed in generic form";
            }
            self.warn(syntax, message);
        }
        self.definition.ambiguities = places.into_iter().map(|place| place.ambiguity).collect();
    }

    /// Runs `read` one level deeper, and enforces the limits on depth and size.
    pub fn nested<T>(
        &mut self,
        cursor: &Cursor,
        read: impl FnOnce(&mut Self) -> Read<T>,
    ) -> Read<T> {
        self.elements += 1;
        if self.depth == DEEPEST {
            return Err(cursor.error(format!("this is nested more than {DEEPEST} levels deep")));
        }
        if self.elements > MOST_ELEMENTS {
            return Err(cursor.error(format!("this has more than {MOST_ELEMENTS} elements")));
        }
        self.depth += 1;
        let result = crate::stack::with_room(|| read(self));
        self.depth -= 1;
        result
    }

    /// Whether the element being read stands directly in the syntax of an operation.
    pub fn is_at_top(&self) -> bool {
        self.depth == 1 && self.definition.sort == Sort::Operation
    }

    pub fn field(&mut self, field: FieldId) -> &mut Field {
        &mut self.definition.fields[field]
    }

    pub fn add_field(&mut self, field: Field, declaration: Cursor<'a>) -> FieldId {
        self.definition.fields.push(field);
        self.declarations.push(declaration);
        self.declarations.len() - 1
    }

    /// Adds a binding, and returns the tag that the nodes for it will have.
    pub fn bind(&mut self, binding: Binding) -> Tag {
        self.definition.bindings.push(binding);
        self.definition.bindings.len() as Tag
    }

    /// Records MLIR text that the previous token gave, with the span of that token for errors.
    pub fn literal(&mut self, text: String, cursor: &Cursor) -> LiteralId {
        let literals = &mut self.definition.literals;
        literals.iter().position(|known| known.text == text).unwrap_or_else(|| {
            literals.push(Literal {
                text,
                file: cursor.file.clone(),
                span: cursor.previous_span(),
            });
            literals.len() - 1
        })
    }

    /// `$name`
    pub fn variable(&mut self, cursor: &mut Cursor) -> Read<Slot> {
        let name = &cursor.take(OpsToken::Variable, "a field such as `$value`")?[1..];
        if let Some((_, slot)) = self.variables.iter().rev().find(|(variable, _)| *variable == name)
        {
            return Ok(*slot);
        }
        let fields = &self.definition.fields;
        fields.iter().position(|field| field.name == name).map(Slot::value).ok_or_else(|| {
            let message = format!("`{}` has no field {}", self.definition.name, quoted(name));
            let suggestion = closest(name, fields.iter().map(|field| &*field.name));
            let error = cursor.error_behind(message);
            let misspelt = Some(error.diagnostic().span().suffix(name.len()));
            error.amend(|error| error.with_suggestion_at(misspelt, suggestion))
        })
    }

    /// A `$name` whose role passes `test`.
    pub fn variable_that(
        &mut self,
        cursor: &mut Cursor,
        what: &str,
        test: fn(Role) -> bool,
    ) -> Read<FieldId> {
        let field = self.variable(cursor)?.field;
        let Field { name, role, .. } = self.field(field);
        if !test(*role) {
            return Err(
                cursor.error_behind(format!("expected {what}, found the {} `{name}`", role.noun()))
            );
        }
        Ok(field)
    }

    pub fn attribute_variable(&mut self, cursor: &mut Cursor) -> Read<FieldId> {
        self.variable_that(cursor, "an attribute", |role| role == Role::Attribute)
    }
}
