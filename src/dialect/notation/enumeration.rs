use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashSet;

use super::cursor::{Cursor, GrammarOffset, OpsToken};
use super::{Index, Read};
use crate::diagnostic::quoted;
use crate::dialect::enumeration::{CaseOrder, Enumeration};

/// An enum that is read on its first use, and then shared by all fields of its kind.
#[derive(Debug)]
pub struct LazyEnum {
    place: GrammarOffset,
    read: OnceLock<Read<Arc<Enumeration>>>,
}

impl LazyEnum {
    pub fn at(place: GrammarOffset) -> Self {
        LazyEnum { place, read: OnceLock::new() }
    }

    pub fn get(&self) -> Read<Arc<Enumeration>> {
        self.read.get_or_init(|| enumeration(&self.place).map(Arc::new)).clone()
    }
}

/// `enum Order: i32 { first, last = 9 }`, `flags Mode: i8 "|" grouped { none = 0, read = 1 }`
fn enumeration(place: &GrammarOffset) -> Read<Enumeration> {
    let cursor = &mut Cursor::at(place);
    let is_flags = cursor.advance() == "flags";
    let name = cursor.advance().to_owned();
    cursor.expect(":")?;
    let storage = cursor.take(OpsToken::Word, "an integer type")?.to_owned();
    let Some(Ok(width @ 2..=64u8)) = storage.strip_prefix('i').map(str::parse) else {
        return Err(cursor.error_behind("an enum is stored in one of the types `i2` to `i64`"));
    };
    let separator = is_flags.then(|| cursor.name("a separator")).transpose()?;
    if separator.as_ref().is_some_and(|separator| !matches!(separator.trim(), "," | "|")) {
        return Err(cursor.error_behind(r#"flags are separated by "," or "|""#));
    }
    let prefers_groups = is_flags && cursor.eat("grouped");
    let is_quoted = is_flags && cursor.eat("quoted");
    cursor.expect("{")?;

    let (mut cases, mut seen) = (Vec::<(String, u64)>::new(), FxHashSet::default());
    cursor.list_until("}", |cursor| {
        let case = cursor.name("a case")?;
        if !seen.insert(case.clone()) {
            return Err(
                cursor.error_behind(format!("`{name}` already has the case {}", quoted(&case)))
            );
        }
        let value = if is_flags || cursor.is("=") {
            cursor.expect("=")?;
            cursor.number()?
        } else {
            cases.last().map_or(0, |(_, last)| last.wrapping_add(1))
        };
        // TableGen's -1 arrives as 64 set bits.
        cases.push((case, value & u64::MAX >> (64 - width)));
        Ok(())
    })?;
    let order = CaseOrder::of(&cases);
    Ok(Enumeration { name, storage, cases, order, separator, is_quoted, prefers_groups })
}

/// Reads every enum, so that a fault in an unused enum is reported too.
pub fn check_enums(index: &Index) -> Read<()> {
    let mut enums = Vec::from_iter(index.enums.values());
    enums.sort_by_key(|lazy| lazy.place.offset);
    enums.into_iter().try_for_each(|lazy| lazy.get().map(drop))
}
