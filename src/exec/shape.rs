//! How values lie in registers and in memory.

use cranelift_codegen::ir::{self, types};
use smallvec::SmallVec;

use crate::ir::Type;
use crate::ir::constant::{Signedness, TypeData};

/// What one register holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Integer { width: u32, is_unsigned: bool },
    F32,
    F64,
    Pointer,
}

impl Kind {
    pub fn of(ty: Type) -> Option<Kind> {
        let is = |name| ty.context.scalar_type(name) == Some(ty.id);
        match *ty.data() {
            TypeData::Integer(width @ 1..=64, signedness) => {
                Some(Kind::Integer { width, is_unsigned: signedness == Signedness::Unsigned })
            }
            TypeData::Index => Some(Kind::Integer { width: 64, is_unsigned: false }),
            TypeData::Float(_) => is("f32").then_some(Kind::F32).or(is("f64").then_some(Kind::F64)),
            TypeData::Function { .. } => Some(Kind::Pointer),
            _ => ty.context.as_defined(ty.id, "llvm.ptr").map(|_| Kind::Pointer),
        }
    }

    /// The same bits, whatever their sign is taken to be.
    pub fn signless(self) -> Kind {
        self.width().map_or(self, |width| Kind::Integer { width, is_unsigned: false })
    }

    pub fn width(self) -> Option<u32> {
        if let Kind::Integer { width, .. } = self { Some(width) } else { None }
    }

    pub fn is_float(self) -> bool {
        matches!(self, Kind::F32 | Kind::F64)
    }

    /// In memory, and between functions.
    pub fn stored(self) -> ir::Type {
        match self.width() {
            Some(..=8) => types::I8,
            Some(..=16) => types::I16,
            Some(..=32) => types::I32,
            _ => self.held(),
        }
    }

    /// Within a function, where every integer is extended to 64 bits with zeros.
    pub fn held(self) -> ir::Type {
        match self {
            Kind::F32 => types::F32,
            Kind::F64 => types::F64,
            _ => types::I64,
        }
    }
}

/// How many types one struct may hold, at any depth. Aliases can make that grow exponentially.
const MOST_MEMBERS: usize = 4096;

/// One kind, or all that are in a struct, each at its offset as C would place it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shape {
    pub parts: SmallVec<[(Kind, u32); 1]>,
    pub size: u32,
    alignment: u32,
}

/// Those of a struct that is neither packed nor opaque.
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

impl Shape {
    pub fn of(ty: Type) -> Option<Shape> {
        Shape::within(ty, &mut { MOST_MEMBERS })
    }

    fn within(ty: Type, budget: &mut usize) -> Option<Shape> {
        *budget = budget.checked_sub(1)?;
        if let Some(kind) = Kind::of(ty) {
            let size = kind.stored().bytes();
            return Some(Shape { parts: [(kind, 0)].into(), size, alignment: size });
        }
        let mut shape = Shape { parts: SmallVec::new(), size: 0, alignment: 1 };
        for member in members(ty)? {
            let member = crate::stack::with_room(|| Shape::within(member, budget))?;
            let start = shape.size.next_multiple_of(member.alignment);
            shape.parts.extend(member.parts.iter().map(|&(kind, offset)| (kind, start + offset)));
            (shape.size, shape.alignment) =
                (start + member.size, shape.alignment.max(member.alignment));
        }
        Some(Shape { size: shape.size.next_multiple_of(shape.alignment), ..shape })
    }

    pub fn kinds(&self) -> impl Iterator<Item = Kind> + Clone {
        self.parts.iter().map(|part| part.0)
    }
}

/// The shapes of a function's arguments and results.
#[derive(Clone, Debug, Default)]
pub struct Prototype {
    pub inputs: Vec<Shape>,
    pub results: Vec<Shape>,
}

impl Prototype {
    /// Equal for two functions if either can be called as the other.
    pub fn registers(&self) -> [Vec<ir::Type>; 2] {
        [&self.inputs, &self.results]
            .map(|shapes| shapes.iter().flat_map(Shape::kinds).map(Kind::stored).collect())
    }
}
