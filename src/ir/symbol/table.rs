use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::references::{NewNames, referenced_by, retarget};
use super::{NAME, SymbolName};
use crate::diagnostic::quoted;
use crate::dialect::Trait;
use crate::ir::{
    Block, EditError, Module, Operation, OperationId, RawAttributeId, RawBlockId, RawOperationId,
    Region,
};
use crate::syntax::Evidence;

/// The symbols directly in one operation.
///
/// The table stays up to date however its module is changed. It works only with that one module,
/// and not with a clone of the module.
///
/// An [opaque](Operation::is_opaque) operation is included if it is a [`Symbol`](crate::Symbol) in
/// the text. That is a guess, which can mistake a use for a definition.
///
/// ```
/// use mlirkit::ir::{Module, OperationBuilder, SymbolTable};
///
/// let mut module = Module::parse("func.func private @taken()")?;
/// let mut table = SymbolTable::new(module.root());
/// let new = module.build(OperationBuilder::new("demo.global").attribute("sym_name", module.string("taken")))?;
/// assert_eq!(table.insert(&mut module, new)?, "taken_0");
/// assert_eq!(table.lookup(&module, "taken_0"), Some(new));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct SymbolTable {
    module: u64,
    owner: RawOperationId,
    /// Indexed by [`Evidence`], then by name. An entry may since have been moved, erased or
    /// renamed.
    candidates: [FxHashMap<RawAttributeId, SmallVec<[RawOperationId; 2]>>; 3],
    /// How many entries of the module's `symbol_log` are already in `candidates`.
    log_position: usize,
    /// The next suffix to try. It only grows, so many inserts of one name take linear time.
    next_suffix: u64,
    /// The table that the latest insert moved a symbol from, cached so that it is not rebuilt.
    last_origin: Option<Box<SymbolTable>>,
}

/// Maps the old table and name of each moved symbol to its new module's identity and its operation.
pub type MovedSymbols = FxHashMap<(RawOperationId, String), (u64, RawOperationId)>;

impl SymbolTable {
    /// The table of a `builtin.module` or the like.
    pub fn new(owner: Operation) -> Self {
        let mut table = SymbolTable {
            module: owner.module.identity.number(),
            owner: owner.id,
            candidates: Default::default(),
            log_position: owner.module.symbol_log.len(),
            next_suffix: 0,
            last_origin: None,
        };
        owner.children().for_each(|child| table.note(child));
        table
    }

    /// The symbol called `name`. Always `None` if `module` is not the table's own module.
    ///
    /// Symbols added by other means since the table's own last change are searched linearly.
    pub fn lookup(&self, module: &Module, name: &str) -> Option<OperationId> {
        self.member(module, name).map(Operation::id)
    }

