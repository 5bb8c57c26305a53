//! The `dlti` dialect, whose attributes describe the layout of data and the target.

mod entries;

use rustc_hash::FxHashSet;

use super::interfaces::attributes::{invalid_attribute, unknown_attribute};
use crate::asm::brief;
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::dialect::Codec;
use crate::ir::constant::{AttributeData, TypeData};
use crate::ir::form::constant_codec;
use crate::ir::hooks::{DialectAttribute, DialectHooks, Holder};
use crate::ir::{Attribute, Module, Type};
use crate::keywords::MODULE;
use crate::limits::MAX_INTEGER_WIDTH;
use crate::verify::integers;
use entries::entries;

pub const HOOKS: DialectHooks = DialectHooks {
    codecs: &[(Codec::LayoutEntries, constant_codec!(entries::read_entries))],
    verify_attribute: Some(attribute),
    ..DialectHooks::new("dlti")
};

impl Module {
    /// The width of `index`, 64 by default. As in mlir-opt, only the outermost module's layout
    /// counts.
    pub(crate) fn index_width(&self) -> Result<u32, Diagnostic> {
        let layout =
            self.root().attribute("dlti.dl_spec").and_then(|it| entries(it, "dlti.dl_spec"));
        let is_index = |[key, _]: &[Attribute; 2]| key.as_type().is_some_and(Type::is_index);
        let Some([_, width]) = layout.into_iter().flatten().find(is_index) else { return Ok(64) };
        let width = width.as_integer().filter(|it| (1..=MAX_INTEGER_WIDTH as i128).contains(it));
        width.map(|width| width as u32).ok_or_else(|| {
            let message = "this module's data layout gives `index` a width that no integer has";
            Diagnostic::new(Code::InvalidAttribute, self.root().span(), message)
        })
    }
}

fn attribute(attribute: &DialectAttribute) -> Option<Diagnostic> {
    match (attribute.holder, attribute.name) {
        (Holder::Operation, "dl_spec" | "target_system_spec" | "map") => {}
        (Holder::Operation, _) => return unknown_attribute("dlti", attribute),
        _ => return None,
    }
    let name = format!("dlti.{}", attribute.name);
    let problem = match attribute.value.data() {
        AttributeData::Opaque(opaque, _) if opaque.has_name(&name) => return None,
        _ if let Some(entries) = entries(attribute.value, &name) => {
            key_problem(&entries).or_else(|| match attribute.name {
                "dl_spec" if attribute.operation.name() == MODULE => {
                    entries.iter().find_map(|&it| layout_problem(it))
                }
                "target_system_spec" => entries.iter().find_map(|&it| device_problem(it)),
                _ => None,
            })?
        }
        AttributeData::Defined(..) if attribute.value.upstream_name().is_none() => return None,
        _ => format!("must be a `#{name}`"),
    };
    invalid_attribute("dlti", attribute, &problem)
}

fn key_problem(entries: &[[Attribute; 2]]) -> Option<String> {
    let mut seen = FxHashSet::default();
    entries.iter().find_map(|[key, _]| match key.as_bytes() {
        Some([]) => Some("has an empty key".into()),
        _ => (!seen.insert(key.id))
            .then(|| format!("has the key {} twice", quoted(&key.to_string()))),
    })
}

fn device_problem([key, device]: [Attribute; 2]) -> Option<String> {
    let entries = entries(device, "dlti.target_device_spec");
    let has_type = entries.iter().flatten().any(|[key, _]| key.as_type().is_some());
    match &entries {
        Some(_) if has_type || key.as_type().is_some() => {
            Some("can have only strings as keys".into())
        }
        Some(entries) => key_problem(entries),
        None if matches!(device.data(), AttributeData::Defined(..) | AttributeData::Opaque(..)) => {
            None
        }
        None => Some("needs a `#dlti.target_device_spec` for each device".into()),
    }
}

fn layout_problem([key, value]: [Attribute; 2]) -> Option<String> {
    if let Some(ty) = key.as_type() {
        return type_layout_problem(ty, value).map(|wanted| format!("{wanted} for {}", brief(ty)));
    }
    match key.as_str()?.strip_prefix("dlti.")? {
        "endianness" => (!matches!(value.as_str(), Some("big" | "little")))
            .then(|| r#"needs "big" or "little" as its `dlti.endianness`"#.into()),
        "alloca_memory_space"
        | "program_memory_space"
        | "global_memory_space"
        | "default_memory_space"
        | "stack_alignment"
        | "mangling_mode"
        | "function_pointer_alignment"
        | "legal_int_widths" => None,
        _ if key.context.dialects.has_replacement() => None,
        name => Some(format!("has the unknown key {}", quoted(&format!("dlti.{name}")))),
    }
}

fn type_layout_problem(ty: Type, value: Attribute) -> Option<&'static str> {
    let is = |name| ty.context.as_defined(ty.id, name).is_some();
    // Where the ABI's alignment stands among the numbers. The preferred alignment follows it.
    let (lengths, abi, wanted) = match ty.data() {
        TypeData::Index => return value.as_integer().is_none().then_some("needs a width"),
        TypeData::Integer(..) | TypeData::Float(_) => {
            (1..=2, 0, "needs 1 or 2 alignments as `dense<…>` of `i64`")
        }
        _ if is("llvm.struct") => (1..=2, 0, "needs 1 or 2 alignments as `dense<…>` of `i64`"),
        _ if is("llvm.ptr") => (
            3..=4,
            1,
            "needs a size, 2 alignments and perhaps an index width as `dense<…>` of `i64`",
        ),
        TypeData::Defined(_) | TypeData::Opaque(_) => return None,
        _ => return Some("can have no entry"),
    };
    let is_i64 = matches!(value.data(), AttributeData::Dense(..))
        && value.ty().and_then(Type::element).and_then(Type::integer_width) == Some(64);
    match integers(value).ok().filter(|numbers| is_i64 && lengths.contains(&numbers.len())) {
        None => Some(wanted),
        Some(numbers) => {
            let preferred = *numbers.get(abi + 1)?;
            ((preferred as u64) < numbers[abi] as u64)
                .then_some("needs a preferred alignment of at least the ABI's")
        }
    }
}
