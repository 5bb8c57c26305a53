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

/// One kind, or the members of a struct, each at its offset as C would place it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Shape {
    pub parts: SmallVec<[(Kind, u32); 1]>,
    pub size: u32,
}

impl Shape {
    pub fn of(ty: Type) -> Option<Shape> {
        let context = ty.context;
        let Some(structure) = context.as_defined(ty.id, "llvm.struct") else {
            return Some(Shape::new([Kind::of(ty)?]));
        };
        let members = context.as_array(context.parameter(structure, "body")?)?.iter();
        let kinds = members.map(|&it| Kind::of(Type { id: context.as_type(it)?, ..ty }));
        let kinds: Vec<_> = kinds.collect::<Option<_>>()?;
        context.parameter(structure, "is_packed").is_none().then(|| Shape::new(kinds))
    }

    fn new(kinds: impl IntoIterator<Item = Kind>) -> Shape {
        let (mut shape, mut alignment) = (Shape::default(), 1);
        for kind in kinds {
            let size = kind.stored().bytes();
            let offset = shape.size.next_multiple_of(size);
            shape.parts.push((kind, offset));
            (shape.size, alignment) = (offset + size, alignment.max(size));
        }
        Shape { size: shape.size.next_multiple_of(alignment), ..shape }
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
