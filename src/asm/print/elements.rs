//! Prints numbers, dense arrays, and dense and sparse elements.

use super::Printer;
use crate::ir::RawAttributeId;
use crate::ir::constant::{AttributeData, FloatType, Scalar, TypeData};

/// More elements than this are printed as their bytes in hex.
const MOST_LISTED: u64 = 100;

impl Printer<'_> {
    /// Prints an integer, or a float given by its bits.
    pub(super) fn scalar(&mut self, scalar: Scalar, value: i128) {
        match scalar {
            Scalar::Float(float) => self.text(
                &float.decimal(value as u128).unwrap_or_else(|| FloatType::hex(value as u128)),
            ),
            _ if scalar.is_boolean() => self.text(if value == 0 { "false" } else { "true" }),
            _ => self.number(value),
        }
    }

    fn element(&mut self, scalar: Scalar, bytes: &[u8]) {
        match scalar.read(bytes) {
            // Unlike an integer attribute, a 1-bit element is a boolean whatever its signedness.
            Some(value) if scalar.width() == 1 => {
                self.text(if value == 0 { "false" } else { "true" })
            }
            Some(value) => self.scalar(scalar, value),
            None => self.text(&scalar.read_big(bytes).to_string()),
        }
    }

    pub(super) fn hex(&mut self, bytes: &[u8]) {
        let digit = |half: u8| char::from(b"0123456789ABCDEF"[usize::from(half)]);
        self.out.extend(bytes.iter().flat_map(|byte| [digit(byte >> 4), digit(byte & 0xF)]));
    }

    pub(super) fn array_elements(&mut self, array: RawAttributeId) {
        if let Some((_, scalar, elements)) = self.context.elements(array) {
            self.list(elements, |printer, bytes| printer.element(scalar, bytes));
        }
    }

    pub(super) fn sparse(&mut self, indices: RawAttributeId, values: RawAttributeId) {
        let is_empty =
            self.context.elements(indices).is_none_or(|(_, _, elements)| elements.len() == 0);
        let parts = [(indices, false), (values, true)].into_iter().filter(|_| !is_empty);
        self.enclosed(["sparse<", ">"], parts, |printer, (part, may_be_hex)| {
            printer.elements(part, may_be_hex)
        });
    }

    /// Prints the contents of `dense<…>`.
    pub(super) fn elements(&mut self, dense: RawAttributeId, may_be_hex: bool) {
        let context = self.context;
        match context.attribute(dense) {
            _ if self.aliases.is_collecting() => {}
            AttributeData::DenseStrings(ty, strings) => {
                self.nested(context.shaped(*ty), strings.len(), |printer, index| {
                    printer.string(&strings[index])
                })
            }
            AttributeData::Dense(ty, bytes) => {
                let shaped = context.shaped(*ty);
                let Some((scalar, parts)) = context.numbers_in(*ty) else { return };
                let (size, count) = (scalar.size() * parts, bytes.len() / (scalar.size() * parts));
                if count as u64 > MOST_LISTED && may_be_hex {
                    self.text("\"0x");
                    if scalar.width() == 1 && parts == 1 {
                        self.hex(
                            &bytes
                                .chunks(8)
                                .map(|bits| bits.iter().rfold(0, |byte, bit| byte << 1 | bit))
                                .collect::<Vec<_>>(),
                        );
                    } else {
                        self.hex(bytes);
                    }
                    return self.text("\"");
                }
                self.nested(shaped, count, |printer, index| {
                    let (first, second) = bytes[index * size..][..size].split_at(scalar.size());
                    printer.text(if parts == 2 { "(" } else { "" });
                    printer.element(scalar, first);
                    if parts == 2 {
                        printer.enclosed([",", ")"], [second], |printer, second| {
                            printer.element(scalar, second)
                        });
                    }
                });
            }
            _ => {}
        }
    }

    /// Prints `count` elements, nested in brackets by their shape. A single element is a splat.
    fn nested(
        &mut self,
        shaped: &TypeData,
        count: usize,
        mut element: impl FnMut(&mut Self, usize),
    ) {
        let shape = shaped.shape().filter(|_| count > 1).unwrap_or_default();
        let strides: Vec<usize> = shape
            .iter()
            .rev()
            .scan(1, |stride, &size| Some(*stride * size as usize).inspect(|next| *stride = *next))
            .collect();
        let brackets_at = |index: usize| {
            strides.iter().take_while(|&&stride| index.is_multiple_of(stride)).count()
        };
        self.list(0..count, |printer, index| {
            printer.out.extend(std::iter::repeat_n('[', brackets_at(index)));
            element(printer, index);
            printer.out.extend(std::iter::repeat_n(']', brackets_at(index + 1)));
        });
    }
}
