//! What each statement, function and conversion expects of its terms. Version 1 of the notation
//! loads any term anywhere, so a term that does not fit is a warning, not an error.

use crate::dialect::{
    Binding, Codec, Conversion, Definition, Role, SlotPart, Style, Term, TermFunction, TypeRule,
};

#[derive(Clone, Copy, PartialEq)]
pub enum TermKind {
    Type,
    Count,
    ValueName,
    /// The computation of an `implied_body`.
    Scalar,
    Attribute,
    Values,
    Region,
    AnyField,
    /// Any field but an attribute.
    Countable,
    Word,
    Literal,
    AttributeOrLiteral,
    WordOrAttribute,
    /// An attribute, or a field of values for its type.
    AttributeOrValues,
}

impl TermKind {
    pub fn fits(self, term: &Term, definition: &Definition) -> bool {
        use TermKind::*;
        let role = term.field().map(|field| definition.fields[field].role);
        match (self, term) {
            (Type | Count | ValueName | Scalar, Term::Call(function, arguments)) => {
                let (result, parameters) = function_signature(*function);
                result == self && first_misfit(parameters, arguments, definition).is_none()
            }
            (Attribute | AttributeOrLiteral | WordOrAttribute | Scalar, Term::Field(_)) => {
                role == Some(Role::Attribute)
            }
            (Type | AttributeOrValues, Term::Field(_)) => {
                !matches!(role, Some(Role::Region | Role::Successor))
            }
            (Values, _) => role.is_some_and(Role::has_types),
            (Region, _) => role == Some(Role::Region),
            (Countable, _) => role.is_some_and(|role| role != Role::Attribute),
            (AnyField, _) => role.is_some(),
            (Type | Scalar | Literal | AttributeOrLiteral, Term::Literal(_))
            | (Count | Scalar, Term::Number(_))
            | (ValueName | Scalar | Word | WordOrAttribute, Term::Name(_)) => true,
            _ => false,
        }
    }

    pub fn description(self) -> &'static str {
        match self {
            TermKind::Type => "a type",
            TermKind::Count => "a count",
            TermKind::ValueName => "a name for values",
            TermKind::Scalar => "a `scalar(…)` computation",
            TermKind::Attribute => "an attribute field",
            TermKind::Values => "a field of operands, results or arguments",
            TermKind::Region => "a region field",
            TermKind::AnyField => "a field",
            TermKind::Countable => "a field of values, regions or successors",
            TermKind::Word => "a word",
            TermKind::WordOrAttribute => "a word or an attribute field",
            TermKind::AttributeOrValues => "a field of an attribute or of values",
            TermKind::Literal => "MLIR in quotes",
            TermKind::AttributeOrLiteral => "an attribute field or MLIR in quotes",
        }
    }
}

/// Whether the meaning of the custom form depends on a term that does not fit.
pub fn depends_on_misfit(definition: &Definition) -> bool {
    let is_no_type = |term| !TermKind::Type.fits(term, definition);
    let is_written = |field: usize| definition.fields[field].is_written[SlotPart::Type as usize];
    let (rules, bindings) = (&definition.rules, &definition.bindings);
    rules.iter().any(
        |it| matches!(it, TypeRule::Type(field, term) if !is_written(*field) && is_no_type(term)),
    ) || bindings
        .iter()
        .any(|it| matches!(it, Binding::Item { style: Style::Typed(term), .. } if is_no_type(term)))
        || definition.conversions.iter().any(|conversion| match conversion {
            Conversion::Codec(codec, arguments) => {
                first_misfit(codec_parameters(*codec), arguments, definition).is_some()
            }
            Conversion::Spread(..) => false,
        })
}

/// The first argument that does not fit, counted from zero. The last parameter repeats.
pub fn first_misfit(
    parameters: &[TermKind],
    arguments: &[Term],
    definition: &Definition,
) -> Option<(usize, TermKind)> {
    let parameters = parameters.iter().chain(parameters.last().into_iter().cycle()).copied();
    parameters
        .enumerate()
        .zip(arguments)
        .find(|((_, it), term)| !it.fits(term, definition))
        .map(|it| it.0)
}

