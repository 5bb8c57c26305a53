//! Global variables, aliases and the other operations at the level of a module, and their uses.

use rustc_hash::FxHashMap;

use super::types::{address_space, array_of, is_any, is_foreign_itself, may_be, target_name};
use crate::asm::brief;
use crate::diagnostic::quoted;
use crate::dialect::Trait;
use crate::ir::constant::AttributeData;
use crate::ir::{Attribute, Operation, RawAttributeId, RawOperationId, Region, Type};
use crate::keywords::Linkage;
use crate::upstream::interfaces::effects::has_effects;
use crate::upstream::interfaces::regions::terminator;
use crate::verify::{Known, Subject, Typed, Verdict, counted, fail, if_known, require};

pub fn require_module(op: &Subject) -> Verdict {
    let parent = op.operation.parent().and_then(Operation::upstream_definition).known()?;
    require!(
        parent.has(Trait::SymbolTable) && parent.has(Trait::Isolated),
        code = InvalidStructure,
        "must stand directly in a module"
    );
    Ok(())
}

fn linkage(op: &Subject) -> Verdict<Linkage> {
    op.attribute("linkage")?.as_linkage().known()
}

/// The type in the attribute `name`, which must be one that a global can have.
fn stored_type<'a>(op: &Subject<'a>, name: &str) -> Verdict<Type<'a>> {
    let ty = op.attribute(name)?.as_type().known()?;
    let is_sizeless =
        is_any(op.context(), ty.id, &["llvm.void", "llvm.token", "llvm.metadata", "llvm.label"]);
    require!(
        !is_sizeless && !is_foreign_itself(ty.data()),
        code = InvalidType,
        "needs a type that LLVM can store, but has {}",
        brief(ty)
    );
    Ok(ty)
}

pub fn global(op: &Subject) -> Verdict {
    if_known(require_module(op))?;
    let (ty, value, linkage) =
        (stored_type(op, "global_type")?, op.attribute("value").ok(), linkage(op)?);
    if let Some(text) = value.and_then(Attribute::as_bytes) {
        super::constants::require_string_type(ty, text)?;
    }
    if let Some(name) = target_name(ty) {
        require!(
            name.starts_with("spirv."),
            code = InvalidType,
            "cannot have the type {}",
            brief(ty)
        );
        require!(value.is_none(), "has a target's type, so only a region can initialize it");
    }
    require!(
        linkage != Linkage::Common || value.is_none_or(may_be_zero),
        "has `common` linkage, so its value must be zero"
    );
    require!(
        linkage != Linkage::Appending || ty.is_open() || array_of(op.context(), ty.id).is_some(),
        "has `appending` linkage, so it needs an array type, but has {}",
        brief(ty)
    );
    op.block("initializer")?;
    require!(value.is_none(), "can have a value or a region, but not both");
    let result = initializer(op)?;
    require!(
        op.same(result.ty, ty),
        at = result,
        "is a {}, but its region returns {result}",
        brief(ty)
    );
    Ok(())
}

fn may_be_zero(value: Attribute) -> bool {
    match value.data() {
        AttributeData::Integer(_, integer) => *integer == 0,
        AttributeData::Float(..) => value.as_float() == Some(0.0),
        // The last byte of a float holds the sign of a negative zero.
        AttributeData::Dense(ty, bytes) => {
            let is_float = Type { context: value.context, id: *ty }
                .element_or_self()
                .integer_width()
                .is_none();
            bytes.iter().all(|&byte| byte == 0 || (is_float && byte == 0x80))
        }
        AttributeData::Array(_) => value
            .as_array()
            .into_iter()
            .flatten()
            .all(|it| it.as_array().is_some() || may_be_zero(it)),
        AttributeData::String(..) | AttributeData::BigInteger(..) => false,
        _ => value.upstream_name().is_none(),
    }
}

/// What the region of a global or an alias returns.
fn initializer<'a>(op: &Subject<'a>) -> Verdict<Typed<'a>> {
    let body = op.block("initializer")?;
    if let Some(inner) = body.operations().find(|&it| has_effects(it)) {
        fail!("is initialized by a constant, so `{}` cannot stand in its region", inner.name());
    }
    match terminator(body, "llvm.return")?.operands().next() {
        Some(value) => Typed::of(value),
        None => fail!("needs its region to return a value"),
    }
}

fn require_defining_linkage(op: &Subject) -> Verdict {
    let linkage = linkage(op)?;
    let is_refused = match linkage {
        Linkage::AvailableExternally => op.name() == "mlir.ifunc",
        _ => matches!(linkage, Linkage::Appending | Linkage::Common | Linkage::ExternWeak),
    };
    require!(!is_refused, "cannot have `{linkage}` linkage");
    Ok(())
}

pub fn alias(op: &Subject) -> Verdict {
    stored_type(op, "alias_type")?;
    require_defining_linkage(op)?;
    let result = initializer(op)?;
    require!(
        may_be(result.ty, "llvm.ptr"),
        at = result,
        "needs its region to return a pointer, but gets {result}"
    );
    Ok(())
}

