//! Types and attributes as users see them. Both display as MLIR.

use std::borrow::Cow;

use super::{
    AttributeData, Context, DYNAMIC, RawAttributeId, RawTypeId, Scalar, Signedness, TypeData,
};
use crate::ir::hooks::Signature;

macro_rules! view {
    ($(#[$doc:meta])* $name:ident, $id:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub struct $name<'m> {
            pub(crate) context: &'m Context,
            pub(crate) id: $id,
        }

        impl $name<'_> {
            #[inline]
            pub(crate) fn raw_id(self) -> $id {
                self.id
            }
        }

        /// Views from separately created modules are never equal.
        impl PartialEq for $name<'_> {
            fn eq(&self, other: &Self) -> bool {
                self.id == other.id && std::ptr::eq(self.context, other.context)
            }
        }

        impl Eq for $name<'_> {}
    };
}

view! {
    /// A type.
    Type, RawTypeId
}
view! {
    /// An attribute.
    Attribute, RawAttributeId
}

impl<'m> Type<'m> {
    pub(crate) fn data(self) -> &'m TypeData {
        self.context.ty(self.id)
    }

    /// The bit width of an integer type.
    pub fn integer_width(self) -> Option<u32> {
        if let TypeData::Integer(width, _) = self.data() { Some(*width) } else { None }
    }

    /// Whether an integer type is `si…` or `ui…`. `None` for a signless one, and any other type.
    pub fn is_signed(self) -> Option<bool> {
        match self.data() {
            TypeData::Integer(_, Signedness::Signed) => Some(true),
            TypeData::Integer(_, Signedness::Unsigned) => Some(false),
            _ => None,
        }
    }

    /// The bit width of a float type.
    pub fn float_width(self) -> Option<u32> {
        if let TypeData::Float(float) = self.data() { Some(float.width()) } else { None }
    }

    /// Whether this is the `index` type.
    pub fn is_index(self) -> bool {
        *self.data() == TypeData::Index
    }

    /// The sizes of a ranked tensor, memref or vector, with `None` for a `?`.
    pub fn shape(self) -> Option<impl ExactSizeIterator<Item = Option<u64>> + use<'m>> {
        Some(self.data().shape()?.iter().map(|&size| (size != DYNAMIC).then_some(size as u64)))
    }

    /// The element type of a tensor, memref, vector or complex type.
    pub fn element(self) -> Option<Type<'m>> {
        let id = if let TypeData::Complex(element) = self.data() {
            *element
        } else {
            self.data().element()?
        };
        Some(Type { id, ..self })
    }

    /// For each size of a vector, whether it is scalable, as in `vector<[4]xf32>`.
    pub fn scalable_dimensions(self) -> Option<&'m [bool]> {
        if let TypeData::Vector { scalable, .. } = self.data() { Some(scalable) } else { None }
    }

    /// The encoding of a tensor, if it has one.
    pub fn encoding(self) -> Option<Attribute<'m>> {
        let TypeData::Tensor { encoding, .. } = *self.data() else { return None };
        Some(Attribute { context: self.context, id: encoding? })
    }

    /// The layout of a memref, unless that is the identity.
    pub fn layout(self) -> Option<Attribute<'m>> {
        let TypeData::MemRef { layout, .. } = *self.data() else { return None };
        Some(Attribute { context: self.context, id: layout? })
    }

    /// The memory space of a memref, unless that is the default.
    pub fn memory_space(self) -> Option<Attribute<'m>> {
        let TypeData::MemRef { space, .. } = *self.data() else { return None };
        Some(Attribute { context: self.context, id: space? })
    }

    /// The types in a tuple.
    pub fn as_tuple(self) -> Option<impl ExactSizeIterator<Item = Type<'m>> + use<'m>> {
        let TypeData::Tuple(types) = self.data() else { return None };
        Some(types.iter().map(move |&id| Type { id, ..self }))
    }

    /// The inputs and the results of a function type or an `!llvm.func`.
    pub fn signature(self) -> Option<(Vec<Type<'m>>, Vec<Type<'m>>)> {
        let views = |types: &[RawTypeId]| types.iter().map(|&id| Type { id, ..self }).collect();
        self.context.signature(self.id).map(|it| (views(&it.inputs), views(&it.results)))
    }
}

impl Context {
    pub fn signature(&self, ty: RawTypeId) -> Option<Signature<'_>> {
        match self.ty(ty) {
            TypeData::Function { inputs, results } => Some(Signature {
                inputs: inputs.into(),
                results: results.into(),
                is_variadic: false,
            }),
            _ => (self.type_hooks(ty)?.signature)(self, ty),
        }
    }
}

