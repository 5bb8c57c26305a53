//! Arguments and results, as Rust and the command line see them.

use std::fmt;

use super::layout::RegisterKind;

/// An argument or a result of [`Engine::call`](super::Engine::call).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Scalar {
    /// An `i1`.
    Bool(bool),
    /// A wider integer or an `index`. As a result it is signed, unless its type is unsigned.
    Integer(i128),
    /// An `f32`.
    F32(f32),
    /// An `f64`.
    F64(f64),
    /// A pointer or a function. It can only be a result.
    Address(usize),
}

impl Scalar {
    pub(super) fn parse(text: &str, kind: RegisterKind) -> Option<Scalar> {
        let scalar = match (kind, text) {
            (RegisterKind::F32, _) => Scalar::F32(text.parse().ok()?),
            (RegisterKind::F64, _) => Scalar::F64(text.parse().ok()?),
            (_, "true" | "false") => Scalar::Bool(text == "true"),
            _ => Scalar::Integer(match text.split_once("0x") {
                Some((sign @ ("" | "-"), digits)) if !digits.starts_with(['+', '-']) => {
                    i128::from_str_radix(&format!("{sign}{digits}"), 16).ok()?
                }
                _ => text.parse().ok()?,
            }),
        };
        scalar.to_bits(kind).map(|_| scalar)
    }

    /// The bits of this value in a register of `kind`. `None` if it does not fit that kind.
    pub(super) fn to_bits(self, kind: RegisterKind) -> Option<u64> {
        match (self, kind) {
            (Scalar::Bool(value), RegisterKind::Integer { width: 1, .. }) => Some(value.into()),
            (Scalar::Integer(value), RegisterKind::Integer { width, is_unsigned }) => {
                let least = if is_unsigned { 0 } else { -1 << (width - 1) };
                (least..1 << width).contains(&value).then_some(value as u64)
            }
            (Scalar::F32(value), RegisterKind::F32) => Some(value.to_bits().into()),
            (Scalar::F64(value), RegisterKind::F64) => Some(value.to_bits()),
            _ => None,
        }
    }

    pub(super) fn from_bits(bits: u64, kind: RegisterKind) -> Scalar {
        match kind {
            RegisterKind::Integer { width: 1, .. } => Scalar::Bool(bits & 1 == 1),
            RegisterKind::Integer { width, is_unsigned } => {
                let (spare, high) = (64 - width, bits << (64 - width));
                Scalar::Integer(if is_unsigned {
                    (high >> spare).into()
                } else {
                    (high as i64 >> spare).into()
                })
            }
            RegisterKind::F32 => Scalar::F32(f32::from_bits(bits as u32)),
            RegisterKind::F64 => Scalar::F64(f64::from_bits(bits)),
            RegisterKind::Pointer => Scalar::Address(bits as usize),
        }
    }
}

/// A float has the fewest digits that read back as the same value.
impl fmt::Display for Scalar {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Scalar::Bool(value) => write!(formatter, "{value}"),
            Scalar::Integer(value) => write!(formatter, "{value}"),
            Scalar::F32(value) => write!(formatter, "{value:?}"),
            Scalar::F64(value) => write!(formatter, "{value:?}"),
            Scalar::Address(value) => write!(formatter, "{value:#x}"),
        }
    }
}

/// Describes the values that fit `kind`, for an error message.
pub fn description(kind: RegisterKind) -> String {
    match kind {
        RegisterKind::Integer { width: 1, .. } => "`true` or `false`".into(),
        RegisterKind::Integer { width, .. } => format!("an integer of {width} bits"),
        RegisterKind::F32 => "an `f32`".into(),
        RegisterKind::F64 => "an `f64`".into(),
        RegisterKind::Pointer => "a pointer, which cannot be passed this way".into(),
    }
}
