use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::references::{NewNames, referenced_by, retarget};
use super::{NAME, SymbolName};
use crate::diagnostic::quoted;
use crate::dialect::Trait;
use crate::ir::{AttributeId, Block, BlockId, EditError, Module, Operation, OperationId, Region};
use crate::syntax::Evidence;

/// The symbols directly in one operation.
///
/// It follows every change to its module, whatever makes that. It belongs to that one module, and
/// not to a clone of it.
///
/// An [opaque](Operation::is_opaque) operation counts if it is a [`Symbol`](crate::Symbol) in the
/// text. That guess takes some uses for definitions.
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
    owner: OperationId,
    /// By their [`Evidence`], then by their name. Any of them may have left or been renamed since.
    candidates: [FxHashMap<AttributeId, SmallVec<[OperationId; 2]>>; 3],
    /// How many of the module's arrivals those cover.
    arrivals_seen: usize,
    /// It never goes back, so many inserts of one name stay linear.
    next_suffix: u64,
    /// The table that the latest insert took its symbol from, kept for the same reason.
    neighbour: Option<Box<SymbolTable>>,
}

/// What each symbol that has moved is now: by its old table and name, its module and operation.
pub type Departures = FxHashMap<(OperationId, String), (u64, OperationId)>;

impl SymbolTable {
    /// The table of a `builtin.module` or the like.
    pub fn new(owner: Operation) -> Self {
        let mut table = SymbolTable {
            module: owner.module.identity.number(),
            owner: owner.id,
            candidates: Default::default(),
            arrivals_seen: owner.module.arrivals.len(),
            next_suffix: 0,
            neighbour: None,
        };
        owner.children().for_each(|child| table.note(child));
        table
    }

    /// The symbol of this name. In another module than its own, the table finds none.
    ///
    /// It searches the symbols that were added by other means since the table last made a change.
    pub fn lookup(&self, module: &Module, name: &str) -> Option<OperationId> {
        self.refuse_stranger(module).ok()?;
        self.find(module, module.string(name))
    }

    /// The first operation with the best claim to a name.
    pub(crate) fn find(&self, module: &Module, name: AttributeId) -> Option<OperationId> {
        [Evidence::Certain, Evidence::Shape, Evidence::Place].into_iter().find_map(|evidence| {
            let known = self.candidates[evidence as usize].get(&name).into_iter().flatten();
            known.chain(&module.arrivals[self.arrivals_seen..]).copied().find(|&id| {
                let symbol = module.operation(id);
                is_in(symbol, self.owner)
                    && symbol.possible_symbol() == Some(SymbolName { name, evidence })
            })
        })
    }

    /// Each name that was certainly defined when the table was made, with all its definitions.
    pub(crate) fn definitions(
        &self,
    ) -> impl ExactSizeIterator<Item = (AttributeId, &[OperationId])> {
        self.candidates[Evidence::Certain as usize].iter().map(|(&name, all)| (name, &all[..]))
    }

    /// Moves a symbol to the end of the table, and returns its name. That gains a suffix if it was
    /// taken, except that an opaque symbol is then refused.
    ///
    /// If it comes from another table, its references are treated as by [`move_to`](Self::move_to).
    /// Otherwise no reference is changed.
    pub fn insert(
        &mut self,
        module: &mut Module,
        symbol: OperationId,
    ) -> Result<String, EditError> {
        self.catch_up(module)?;
        let operation = module.operation(symbol);
        let [old, new] = self.names_for(module, operation)?;
        let origin = operation.parent().filter(|parent| parent.id != self.owner);
        let mut new_names = NewNames::default();
        if let Some(origin) = origin {
            let neighbour = self.neighbour.take().filter(|it| it.owner == origin.id);
            let mut neighbour = neighbour.unwrap_or_else(|| Box::new(SymbolTable::new(origin)));
            neighbour.catch_up(module)?;
            new_names = self.new_names(module, &neighbour, operation, [&old, &new])?;
            self.neighbour = Some(neighbour);
        }
        let origin = origin.map(Operation::id);
        self.place(module, symbol, [&old, &new], &new_names)?;
        module.departures.extend(origin.map(|origin| ((origin, old), (self.module, symbol))));
        Ok(new)
    }

    /// Erases the symbol of this name. References to it are not changed.
    pub fn erase(&mut self, module: &mut Module, name: &str) -> Result<(), EditError> {
        let symbol = self.existing(module, name)?;
        module.erase(symbol)
    }