pub fn indirect_function(op: &Subject) -> Verdict {
    require_defining_linkage(op)?;
    let ty = op.attribute("resolver_type")?.as_type().known()?;
    require!(
        may_be(ty, "llvm.ptr"),
        "needs a pointer as the type of its resolver, but has {}",
        brief(ty)
    );
    let resolver = op.symbol(op.attribute("resolver")?)?.as_function().known()?;
    require!(
        !resolver.is_external() && resolver.linkage() != Some(Linkage::AvailableExternally),
        code = InvalidSymbol,
        "needs a resolver that this module defines"
    );
    let (_, results) = resolver.ty().signature().known()?;
    require!(
        results.iter().any(|&it| may_be(it, "llvm.ptr")),
        code = TypeMismatch,
        "needs a resolver that returns a pointer"
    );
    Ok(())
}

pub fn address_of(op: &Subject) -> Verdict {
    let (target, result) = (op.symbol(op.attribute("global_name")?)?, op.typed("res")?);
    let wanted = match target.name() {
        "llvm.mlir.global" => target.attribute("addr_space").map_or(Some(0), Attribute::as_integer),
        "llvm.mlir.alias" => {
            let end =
                target.regions().next().and_then(Region::entry_block).and_then(|it| it.last());
            end.and_then(|end| address_space(end.operands().next()?.ty()?))
        }
        _ => None,
    };
    let (wanted, found) = wanted.zip(address_space(result.ty)).known()?;
    require!(
        wanted == found,
        at = result,
        "refers to a global in the address space {wanted}, but gives {result}"
    );
    Ok(())
}

pub fn local_equivalent(op: &Subject) -> Verdict {
    let target = op.symbol(op.attribute("function_name")?)?;
    let linkage = target.attribute("linkage").and_then(Attribute::as_linkage);
    require!(
        linkage != Some(Linkage::ExternWeak),
        code = InvalidSymbol,
        "cannot refer to a function with `extern_weak` linkage"
    );
    Ok(())
}

pub fn block_address(op: &Subject) -> Verdict {
    let AttributeData::Defined(address, _) = op.attribute("block_addr")?.data() else {
        return Ok(());
    };
    let parameter = |name| op.context().parameter(address, name).known();
    let function = op.symbol(op.operation.module().attribute_at(parameter("function")?))?;
    require!(function.name() == "llvm.func", code = InvalidSymbol, "must refer to `llvm.func`");
    require!(
        tagged(op, function, parameter("tag")?)?.is_some(),
        code = InvalidSymbol,
        "refers to a tag that no `llvm.blocktag` of its function has"
    );
    Ok(())
}

pub fn block_tag(op: &Subject) -> Verdict {
    let function = op.operation.ancestors().find(|it| it.name() == "llvm.func").known()?;
    let first = tagged(op, function, op.attribute("tag")?.id)?;
    require!(first == Some(op.operation.raw_id()), "repeats a tag that its function already has");
    Ok(())
}

pub fn has_block_tags(function: Operation) -> bool {
    function.descendants().any(|it| it.name() == "llvm.blocktag")
}

/// The first `llvm.blocktag` of a function that has this tag.
fn tagged(
    op: &Subject,
    function: Operation,
    tag: RawAttributeId,
) -> Verdict<Option<RawOperationId>> {
    let mut memo = op.memo.borrow_mut();
    let tags = memo.block_tags.entry(function.raw_id()).or_insert_with(|| {
        let mut tags = FxHashMap::default();
        for label in function.descendants().filter(|it| it.name() == "llvm.blocktag") {
            tags.entry(label.attribute("tag")?.id).or_insert(label.raw_id());
        }
        Some(tags)
    });
    Ok(tags.as_ref().known()?.get(&tag).copied())
}

/// `global_ctors` and `global_dtors`, whose functions are in the attribute `name`.
pub fn constructors(op: &Subject, name: &str) -> Verdict {
    let list = |name| op.attribute(name)?.as_array().known();
    let count = list(name)?.len();
    for function in list(name)?.filter_map(|it| op.symbol(it).ok()?.as_function()) {
        require!(!function.is_external(), code = InvalidSymbol, "needs functions with a body");
    }
    for other in ["priorities", "data"] {
        let found = list(other)?.len();
        require!(
            found == count,
            "has {}, but {found} in its `{other}`",
            counted(count, "function")
        );
    }
    let is_datum = |it: Attribute| {
        matches!(it.data(), AttributeData::SymbolReference(_) | AttributeData::Opaque(..))
            || it.upstream_name() == Some("llvm.zero")
    };
    require!(
        list("data")?.all(is_datum),
        "needs a symbol or `#llvm.zero` as each entry of its `data`"
    );
    Ok(())
}

pub fn comdat(op: &Subject) -> Verdict {
    let other =
        op.block("body")?.operations().find(|it| it.name() != "llvm.comdat_selector").known()?;
    fail!(
        code = InvalidStructure,
        "can hold only `llvm.comdat_selector`, but has {}",
        quoted(other.name())
    )
}

pub fn module_flags(op: &Subject) -> Verdict {
    if_known(require_module(op))?;
    let is_flag = |it: Attribute| match it.data() {
        AttributeData::Defined(..) => {
            it.upstream_name().is_none_or(|name| name == "llvm.mlir.module_flag")
        }
        data => matches!(data, AttributeData::Opaque(..)),
    };
    require!(
        op.attribute("flags")?.as_array().known()?.all(is_flag),
        "needs an `#llvm.mlir.module_flag` as each of its flags"
    );
    Ok(())
}