/// The result of a function, and its parameters.
pub fn function_signature(function: TermFunction) -> (TermKind, &'static [TermKind]) {
    use TermKind::*;
    match function {
        TermFunction::Member | TermFunction::Shuffled | TermFunction::SpirvMember => {
            (Type, &[Type, Attribute])
        }
        TermFunction::Parameter => (Type, &[Type, Word]),
        TermFunction::WithLastSize => (Type, &[Type, Count]),
        TermFunction::Every => (ValueName, &[ValueName]),
        TermFunction::Joined => (ValueName, &[WordOrAttribute]),
        TermFunction::Length | TermFunction::Rank => (Count, &[AnyField]),
        TermFunction::Bits
        | TermFunction::Dimensions
        | TermFunction::Symbols
        | TermFunction::Variables => (Count, &[Attribute]),
        TermFunction::ArithConstant
        | TermFunction::ScaledByVscale
        | TermFunction::OmpLoop
        | TermFunction::SmtConstant
        | TermFunction::SpirvConstant
        | TermFunction::StablehloConstant
        | TermFunction::TorchConstant => (ValueName, &[Attribute]),
        TermFunction::Numbered => (ValueName, &[Word, Attribute]),
        TermFunction::Scalar => (Scalar, &[Scalar]),
        _ => (Type, &[Type]),
    }
}

pub fn codec_parameters(codec: Codec) -> &'static [TermKind] {
    use TermKind::*;
    match codec {
        Codec::FunctionType | Codec::IndirectCall | Codec::IdentityMaps => &[Attribute, Values],
        Codec::Count => &[Attribute, Countable],
        Codec::LlvmFunctionType => &[Attribute, Values, Values, Attribute],
        Codec::LoopBound => {
            &[Attribute, Values, Attribute, Values, Attribute, Values, Values, Attribute]
        }
        Codec::Fill => &[AnyField, Attribute, Literal, Attribute, Literal],
        Codec::Parameters => &[AttributeOrValues],
        Codec::EnumStrings | Codec::StringGlobal => &[Attribute],
        Codec::CaseValues => &[Attribute, Attribute, Values, Word],
        Codec::SelectTypes => &[Values],
        Codec::LandingClauses => &[Values, Attribute],
        Codec::Transfer => &[Attribute, Attribute, Values],
        Codec::MemoizedMaps => &[Attribute, AttributeOrLiteral],
        Codec::ImpliedBody => &[Region, Values, Values, Scalar],
        Codec::Payload => &[Region, Values, Values, Attribute, Attribute, Word],
        Codec::Present | Codec::OldSpelling | Codec::Window | Codec::FloatFormat => &[Attribute],
        Codec::SharedArguments | Codec::ScanResults => &[Values],
        Codec::CompactTypes => &[Values, Word, Values],
        Codec::ConstantType => &[Values, Attribute, Values],
        Codec::Reducer => &[Region, Values, Attribute],
        Codec::Default => &[AttributeOrValues, Type],
        Codec::OwnType => &[Type],
        Codec::SortedBy => &[Attribute, Word],
        Codec::EmptyBeside => &[AnyField, Attribute],
        Codec::EmptyBody => &[Region],
        Codec::CommonType => &[Values],
        Codec::EntryNames => &[Values, Region],
        Codec::PointerLike
        | Codec::PtxType
        | Codec::SmtRepetition
        | Codec::StorageClass
        | Codec::WasmFunctionType => &[Attribute, Values],
        Codec::UsedLevels => &[Attribute, Attribute, Values],
        Codec::CaseRegions => &[Attribute, Attribute, Attribute, Region, Values],
        Codec::PassOptions => &[Values, Attribute],
        Codec::AllOrNone
        | Codec::IndexTensor
        | Codec::MapClauses
        | Codec::SmtInteger
        | Codec::VariableType
        | Codec::Truncated
        | Codec::SortedEntries
        | Codec::LayoutEntries
        | Codec::QuantizedStorage
        | Codec::SmtBits
        | Codec::LevelRange
        | Codec::LevelMap
        | Codec::Decorations
        | Codec::DescriptorAttributes => &[Attribute],
    }
}
