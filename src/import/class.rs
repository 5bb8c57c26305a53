//! Finds the record that a C++ class name stands for, in any dump of the import.

use rustc_hash::FxHashMap;

use super::record::{Dumps, Record};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClassSort {
    Operation,
    Type,
    Attribute,
    Enum,
    TypeInterface,
    AttributeInterface,
}

/// The TableGen classes whose records generate a C++ class, and the field with that class's name.
const GENERATORS: [(&str, ClassSort, &str); 7] = [
    ("Op", ClassSort::Operation, "!name"),
    ("TypeDef", ClassSort::Type, "cppClassName"),
    ("AttrDef", ClassSort::Attribute, "cppClassName"),
    ("EnumInfo", ClassSort::Enum, "className"),
    // Before MLIR 21, every enum was one of these.
    ("EnumAttrInfo", ClassSort::Enum, "className"),
    ("TypeInterface", ClassSort::TypeInterface, "cppInterfaceName"),
    ("AttrInterface", ClassSort::AttributeInterface, "cppInterfaceName"),
];

#[derive(Debug)]
struct Class {
    sort: ClassSort,
    /// `::namespace::Name`
    path: String,
    dump: usize,
    record: String,
}

/// The generated classes, by their names without a namespace.
#[derive(Debug, Default)]
pub struct Classes(FxHashMap<String, Vec<Class>>);

impl Classes {
    pub fn add(&mut self, dumps: &Dumps, dump: usize) {
        for (generator, sort, field) in GENERATORS {
            for record in dumps.instances_in(dump, generator) {
                let name = match record.text(field).split_once('_') {
                    Some((_, name)) if sort == ClassSort::Operation => name,
                    _ => record.text(field),
                };
                let path = format!("::{}::{name}", record.namespace()).replace("::::", "::");
                let namesakes = self.0.entry(name.into()).or_default();
                if !namesakes.iter().any(|it| it.sort == sort && it.path == path) {
                    namesakes.push(Class { sort, path, dump, record: record.name().into() });
                }
            }
        }
    }
}

impl<'a> Record<'a> {
    /// The record of the class that C++ in this record's namespace means by `name`.
    pub fn class(self, name: &str) -> Option<(ClassSort, Record<'a>)> {
        let namesakes = self.dumps.classes.0.get(name.rsplit("::").next()?)?;
        let at = |path: &str| namesakes.iter().find(|it| it.path == path);
        let own = format!("::{}", self.namespace());
        let outwards = std::iter::successors(Some(&*own), |it| Some(it.rsplit_once("::")?.0));
        // Nearly every project has `using namespace mlir`.
        let mut scopes = outwards.chain(["::mlir"]).map(|it| it.trim_end_matches("::"));
        // Any other `using` is out of sight, so a name may lack its outer namespaces, or inner ones.
        let by_suffix = || {
            let suffix = format!("::{name}");
            let mut all = namesakes.iter().filter(|it| it.path.ends_with(&suffix));
            let only = all.next().filter(|_| all.next().is_none());
            only.filter(|it| name.contains("::") || it.path.starts_with(&format!("{own}::")))
        };
        let found = match name.starts_with("::") {
            true => at(name),
            false => scopes.find_map(|scope| at(&format!("{scope}::{name}"))).or_else(by_suffix),
        }?;
        Some((found.sort, self.dumps.named(found.dump, &found.record)?))
    }

    pub fn class_of(self, sort: ClassSort, name: &str) -> Option<Record<'a>> {
        self.class(name).filter(|found| found.0 == sort).map(|found| found.1)
    }
}

/// The builtin classes of types and attributes that files name without `mlir::`, less the ending
/// `Type` or `Attr`.
const BUILTIN: &str = "AffineMap Array BaseMemRef Bool Complex DenseArray DenseBoolArray \
    DenseElements DenseF32Array DenseF64Array DenseFPElements DenseI8Array DenseI16Array \
    DenseI32Array DenseI64Array DenseIntElements DenseIntOrFPElements DenseResourceElements \
    DenseStringElements Dictionary Distinct Elements FlatSymbolRef Float Function Index Integer \
    IntegerSet Location MemRef None RankedTensor Shaped SparseElements StridedLayout String \
    SymbolRef Tensor Tuple Type Typed Unit UnrankedMemRef UnrankedTensor Vector";

/// Upstream's classes that hold builtin types, and so have no parser of their own.
const OF_BUILTIN_TYPES: [&str; 3] =
    ["spirv::ScalarType", "spirv::CompositeType", "spirv::SPIRVType"];

/// Whether MLIR's own parser reads every value of a class that no record describes. ODS lets any
/// other class have a `parse` method, which reads a value without its `#name` or `!name`.
pub fn is_parsed_by_mlir(class: &str) -> bool {
    let class = class.trim_start_matches("::");
    if let Some(name) = class.strip_prefix("mlir::") {
        return !name.contains("::") || OF_BUILTIN_TYPES.contains(&name);
    }
    let stem = class.strip_suffix("Attr").or_else(|| class.strip_suffix("Type"));
    matches!(class, "" | "Type" | "Attribute")
        || stem.is_some_and(|stem| BUILTIN.split(' ').any(|it| it == stem))
}
