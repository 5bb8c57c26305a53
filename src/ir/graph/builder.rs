use super::edit::EMPTY_KEY;
use super::store::{NewOperation, Owner};
use super::{EditError, Module, RawBlockId, RawOperationId, RawRegionId};
use crate::diagnostic::{Span, quoted};
use crate::dialect::{Arity, Definition, Role};
use crate::ir::constant::NameId;
use crate::ir::layout::segment_sizes_name;
use crate::ir::{AttributeId, BlockId, RawAttributeId, RawTypeId, RegionId, TypeId, ValueId};

/// The parts of an operation, in generic form, for [`Module::build`].
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct OperationBuilder {
    name: String,
    operands: Vec<ValueId>,
    results: Vec<TypeId>,
    attributes: Vec<(String, AttributeId)>,
    successors: Vec<BlockId>,
    regions: usize,
}

impl OperationBuilder {
    /// Starts an operation with this name and no other parts.
    pub fn new(name: impl Into<String>) -> Self {
        OperationBuilder { name: name.into(), ..OperationBuilder::default() }
    }

    /// Adds operands.
    pub fn operands(mut self, values: impl IntoIterator<Item = ValueId>) -> Self {
        self.operands.extend(values);
        self
    }

    /// Adds results of these types.
    pub fn results(mut self, types: impl IntoIterator<Item = TypeId>) -> Self {
        self.results.extend(types);
        self
    }

    /// Sets an attribute or a property.
    pub fn attribute(mut self, name: impl Into<String>, value: AttributeId) -> Self {
        let name = name.into();
        self.attributes.retain(|(earlier, _)| *earlier != name);
        self.attributes.push((name, value));
        self
    }

    /// Adds successors.
    pub fn successors(mut self, blocks: impl IntoIterator<Item = BlockId>) -> Self {
        self.successors.extend(blocks);
        self
    }

    /// Adds `count` empty regions.
    pub fn regions(self, count: usize) -> Self {
        OperationBuilder { regions: self.regions + count, ..self }
    }
}

impl Module {
    /// Creates a detached operation. `complete` must add the default attributes and sort the list.
    pub(crate) fn add_built(
        &mut self,
        parts: OperationBuilder,
        complete: impl FnOnce(NameId, &mut Vec<(RawAttributeId, RawAttributeId)>),
    ) -> Result<RawOperationId, EditError> {
        if parts.name.is_empty() || parts.name.contains('\0') {
            return Err(EditError("the name of an operation cannot be empty or hold a NUL".into()));
        }
        let refusal = |problem: &str| EditError(format!("{} {problem}", quoted(&parts.name)));
        if parts.attributes.iter().any(|(name, _)| name.is_empty()) {
            return Err(refusal(EMPTY_KEY));
        }
        let operands = each(&parts.operands, |it| it.view(self)?.unless_gone())?;
        let successors = each(&parts.successors, |it| it.view(self)?.unless_gone())?;
        let results = each(&parts.results, |it| Ok(Some(it.view(self)?.id)))?;

        let (context, name) = (&self.context, self.context.intern_name(&parts.name));
        let mut attributes = each(&parts.attributes, |(key, value)| {
            Ok((context.string(key), value.view(self)?.id))
        })?;
        for (role, count) in
            [(Role::Operand, parts.operands.len()), (Role::Result, parts.results.len())]
        {
            if let Some(definition) = context.definition(name)
                && let Some(key) = segment_sizes_name(definition, role)
                && parts.attributes.iter().all(|(given, _)| given != key)
            {
                let sizes = only_segment_sizes(definition, role, count).ok_or_else(|| {
                    refusal(&format!(
                        "needs `{key}` to say which of its fields each {} belongs to",
                        role.noun()
                    ))
                })?;
                attributes
                    .push((context.string(key), context.dense_array(context.signless(32), sizes)));
            }
        }
        complete(name, &mut attributes);
        self.has_new_constants = true;
        Ok(self.store.add_operation(&NewOperation {
            name,
            operands: &operands,
            results: &results,
            attributes: &attributes,
            successors: &successors,
            regions: parts.regions,
            span: Span::empty(0),
        }))
    }

    /// Makes a block at the end of a region, with arguments of these types.
    ///
    /// # Panics
    ///
    /// If the region or a type is of another module.
    #[track_caller]
    pub fn push_block(
        &mut self,
        region: RegionId,
        arguments: impl IntoIterator<Item = TypeId>,
    ) -> BlockId {
        let arguments = Vec::from_iter(arguments.into_iter().map(|ty| self.ty(ty).id));
        let region = self.region(region).id;
        if self.region_at(region).operation().is_opaque() {
            self.start_changing();
        }
        let block = self.append_new_block(region, arguments);
        self.block_at(block).id()
    }

    /// Like [`push_block`](Self::push_block), for IR that is still being read.
    pub(crate) fn append_new_block(
        &mut self,
        region: RawRegionId,
        arguments: impl IntoIterator<Item = RawTypeId>,
    ) -> RawBlockId {
        let block = self.store.add_block();
        self.store.append_block(region, block);
        for ty in arguments {
            self.store.add_value(Some(ty), Owner::Block(block));
        }
        block
    }
}

fn each<Part, Raw>(
    parts: &[Part],
    check: impl Fn(&Part) -> Result<Raw, EditError>,
) -> Result<Vec<Raw>, EditError> {
    parts.iter().map(check).collect()
}

/// The segment sizes of `count` operands or results. `None` if the split is ambiguous, because
/// several optional or variadic fields could take the spare items.
fn only_segment_sizes(definition: &Definition, role: Role, count: usize) -> Option<Vec<i128>> {
    let is_single = definition.fields_of(role).map(|(_, field)| field.arity == Arity::One);
    let singles = is_single.clone().filter(|&is_single| is_single).count();
    let (open, spare) = (is_single.clone().count() - singles, count.saturating_sub(singles));
    (open <= 1 || spare == 0)
        .then(|| is_single.map(|is_single| if is_single { 1 } else { spare as i128 }).collect())
}
