//! How values are laid out in registers and in memory.

use cranelift_codegen::ir::{self, types};
use smallvec::SmallVec;

use crate::ir::Type;
use crate::ir::constant::{Signedness, TypeData};

/// The type of a value that fits one register.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RegisterKind {
    Integer { width: u32, is_unsigned: bool },
    F32,
    F64,
    Pointer,
}

impl RegisterKind {
    pub fn of(ty: Type) -> Option<RegisterKind> {
        let is = |name| ty.context.scalar_type(name) == Some(ty.id);
        match *ty.data() {
            TypeData::Integer(width @ 1..=64, signedness) => Some(RegisterKind::Integer {
                width,
                is_unsigned: signedness == Signedness::Unsigned,
            }),
            TypeData::Index => Some(RegisterKind::Integer { width: 64, is_unsigned: false }),
            TypeData::Float(_) => {
                is("f32").then_some(RegisterKind::F32).or(is("f64").then_some(RegisterKind::F64))
            }
            TypeData::Function { .. } => Some(RegisterKind::Pointer),
            _ => ty.context.as_defined(ty.id, "llvm.ptr").map(|_| RegisterKind::Pointer),
        }
    }

    /// This kind without its signedness.
    pub fn signless(self) -> RegisterKind {
        self.width().map_or(self, |width| RegisterKind::Integer { width, is_unsigned: false })
    }

    pub fn width(self) -> Option<u32> {
        if let RegisterKind::Integer { width, .. } = self { Some(width) } else { None }
    }

    pub fn is_float(self) -> bool {
        matches!(self, RegisterKind::F32 | RegisterKind::F64)
    }

    /// The Cranelift type of the *stored* form, which memory and calls use: the smallest that fits.
    pub fn stored(self) -> ir::Type {
        match self.width() {
            Some(..=8) => types::I8,
            Some(..=16) => types::I16,
            Some(..=32) => types::I32,
            _ => self.held(),
        }
    }

    /// The Cranelift type of the *held* form, which is used within a function: every integer is
    /// zero-extended to 64 bits.
    pub fn held(self) -> ir::Type {
        match self {
            RegisterKind::F32 => types::F32,
            RegisterKind::F64 => types::F64,
            _ => types::I64,
        }
    }
}

/// The limit on the members of a struct, nested ones included. Aliases can make their number grow
/// exponentially.
const MOST_MEMBERS: usize = 4096;

/// A value flattened to registers: one for a scalar, or one for each member of a struct, with its
/// byte offset as C would place it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ValueLayout {
    pub parts: SmallVec<[(RegisterKind, u32); 1]>,
    pub size: u32,
    alignment: u32,
}

/// The member types of an `!llvm.struct`. `None` for any other type, or a packed or bodiless
/// struct.
pub fn members(ty: Type<'_>) -> Option<Vec<Type<'_>>> {
    let (context, structure) = (ty.context, ty.context.as_defined(ty.id, "llvm.struct")?);
    context
        .parameter(structure, "has_body")
        .filter(|_| context.parameter(structure, "is_packed").is_none())?;
    let body = context.parameter(structure, "body").and_then(|body| context.as_array(body));
    body.unwrap_or_default()
        .iter()
        .map(|&it| Some(Type { id: context.as_type(it)?, ..ty }))
        .collect()
}

impl ValueLayout {
    pub fn of(ty: Type) -> Option<ValueLayout> {
        ValueLayout::within(ty, &mut { MOST_MEMBERS })
    }

    fn within(ty: Type, budget: &mut usize) -> Option<ValueLayout> {
        *budget = budget.checked_sub(1)?;
        if let Some(kind) = RegisterKind::of(ty) {
            let size = kind.stored().bytes();
            return Some(ValueLayout { parts: [(kind, 0)].into(), size, alignment: size });
        }
        let mut layout = ValueLayout { parts: SmallVec::new(), size: 0, alignment: 1 };
        for member in members(ty)? {
            let member = crate::stack::with_room(|| ValueLayout::within(member, budget))?;
            let start = layout.size.next_multiple_of(member.alignment);
            layout.parts.extend(member.parts.iter().map(|&(kind, offset)| (kind, start + offset)));
            (layout.size, layout.alignment) =
                (start + member.size, layout.alignment.max(member.alignment));
        }
        Some(ValueLayout { size: layout.size.next_multiple_of(layout.alignment), ..layout })
    }

    pub fn kinds(&self) -> impl Iterator<Item = RegisterKind> + Clone {
        self.parts.iter().map(|part| part.0)
    }
}

/// The layouts of a function's arguments and results.
#[derive(Clone, Debug, Default)]
pub struct Prototype {
    pub inputs: Vec<ValueLayout>,
    pub results: Vec<ValueLayout>,
}

impl Prototype {
    /// Equal for two functions if either can be called as the other.
    pub fn registers(&self) -> [Vec<ir::Type>; 2] {
        [&self.inputs, &self.results].map(|layouts| {
            layouts.iter().flat_map(ValueLayout::kinds).map(RegisterKind::stored).collect()
        })
    }
}