    /// Moves the symbol of this name into a table of another module, as [`Module::copy`] would bring
    /// it, and returns its name there. That gains a suffix if it was taken.
    ///
    /// Its references follow itself and the symbols that were moved there before it, so move a
    /// callee before its caller. Any other reference goes by its name, as in linking. The move is
    /// refused if that would swap one definition for another, or if a reference that has to change
    /// is in a part without a grammar. References from the symbols that stay are not changed.
    pub fn move_to(
        &mut self,
        module: &mut Module,
        name: &str,
        (table, target): (&mut SymbolTable, &mut Module),
    ) -> Result<String, EditError> {
        let symbol = self.existing(module, name)?;
        module.erasable(symbol)?;
        table.catch_up(target)?;
        table.body(target)?;
        let original = module.operation(symbol);
        let [old, new] = table.names_for(target, original)?;
        let new_names = table.new_names(target, self, original, [&old, &new])?;
        let copy = target.copy(original)?;
        table.place(target, copy, [&old, &new], &new_names)?;
        module.departures.insert((self.owner, old), (table.module, copy));
        self.erase(module, name).map(|()| new)
    }

    fn refuse_stranger(&self, module: &Module) -> Result<(), EditError> {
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
        let (owner, namesakes) =
            (self.owner, self.candidates[evidence as usize].entry(name).or_default());
        // Those that have left must not pile up where one name comes and goes.
        while namesakes
            .last()
            .is_some_and(|&id| id == symbol.id || !is_in(symbol.module.operation(id), owner))
        {
            namesakes.pop();
        }
        namesakes.push(symbol.id);
    }

    fn catch_up(&mut self, module: &Module) -> Result<(), EditError> {
        self.refuse_stranger(module)?;
        let seen = std::mem::replace(&mut self.arrivals_seen, module.arrivals.len());
        module.arrivals[seen..].iter().for_each(|&id| self.note(module.operation(id)));
        Ok(())
    }

    fn existing(&mut self, module: &Module, name: &str) -> Result<OperationId, EditError> {
        self.catch_up(module)?;
        let missing = || EditError(format!("there is no symbol {}", reference(name)));
        self.lookup(module, name).ok_or_else(missing)
    }

    fn body(&self, module: &Module) -> Result<BlockId, EditError> {
        let owner = module.operation(self.owner);
        owner.refuse_if_erased()?;
        let body = owner.regions().find_map(Region::entry_block).map(Block::id);
        body.ok_or_else(|| owner.refusal("has no block"))
    }

    /// The name that a symbol has, and the one that it can have here.
    fn names_for(&mut self, module: &Module, symbol: Operation) -> Result<[String; 2], EditError> {
        let old = symbol.possible_symbol().ok_or_else(|| symbol.refusal("has no `sym_name`"))?;
        let old = symbol.context().text(old.name);
        let mut new = old.to_string();
        while self.lookup(module, &new).is_some_and(|id| module.operation(id) != symbol) {
            if symbol.is_opaque() {
                let problem =
                    format!("is kept as written, and its name {} is taken", reference(&old));
                return Err(symbol.refusal(&problem));
            }
            new = format!("{old}_{}", self.next_suffix);
            self.next_suffix += 1;
        }
        Ok([old.into(), new])
    }

    /// How the references of a symbol must change when it comes here from the table `origin`.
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

    /// What a symbol of the table `origin` is called here. `None` if its name leads astray.
    fn name_here(
        &self,
        module: &Module,
        origin: &SymbolTable,
        source: &Module,
        name: &str,
    ) -> Option<String> {
        let defines = |it: Operation| !it.as_function().is_some_and(|it| it.is_external());
        let departure = source.departures.get(&(origin.owner, name.into()));
        let is_defined_there = match (origin.lookup(source, name), departure) {
            (Some(id), _) => defines(source.operation(id)),
            (None, Some(&(to, id)))
                if to == self.module && is_in(module.operation(id), self.owner) =>
            {
                return Some(
                    module.context.text(module.operation(id).possible_symbol()?.name).into(),
                );
            }
            (None, departure) => departure.is_some(),
        };
        let is_defined_here =
            self.lookup(module, name).is_some_and(|id| defines(module.operation(id)));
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
        match module.block(body).last().filter(|last| last.has(Trait::Terminator)) {
            Some(terminator) => module.insert_before(terminator.id, symbol)?,
            None => module.append(body, symbol)?,
        }
        if new != old {
            module.set_attribute(symbol, NAME, module.string(new))?;
        }
        retarget(module, symbol, new_names);
        self.catch_up(module)
    }
}

fn reference(name: &str) -> String {
    quoted(&format!("@{name}"))
}

fn is_in(symbol: Operation, owner: OperationId) -> bool {
    !symbol.data().is_erased && symbol.parent().is_some_and(|parent| parent.id == owner)
}
