use super::Printer;
use super::aliases::Key;
use crate::dialect::Sort;
use crate::ir::constant::{AttributeData, LocationData, Opaque, Scalar, TypeData};
use crate::ir::{RawAttributeId, RawTypeId};
use crate::lexer::string;

/// When the `: type` of an attribute is omitted.
#[derive(Clone, Copy, PartialEq)]
pub enum Elision {
    Never,
    /// Omitted if the type is `i64` or `f64`.
    Usual,
    Always,
}

impl<'m> Printer<'m> {
    pub(super) fn attribute(&mut self, attribute: RawAttributeId) {
        self.elided_attribute(attribute, Elision::Never);
    }

    #[inline]
    pub(super) fn elided_attribute(&mut self, attribute: RawAttributeId, elision: Elision) {
        match self.context.facts(attribute) {
            facts if facts.needs_definitions => self
                .aliased(Key::Attribute(attribute), |printer| {
                    printer.attribute_in_full(attribute, elision)
                }),
            facts if facts.depth <= 2 => self.attribute_in_full(attribute, elision),
            _ => crate::stack::with_room(|| self.attribute_in_full(attribute, elision)),
        }
    }

    pub(super) fn attribute_in_full(&mut self, attribute: RawAttributeId, mut elision: Elision) {
        if self.is_stopped() {
            return;
        }
        let (context, data) = (self.context, self.context.attribute(attribute));
        match *data {
            AttributeData::Unit => self.text("unit"),
            AttributeData::Integer(ty, value) => self.typed_number(ty, value, &mut elision),
            AttributeData::Float(ty, bits) => self.typed_number(ty, bits as i128, &mut elision),
            AttributeData::BigInteger(_, ref value) => self.text(&value.to_string()),
            AttributeData::String(ref bytes, _) => self.string(bytes),
            AttributeData::Type(ty) => self.ty(ty),
            AttributeData::Array(ref items) => {
                self.enclosed(["[", "]"], items, |printer, &item| {
                    printer.elided_attribute(item, Elision::Usual)
                })
            }
            AttributeData::Dictionary(ref entries) => self.dictionary(entries.iter().copied()),
            AttributeData::SymbolReference(ref path) => {
                for (index, &name) in path.iter().enumerate() {
                    self.text(if index > 0 { "::@" } else { "@" });
                    self.word_or_string(context.bytes(name));
                }
            }
            AttributeData::AffineMap(ref map) => self.affine_map(map),
            AttributeData::IntegerSet(ref map, ref equalities) => self.integer_set(map, equalities),
            AttributeData::Strided { ref strides, offset } => {
                self.enclosed(["strided<[", "]"], strides.iter().copied(), Self::size);
                self.enclosed(
                    if offset == 0 { ["", ">"] } else { [", offset: ", ">"] },
                    (offset != 0).then_some(offset),
                    Self::size,
                );
            }
            AttributeData::DenseArray(element, ref bytes) => {
                self.enclosed(
                    ["array<", if bytes.is_empty() { "" } else { ": " }],
                    [element],
                    Self::ty,
                );
                self.array_elements(attribute);
                self.text(">");
            }
            AttributeData::Dense(..) | AttributeData::DenseStrings(..) => {
                self.enclosed(["dense<", ">"], [attribute], |it, dense| it.elements(dense, true))
            }
            AttributeData::Sparse { indices, values, .. } => self.sparse(indices, values),
            AttributeData::Resource(_, ref key) => {
                self.aliases.resources.push(key);
                self.enclosed(["dense_resource<", ">"], [key.as_bytes()], Self::word_or_string);
            }
            AttributeData::Distinct(id, held) => {
                let id = self.aliases.distinct_id(id);
                self.enclosed(["distinct[", "]<"], [id], Self::number);
                self.enclosed(
                    ["", ">"],
                    Some(held).filter(|&held| *context.attribute(held) != AttributeData::Unit),
                    Self::attribute,
                );
            }
            AttributeData::Location(ref location) => {
                self.enclosed(["loc(", ")"], [location], Self::location)
            }
            AttributeData::Defined(ref defined, _) => self.defined("#", defined),
            AttributeData::Opaque(ref opaque, _) => self.opaque(Sort::Attribute, opaque),
        }
        if let Some(ty) = data.ty().filter(|_| elision != Elision::Always) {
            self.text(" : ");
            self.ty(ty);
        }
    }

    fn typed_number(&mut self, ty: RawTypeId, value: i128, elision: &mut Elision) {
        let (scalar, start) =
            (Scalar::of(self.context.ty(ty)).unwrap_or(Scalar::Index), self.out.len());
        self.scalar(scalar, value);
        let is_usual = || match *self.context.ty(ty) {
            TypeData::Float(float) => float.name() == "f64" && !self.out[start..].starts_with("0x"),
            _ => Some(ty) == self.literals.scalar_type("i64"),
        };
        if scalar.is_boolean() || (*elision == Elision::Usual && is_usual()) {
            *elision = Elision::Always;
        }
    }