    fn member<'m>(&self, module: &'m Module, name: &str) -> Option<Operation<'m>> {
        self.refuse_other_module(module).ok()?;
        Some(module.operation_at(self.find(module, module.context.string(name))?))
    }

    /// The first operation that defines `name`, among those with the strongest evidence.
    pub(crate) fn find(&self, module: &Module, name: RawAttributeId) -> Option<RawOperationId> {
        [Evidence::Certain, Evidence::Shape, Evidence::Place].into_iter().find_map(|evidence| {
            let known = self.candidates[evidence as usize].get(&name).into_iter().flatten();
            known.chain(&module.symbol_log[self.log_position..]).copied().find(|&id| {
                let symbol = module.operation_at(id);
                is_in(symbol, self.owner)
                    && symbol.possible_symbol() == Some(SymbolName { name, evidence })
            })
        })
    }

    /// Each name that was certainly defined when the table was made, with all its definitions.
    pub(crate) fn definitions(
        &self,
    ) -> impl ExactSizeIterator<Item = (RawAttributeId, &[RawOperationId])> {
        self.candidates[Evidence::Certain as usize].iter().map(|(&name, all)| (name, &all[..]))
    }

    /// Moves a symbol to the end of the table, and returns its name. If the name is taken, the
    /// symbol gains a suffix; an opaque symbol is refused instead.
    ///
    /// If the symbol comes from another table, the references inside it are updated as by
    /// [`move_to`](Self::move_to). Otherwise no reference is changed.
    pub fn insert(
        &mut self,
        module: &mut Module,
        symbol: OperationId,
    ) -> Result<String, EditError> {
        self.catch_up(module)?;
        let operation = symbol.view(module)?;
        let raw = operation.id;
        let [old, new] = self.names_for(module, operation)?;
        let origin = operation.parent().filter(|parent| parent.id != self.owner);
        let mut new_names = NewNames::default();
        if let Some(origin) = origin {
            let last_origin = self.last_origin.take().filter(|it| it.owner == origin.id);
            let mut last_origin = last_origin.unwrap_or_else(|| Box::new(SymbolTable::new(origin)));
            last_origin.catch_up(module)?;
            new_names = self.new_names(module, &last_origin, operation, [&old, &new])?;
            self.last_origin = Some(last_origin);
        }
        let origin = origin.map(Operation::raw_id);
        self.place(module, symbol, [&old, &new], &new_names)?;
        module.moved_symbols.extend(origin.map(|origin| ((origin, old), (self.module, raw))));
        Ok(new)
    }

    /// Erases the symbol called `name`. References to the symbol are not changed.
    pub fn erase(&mut self, module: &mut Module, name: &str) -> Result<(), EditError> {
        let symbol = self.existing(module, name)?;
        module.erase(symbol)
    }

    /// Moves the symbol called `name` into a table of another module, by [`Module::copy`], and
    /// returns its name there. The name gains a suffix if it is taken.
    ///
    /// References inside the symbol are updated if they name the symbol itself or a symbol moved to
    /// the same table earlier, so move a callee before its caller. Other references keep their
    /// names, as in linking. The move is refused if a reference would then mean another definition,
    /// or if a reference that must change is in opaque text. References in the symbols left behind
    /// are not changed.
    pub fn move_to(
        &mut self,
        module: &mut Module,
        name: &str,
        (table, target): (&mut SymbolTable, &mut Module),
    ) -> Result<String, EditError> {
        let symbol = self.existing(module, name)?;
        module.erasable(module.operation(symbol).id)?;
        table.catch_up(target)?;
        table.body(target)?;
        let original = module.operation(symbol);
        let [old, new] = table.names_for(target, original)?;
        let new_names = table.new_names(target, self, original, [&old, &new])?;
        let copy = target.copy(original)?;
        table.place(target, copy, [&old, &new], &new_names)?;
        module.moved_symbols.insert((self.owner, old), (table.module, target.operation(copy).id));
        self.erase(module, name).map(|()| new)
    }

    fn refuse_other_module(&self, module: &Module) -> Result<(), EditError> {
        let is_own = module.identity.number() == self.module;
        is_own
            .then_some(())
            .ok_or_else(|| EditError("this symbol table is of another module".into()))
    }

    fn note(&mut self, symbol: Operation) {
        let Some(SymbolName { name, evidence }) =
            symbol.possible_symbol().filter(|_| is_in(symbol, self.owner))
        else {
            return;
        };
        let (owner, same_name) =
            (self.owner, self.candidates[evidence as usize].entry(name).or_default());
        // Drop stale entries, which would pile up if one name is inserted and erased repeatedly.
        while same_name
            .last()
            .is_some_and(|&id| id == symbol.id || !is_in(symbol.module.operation_at(id), owner))
        {
            same_name.pop();
        }
        same_name.push(symbol.id);
    }

    fn catch_up(&mut self, module: &Module) -> Result<(), EditError> {
        self.refuse_other_module(module)?;
        let seen = std::mem::replace(&mut self.log_position, module.symbol_log.len());
        module.symbol_log[seen..].iter().for_each(|&id| self.note(module.operation_at(id)));
        Ok(())
    }

    fn existing(&mut self, module: &Module, name: &str) -> Result<OperationId, EditError> {
        self.catch_up(module)?;
        let missing = || EditError(format!("there is no symbol {}", reference(name)));
        self.lookup(module, name).ok_or_else(missing)
    }

    fn body(&self, module: &Module) -> Result<RawBlockId, EditError> {
        let owner = module.operation_at(self.owner);
        owner.refuse_if_erased()?;
        let body = owner.regions().find_map(Region::entry_block).map(Block::raw_id);
        body.ok_or_else(|| owner.refusal("has no block"))
    }

    /// The symbol's current name, and a name for it that is free in this table.
    fn names_for(&mut self, module: &Module, symbol: Operation) -> Result<[String; 2], EditError> {
        let old = symbol.possible_symbol().ok_or_else(|| symbol.refusal("has no `sym_name`"))?;
        let old = symbol.context().text(old.name);
        let mut new = old.to_string();
        while self.member(module, &new).is_some_and(|member| member != symbol) {
            if symbol.is_opaque() {
                let problem = format!("is opaque, and its name {} is taken", reference(&old));
                return Err(symbol.refusal(&problem));
            }
            new = format!("{old}_{}", self.next_suffix);
            self.next_suffix += 1;
        }
        Ok([old.into(), new])
    }

    /// The renamings that references inside `symbol` need when it moves here from the table
    /// `origin`.
    fn new_names(
        &self,
        module: &Module,
        origin: &SymbolTable,
        symbol: Operation,
        [old, new]: [&str; 2],
    ) -> Result<NewNames, EditError> {
        let mut new_names = NewNames::default();
        for (name, needs_grammar) in referenced_by(symbol) {
            let refusal =
                |problem| symbol.refusal(&format!("refers to {}{problem}", reference(&name)));
            let name_here = match name == old {
                true => new.to_owned(),
                false => self.name_here(module, origin, symbol.module, &name).ok_or_else(|| {
                    refusal(", which is another definition in the table that it would move to")
                })?,
            };
            if name_here != name {
                if needs_grammar {
                    return Err(refusal(
                        " in a part without a grammar, which cannot take the new name",
                    ));
                }
                new_names.insert(name, name_here);
            }
        }
        Ok(new_names)
    }

    /// The name in this table for the symbol `name` of the table `origin`. `None` if keeping the
    /// name would bind a reference to a different definition.
    fn name_here(
        &self,
        module: &Module,
        origin: &SymbolTable,
        source: &Module,
        name: &str,
    ) -> Option<String> {
        let defines = |it: Operation| !it.as_function().is_some_and(|it| it.is_external());
        let moved = source.moved_symbols.get(&(origin.owner, name.into()));
        let is_defined_there = match (origin.member(source, name), moved) {
            (Some(member), _) => defines(member),
            (None, Some(&(to, id)))
                if to == self.module && is_in(module.operation_at(id), self.owner) =>
            {
                return Some(
                    module.context.text(module.operation_at(id).possible_symbol()?.name).into(),
                );
            }
            (None, moved) => moved.is_some(),
        };
        let is_defined_here = self.member(module, name).is_some_and(defines);
        (!is_defined_there || !is_defined_here).then(|| name.into())
    }

    fn place(
        &mut self,
        module: &mut Module,
        symbol: OperationId,
        [old, new]: [&str; 2],
        new_names: &NewNames,
    ) -> Result<(), EditError> {
        let body = self.body(module)?;
        let terminator = module.block_at(body).last().filter(|last| last.has(Trait::Terminator));
        let (raw, next) = (module.operation(symbol).id, terminator.map(Operation::raw_id));
        if next != Some(raw) {
            module.place(raw, body, next)?;
        }
        if new != old {
            module.set_attribute(symbol, NAME, module.string(new))?;
        }
        retarget(module, raw, new_names);
        self.catch_up(module)
    }
}

fn reference(name: &str) -> String {
    quoted(&format!("@{name}"))
}

fn is_in(symbol: Operation, owner: RawOperationId) -> bool {
    !symbol.data().is_erased && symbol.parent().is_some_and(|parent| parent.id == owner)
}
