//! Operations with names, and the tables that find them.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::{Block, EditError, Module, Operation, OperationId, Region};
use crate::dialect::Trait;
use crate::keywords::Visibility;

pub const NAME: &str = "sym_name";

impl<'m> Operation<'m> {
    /// Its `sym_name`.
    pub fn symbol_name(self) -> Option<Cow<'m, str>> {
        Some(String::from_utf8_lossy(self.attribute(NAME)?.as_bytes()?))
    }

    /// Its `sym_visibility`, or else public.
    pub fn visibility(self) -> Visibility {
        self.attribute("sym_visibility")
            .and_then(|it| Visibility::from_keyword(it.as_str()?))
            .unwrap_or_default()
    }

    /// The symbol at a path such as `@outer::@inner`, as seen from the nearest symbol table around
    /// this operation. It searches the tables; for many lookups, make a [`SymbolTable`].
    pub fn resolve(self, path: &[impl AsRef<str>]) -> Option<Operation<'m>> {
        let table = self.ancestors().find(|outer| outer.has(Trait::SymbolTable))?;
        path.iter().try_fold(table, |table, name| {
            table.children().find(|child| child.symbol_name().as_deref() == Some(name.as_ref()))
        })
    }
}

/// The symbols directly in one operation. It stays right while they change only through it.
///
/// ```
/// use mlirkit::ir::{Module, OperationBuilder, SymbolTable};
///
/// let mut module = Module::parse("func.func private @taken()")?;
/// let mut table = SymbolTable::new(module.root());
/// let new = module.build(OperationBuilder::new("demo.global").attribute("sym_name", module.string("taken")));
/// assert_eq!(table.insert(&mut module, new)?, "taken_0");
/// assert_eq!(table.lookup("taken_0"), Some(new));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct SymbolTable {
    owner: OperationId,
    symbols: FxHashMap<String, OperationId>,
    /// It never goes back, so many inserts of one name stay linear.
    next_suffix: u64,
}

impl SymbolTable {
    /// The table of a `builtin.module` or the like.
    pub fn new(owner: Operation) -> Self {
        let mut symbols = FxHashMap::default();
        for (name, symbol) in
            owner.children().filter_map(|child| Some((child.symbol_name()?, child)))
        {
            symbols.entry(name.into_owned()).or_insert(symbol.id);
        }
        SymbolTable { owner: owner.id, symbols, next_suffix: 0 }
    }

    /// The symbol of this name.
    pub fn lookup(&self, name: &str) -> Option<OperationId> {
        self.symbols.get(name).copied()
    }

    /// Moves a symbol to the end of the table, and returns its name. That gains a suffix if it was
    /// taken; references to the symbol are not changed.
    pub fn insert(
        &mut self,
        module: &mut Module,
        symbol: OperationId,
    ) -> Result<String, EditError> {
        let (owner, operation) = (module.operation(self.owner), module.operation(symbol));
        let wanted = operation.symbol_name().map(Cow::into_owned);
        operation.refuse_if(
            wanted.is_none() || operation.is_opaque(),
            "has no `sym_name` that could be changed",
        )?;
        let body = owner.regions().find_map(Region::entry_block);
        owner.refuse_if(body.is_none(), "has no block")?;
        let terminator = body.and_then(Block::last).filter(|last| last.has(Trait::Terminator));
        match (terminator.map(Operation::id), body.map(Block::id)) {
            (Some(terminator), _) => module.insert_before(terminator, symbol)?,
            (None, body) => body.map_or(Ok(()), |body| module.append(body, symbol))?,
        }
        let wanted = wanted.unwrap_or_default();
        let mut name = wanted.clone();
        while *self.symbols.entry(name.clone()).or_insert(symbol) != symbol {
            name = format!("{wanted}_{}", self.next_suffix);
            self.next_suffix += 1;
        }
        if name != wanted {
            module.set_attribute(symbol, NAME, module.string(&name))?;
        }
        Ok(name)
    }

    /// Erases the symbol of this name.
    pub fn erase(&mut self, module: &mut Module, name: &str) -> Result<(), EditError> {
        module.erase(self.existing(name)?)?;
        self.symbols.remove(name);
        Ok(())
    }

    /// Moves the symbol of this name into a table of another module, and returns its name there.
    pub fn move_to(
        &mut self,
        module: &mut Module,
        name: &str,
        target: (&mut SymbolTable, &mut Module),
    ) -> Result<String, EditError> {
        let symbol = self.existing(name)?;
        module.erasable(symbol)?;
        let copy = target.1.copy(module.operation(symbol))?;
        let new_name = target.0.insert(target.1, copy)?;
        self.erase(module, name).map(|()| new_name)
    }

    fn existing(&self, name: &str) -> Result<OperationId, EditError> {
        self.lookup(name).ok_or_else(|| EditError(format!("there is no symbol `@{name}`")))
    }
}