    pub(super) fn dictionary(
        &mut self,
        entries: impl Iterator<Item = (RawAttributeId, RawAttributeId)>,
    ) {
        self.enclosed(["{", "}"], entries, |printer, (key, value)| {
            printer.word_or_string(printer.context.bytes(key));
            if *printer.context.attribute(value) != AttributeData::Unit {
                printer.text(" = ");
                printer.attribute(value);
            }
        });
    }

    pub(super) fn string(&mut self, bytes: &[u8]) {
        string::write_literal(bytes, &mut self.out);
    }

    pub(super) fn word_or_string(&mut self, bytes: &[u8]) {
        string::write_name(bytes, &mut self.out);
    }

    pub(super) fn opaque(&mut self, sort: Sort, opaque: &'m Opaque) {
        self.note_opaque_text(&opaque.body);
        let (dialect, text) = (&*opaque.dialect, &*opaque.body.text);
        // A name ends at a hyphen inside `<…>`, so `!a.b-c` would read back as a malformed `!a.b`.
        let extends_known_name = text.split_once('-').is_some_and(|(name, _)| {
            self.context.dialects.find(sort, &format!("{dialect}.{name}")).is_some()
        });
        let name = text.split_once('<').filter(|_| text.ends_with('>')).map_or(text, |it| it.0);
        let is_name = |it: u8| it.is_ascii_alphanumeric() || b"._$-".contains(&it);
        if extends_known_name && name.bytes().all(is_name) {
            self.out.extend([sort.sigil(), dialect, ".", text]);
        } else {
            self.dialect_symbol(sort.sigil(), dialect, |printer| printer.text(text));
        }
    }

    /// Prints `!dialect.body` if that form parses back, and otherwise `!dialect<body>`.
    pub(super) fn dialect_symbol(
        &mut self,
        sigil: &str,
        dialect: &str,
        body: impl FnOnce(&mut Self),
    ) {
        self.out.extend([sigil, dialect, "."]);
        let start = self.out.len();
        body(self);
        let body = &self.out[start..];
        let rest = body.trim_start_matches(|next: char| {
            next.is_ascii_alphanumeric() || matches!(next, '.' | '_')
        });
        let is_pretty = body.starts_with(|first: char| first.is_ascii_alphabetic())
            && (rest.is_empty() || (rest.starts_with('<') && rest.ends_with('>')));
        if !is_pretty {
            self.out.replace_range(start - 1..start, "<");
            self.text(">");
        }
    }

    pub(super) fn unaliased_location(&mut self, location: RawAttributeId) {
        match self.context.attribute(location) {
            AttributeData::Location(_) => self.attribute_in_full(location, Elision::Never),
            _ => self.enclosed(["loc(", ")"], [location], Self::attribute),
        }
    }

    /// Prints a location without the surrounding `loc(…)`, or its alias.
    pub(super) fn inner_location(&mut self, location: RawAttributeId) {
        match self.context.attribute(location) {
            AttributeData::Location(inner) => {
                self.aliased(Key::Attribute(location), |printer| printer.location(inner))
            }
            _ => self.attribute(location),
        }
    }

    pub(super) fn location(&mut self, location: &LocationData) {
        if self.is_stopped() {
            return;
        }
        match *location {
            LocationData::Unknown => self.text("unknown"),
            LocationData::File(name, [line, column, last_line, last_column]) => {
                self.attribute(name);
                self.out += &match (last_line == line, last_column == column) {
                    (true, true) => format!(":{line}:{column}"),
                    (true, false) => format!(":{line}:{column} to :{last_column}"),
                    _ => format!(":{line}:{column} to {last_line}:{last_column}"),
                };
            }
            LocationData::Name(name, child) => {
                self.attribute(name);
                child
                    .into_iter()
                    .for_each(|child| self.enclosed(["(", ")"], [child], Self::inner_location));
            }
            LocationData::CallSite(callee, caller) => {
                self.enclosed(["callsite(", " at "], [callee], Self::inner_location);
                self.enclosed(["", ")"], [caller], Self::inner_location);
            }
            LocationData::Unmerged(metadata, ref parts) => {
                if let AttributeData::Location(fused) =
                    self.context.attribute(self.context.fuse(metadata, parts))
                {
                    self.location(fused);
                }
            }
            LocationData::Fused(metadata, ref parts) => {
                self.text("fused");
                metadata
                    .into_iter()
                    .for_each(|metadata| self.enclosed(["<", ">"], [metadata], Self::attribute));
                self.enclosed(["[", "]"], parts.iter().copied(), Self::inner_location);
            }
        }
    }
}
