//! `Debug` for the views of the IR: one short line that lets a reader find the object in the text.

use std::fmt::{Debug, Formatter, Result};

use super::abridged_type;
use crate::ir::{Attribute, Block, Definer, Operation, Region, Type, Value};
use crate::lexer::string::symbol_reference;

impl Debug for Type<'_> {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> Result {
        write!(formatter, "Type({self})")
    }
}

impl Debug for Attribute<'_> {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> Result {
        write!(formatter, "Attribute({self})")
    }
}

/// `Operation(func.func @main at 2:1)`
impl Debug for Operation<'_> {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> Result {
        write!(formatter, "Operation({})", summary(*self))
    }
}

/// `Region(1 of scf.if at 4:3)`
impl Debug for Region<'_> {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> Result {
        let owner = self.operation();
        let number = self.id.index() - owner.data().regions.range().start;
        write!(formatter, "Region({number} of {})", summary(owner))
    }
}

/// `Block(^exit of func.func @main at 2:1)`
impl Debug for Block<'_> {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> Result {
        let is_entry = self.region().and_then(Region::entry_block) == Some(*self);
        let name = self.name().unwrap_or(if is_entry { "entry" } else { "unnamed" });
        match self.region() {
            Some(region) => write!(formatter, "Block({name} of {})", summary(region.operation())),
            None => write!(formatter, "Block({name})"),
        }
    }
}

/// `Value(%sum: i32)`
impl Debug for Value<'_> {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> Result {
        let name = self.name().unwrap_or_else(|| match self.definer() {
            Definer::Operation { owner, number } => {
                format!("result {number} of {}", owner.name()).into()
            }
            Definer::Block { number, .. } => format!("argument {number}").into(),
            Definer::Opaque => "unnamed".into(),
        });
        let ty = self.ty().map_or_else(String::new, |ty| format!(": {}", abridged_type(ty)));
        write!(formatter, "Value({name}{ty})")
    }
}

fn summary(operation: Operation) -> String {
    let symbol = operation.symbol_name().map(|name| format!(" {}", symbol_reference(&name)));
    let place = operation.position().map(|position| format!(" at {position}"));
    [Some(operation.name().into()), symbol, place].into_iter().flatten().collect::<String>()
}