impl<'m> Attribute<'m> {
    pub(crate) fn data(self) -> &'m AttributeData {
        self.context.attribute(self.id)
    }

    /// The attribute's type, as in `1 : i32`.
    pub fn ty(self) -> Option<Type<'m>> {
        Some(Type { context: self.context, id: self.data().ty()? })
    }

    /// The value of an `i1`.
    pub fn as_bool(self) -> Option<bool> {
        Some(self.as_integer().filter(|_| self.ty().and_then(Type::integer_width) == Some(1))? != 0)
    }

    /// The value of an integer that fits in an `i128`. Signless is read as signed, but `true` is 1.
    pub fn as_integer(self) -> Option<i128> {
        self.context.as_integer(self.id)
    }

    /// The value of a float, rounded if its type is wider than `f64`.
    pub fn as_float(self) -> Option<f64> {
        match (self.data(), self.ty()?.data()) {
            (AttributeData::Float(_, bits), TypeData::Float(float)) => Some(float.decode(*bits)),
            _ => None,
        }
    }

    /// The bytes of a string, which need not be UTF-8.
    pub fn as_bytes(self) -> Option<&'m [u8]> {
        if let AttributeData::String(bytes, _) = self.data() { Some(bytes) } else { None }
    }

    /// The text of a string that is UTF-8.
    pub fn as_str(self) -> Option<&'m str> {
        str::from_utf8(self.as_bytes()?).ok()
    }

    /// The type that a type attribute holds.
    pub fn as_type(self) -> Option<Type<'m>> {
        Some(Type { context: self.context, id: self.context.as_type(self.id)? })
    }

    /// The names in a symbol reference, outermost first.
    pub fn as_symbol_path(self) -> Option<Vec<Cow<'m, str>>> {
        let AttributeData::SymbolReference(path) = self.data() else { return None };
        Some(path.iter().map(|&name| self.context.text(name)).collect())
    }

    /// The elements of an array.
    pub fn as_array(self) -> Option<impl ExactSizeIterator<Item = Attribute<'m>>> {
        Some(self.context.as_array(self.id)?.iter().map(move |&id| Attribute { id, ..self }))
    }

    /// The entries of a dictionary, sorted by key.
    pub fn as_dictionary(
        self,
    ) -> Option<impl ExactSizeIterator<Item = (Cow<'m, str>, Attribute<'m>)>> {
        Some(self.context.entries(self.context.as_dictionary(self.id)?))
    }

    /// The value that a dictionary has for `key`.
    pub fn entry(self, key: &str) -> Option<Attribute<'m>> {
        let mut entries = self.context.as_dictionary(self.id)?.iter();
        let &(_, id) = entries.find(|(it, _)| self.context.bytes(*it) == key.as_bytes())?;
        Some(Attribute { id, ..self })
    }

    /// Whether this is a `dense<…>` with one value for all its elements.
    pub fn is_splat(self) -> bool {
        self.context.is_splat(self.id)
    }

    /// The element type and the memory of the numbers in an `array<…>` or a `dense<…>`. Each number
    /// is little-endian and padded with zeros to whole bytes. A splat has only one element.
    pub fn as_raw_elements(self) -> Option<(Type<'m>, &'m [u8])> {
        let (id, bytes) = match self.data() {
            AttributeData::DenseArray(element, bytes) => (*element, bytes),
            AttributeData::Dense(ty, bytes) => (self.context.shaped(*ty).element()?, bytes),
            _ => return None,
        };
        Some((Type { context: self.context, id }, bytes))
    }

    /// The sizes of dense, sparse or resource elements, even if their type is a dialect's.
    pub fn elements_shape(self) -> Option<impl ExactSizeIterator<Item = u64> + use<'m>> {
        use AttributeData::{Dense, DenseStrings, Resource, Sparse};
        let (Dense(ty, _) | DenseStrings(ty, _) | Resource(ty, _) | Sparse { ty, .. }) =
            self.data()
        else {
            return None;
        };
        let shape = self.context.shaped(*ty).shape().filter(|it| !it.contains(&DYNAMIC))?;
        Some(shape.iter().map(|&size| size as u64))
    }

    /// The strings of a `dense<…>`, which need not be UTF-8. A splat has only one.
    pub fn as_strings(self) -> Option<impl ExactSizeIterator<Item = &'m [u8]> + use<'m>> {
        let AttributeData::DenseStrings(_, strings) = self.data() else { return None };
        Some(strings.iter().map(|string| &**string))
    }

    /// The key of a `dense_resource<…>`. [Its module](crate::ir::Module::resource_elements) has the data.
    pub fn as_resource_key(self) -> Option<&'m str> {
        if let AttributeData::Resource(_, key) = self.data() { Some(key) } else { None }
    }

    /// The integers of an `array<…>` or a `dense<…>`, read as by [`as_integer`](Self::as_integer).
    /// `None` if the element type is too wide for an `i128`. A splat is expanded lazily.
    pub fn as_integers(self) -> Option<impl ExactSizeIterator<Item = i128> + use<'m>> {
        let (_, scalar, elements) = self.context.elements(self.id)?;
        scalar.fits_i128().then(|| elements.map(move |it| scalar.read(it).unwrap_or_default()))
    }

    /// The floats of an `array<…>` or a `dense<…>`.
    pub fn as_floats(self) -> Option<impl ExactSizeIterator<Item = f64> + use<'m>> {
        let (_, scalar @ Scalar::Float(float), elements) = self.context.elements(self.id)? else {
            return None;
        };
        Some(
            elements
                .map(move |element| float.decode(scalar.read(element).unwrap_or_default() as u128)),
        )
    }
}

impl Context {
    pub fn entries<'m>(
        &'m self,
        entries: &'m [(RawAttributeId, RawAttributeId)],
    ) -> impl ExactSizeIterator<Item = (Cow<'m, str>, Attribute<'m>)> {
        entries.iter().map(|&(key, id)| (self.text(key), Attribute { context: self, id }))
    }
}
