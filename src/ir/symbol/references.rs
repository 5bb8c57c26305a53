//! Lists and renames the references from inside a symbol to other symbols of the same table.

use rustc_hash::FxHashMap;

use crate::dialect::Trait;
use crate::ir::constant::AttributeData;
use crate::ir::graph::ArenaRange;
use crate::ir::inventory::Inventory;
use crate::ir::transfer::Transfer;
use crate::ir::{Module, Operation, RawOperationId, Value};

/// Maps old symbol names to new names.
pub type NewNames = FxHashMap<String, String>;

/// `symbol` and its nested operations, except those inside a symbol table, which is a new scope.
fn users(symbol: Operation<'_>) -> Vec<Operation<'_>> {
    let (mut users, mut next) = (vec![symbol], 0);
    while let Some(&user) = users.get(next) {
        if !user.has(Trait::SymbolTable) {
            users.extend(user.children());
        }
        next += 1;
    }
    users
}

/// The names that `symbol` refers to, sorted. The flag marks a name that cannot be changed safely
/// without a grammar, such as one in opaque text.
pub fn referenced_by(symbol: Operation) -> Vec<(String, bool)> {
    let users = users(symbol);
    let (mut all, mut aliased) = (Inventory::of(users.iter().copied()), Inventory::default());
    all.aliases.values().for_each(|&value| aliased.add_attribute(symbol.context(), value));
    // An operation without a grammar may be a table, so a reference may mean a nested symbol.
    let inner = users[1..].iter().filter_map(|user| Some(user.symbol_name()?.into_owned()));
    for name in aliased.symbols.into_keys().chain(inner) {
        all.symbols.entry(name).and_modify(|needs_grammar| *needs_grammar = true);
    }
    let mut names: Vec<_> = all.symbols.into_iter().collect();
    names.sort();
    names
}

pub fn retarget(module: &mut Module, symbol: RawOperationId, new_names: &NewNames) {
    let context = module.context.clone();
    let Some(mut transfer) = Transfer::new(&context, &context).filter(|_| !new_names.is_empty())
    else {
        return;
    };
    transfer.rewrite = Box::new(|data| {
        if let AttributeData::SymbolReference(path) = data
            && let Some(first) = path.first_mut()
            && let Some(new) = new_names.get(&*context.text(*first))
        {
            *first = context.string(new);
        }
    });
    let users: Vec<_> =
        users(module.operation_at(symbol)).into_iter().map(Operation::raw_id).collect();
    for user in users {
        let operation = module.operation_at(user);
        let values: Vec<_> = operation.defined_values().map(Value::raw_id).collect();
        let entries = transfer.entries(operation);
        if entries != operation.entries() {
            module.store.operation(user).attributes =
                ArenaRange::appended(&mut module.store.attributes, entries);
        }
        let data = module.store.operation(user);
        for attribute in data.properties.iter_mut().chain(&mut data.location) {
            *attribute = transfer.attribute(*attribute);
        }
        for value in values {
            let ty = &mut module.store.values[value.index()].ty;
            *ty = ty.map(|ty| transfer.ty(ty));
            if let Some(location) = module.argument_locations.get_mut(&value) {
                *location = transfer.attribute(*location);
            }
        }
    }
}
