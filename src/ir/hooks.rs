//! The places where a dialect's Rust code takes over from its grammar.
//!
//! Each module of `upstream` fills in a [`DialectHooks`]. Earlier layers call the hooks through a
//! module's [`Context`], and so name no dialect themselves.

use super::constant::opaque_text::TextToken;
use super::constant::{Context, TypeData};
use super::form::{CodecHooks, Form, Literals};
use super::subject::Subject;
use super::{Attribute, Operation, RawAttributeId, RawTypeId, Type};
use crate::diagnostic::Diagnostic;
use crate::dialect::{Codec, Definition, Origin, Term, TermFunction};

pub struct Hooks {
    pub dialects: &'static [DialectHooks],
    /// Parses MLIR text that a grammar quotes, such as a default. A hook because `ir` cannot import
    /// the reader.
    pub read_literal: fn(&str, &Literals) -> Result<RawAttributeId, Diagnostic>,
}

pub struct DialectHooks {
    pub name: &'static str,
    /// What `convert` statements call. Any grammar may use any dialect's codecs, functions and
    /// namers.
    pub codecs: &'static [(Codec, CodecHooks)],
    /// What `type` statements call.
    pub type_functions: &'static [(TermFunction, TypeFunction)],
    /// What `name` statements call.
    pub value_namers: &'static [(TermFunction, ValueNamer)],
    /// Keyed by the full name of each operation.
    pub operations: &'static [(&'static str, OperationHooks)],
    /// The verifier of an operation, by its name without the dialect. `verify::verifiers!` makes it.
    pub verifiers: fn(&str) -> Option<OperationVerifier>,
    /// Checks an attribute with this dialect's prefix, wherever it stands.
    pub verify_attribute: Option<fn(&DialectAttribute) -> Option<Diagnostic>>,
    pub types: Option<TypeHooks>,
    /// The dialect's types that are floats, by their names without the dialect.
    pub floats: &'static [&'static str],
}

/// Infers a type from the first argument's type and from all arguments. Returns `None` if the type
/// is unknown. An error message is worded to follow the operation's name.
pub type TypeFunction = fn(&Form, RawTypeId, &[Term]) -> Result<Option<RawTypeId>, String>;

/// Returns the name that an operation's result is printed with, without the `%`.
pub type ValueNamer = fn(Operation, &[Term]) -> Option<String>;

pub type OperationVerifier = fn(&Subject) -> Option<Diagnostic>;

/// An attribute whose name has a dialect's prefix, as in `{llvm.noalias}`.
pub struct DialectAttribute<'a> {
    pub operation: Operation<'a>,
    pub holder: Holder<'a>,
    /// The name without the prefix.
    pub name: &'a str,
    pub value: Attribute<'a>,
}

/// What a [`DialectAttribute`] is attached to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Holder<'a> {
    Operation,
    /// An argument of a function, with its type.
    Argument(Type<'a>),
    Result(Type<'a>),
}

#[derive(Clone, Copy)]
pub struct OperationHooks {
    /// Checks the type of the function that the operation calls or refers to, and returns any
    /// problem.
    pub verify_callee: Option<fn(Operation, RawTypeId) -> Option<&'static str>>,
    /// Whether references inside this symbol table may also name symbols of enclosing tables.
    pub sees_outer_symbols: bool,
    /// Whether the operation stands where its reference need not be in the nearest symbol table.
    pub is_reference_free: fn(Operation) -> bool,
    /// Whether the verifier of an operation that refers to this symbol may look into its regions.
    pub exposes_body: fn(Operation) -> bool,
}

pub struct TypeHooks {
    /// Returns an error message if a type of the dialect is invalid.
    pub verify: fn(&Context, RawTypeId) -> Option<&'static str>,
    /// The inputs and results of the dialect's own function type.
    pub signature: fn(&Context, RawTypeId) -> Option<Signature<'_>>,
    /// For an identified struct: the name, and whether this type gives the body or only the name.
    pub struct_name: fn(&Context, RawTypeId) -> Option<(RawAttributeId, bool)>,
    /// Whether the string token at this index of opaque text is the name in a struct's definition.
    pub is_struct_name: fn(&[TextToken], usize) -> bool,
}

/// What a function takes and returns.
pub struct Signature<'a> {
    pub inputs: std::borrow::Cow<'a, [RawTypeId]>,
    pub results: std::borrow::Cow<'a, [RawTypeId]>,
    pub is_variadic: bool,
}

impl DialectHooks {
    /// A dialect without any hooks, as a base for struct update syntax.
    pub const fn new(name: &'static str) -> Self {
        DialectHooks {
            name,
            codecs: &[],
            type_functions: &[],
            value_namers: &[],
            operations: &[],
            verifiers: |_| None,
            verify_attribute: None,
            types: None,
            floats: &[],
        }
    }
}

impl OperationHooks {
    pub const NONE: Self = OperationHooks {
        verify_callee: None,
        sees_outer_symbols: false,
        is_reference_free: |_| false,
        exposes_body: |_| false,
    };
}

impl Hooks {
    pub fn of_dialect(&self, name: &str) -> Option<&'static DialectHooks> {
        self.dialects.iter().find(|hooks| hooks.name == name)
    }

    /// The hand-written verifier of an operation, unless a user's grammar has redefined it.
    pub fn verifier(&self, definition: &Definition) -> Option<OperationVerifier> {
        let (dialect, name) = definition.split_name();
        (self.of_dialect(dialect).filter(|_| definition.origin != Origin::User)?.verifiers)(name)
    }
    /// Searches one `table` of every dialect for the hook under `key`.
    pub fn find<Key: PartialEq<Wanted> + 'static, Wanted, Hook: Copy + 'static>(
        &self,
        table: impl Fn(&DialectHooks) -> &'static [(Key, Hook)],
        key: Wanted,
    ) -> Option<Hook> {
        self.dialects.iter().flat_map(table).find(|entry| entry.0 == key).map(|entry| entry.1)
    }
}

impl Context {
    /// The hooks of the dialect that a type belongs to.
    pub fn type_hooks(&self, ty: RawTypeId) -> Option<&'static TypeHooks> {
        let TypeData::Defined(defined) = self.ty(ty) else { return None };
        let definition = Some(self.dialects.definition(defined.definition));
        let (dialect, _) = definition.filter(|it| it.origin != Origin::User)?.split_name();
        self.hooks.of_dialect(dialect)?.types.as_ref()
    }

    /// Whether a type is a float, or is not upstream's and may be.
    pub fn may_be_float(&self, ty: RawTypeId) -> bool {
        match self.ty(ty) {
            TypeData::Defined(defined) => {
                let definition = self.dialects.definition(defined.definition);
                let (dialect, name) = definition.split_name();
                definition.origin == Origin::User
                    || self.hooks.of_dialect(dialect).is_some_and(|it| it.floats.contains(&name))
            }
            data => matches!(data, TypeData::Float(_) | TypeData::Opaque(_)),
        }
    }

    /// See [`TypeHooks::struct_name`].
    pub fn struct_name(&self, ty: RawTypeId) -> Option<(RawAttributeId, bool)> {
        (self.type_hooks(ty)?.struct_name)(self, ty)
    }
}
