use super::cursor::{Cursor, Place, Token};
use super::{Index, Read};
use crate::diagnostic::quoted;
use crate::dialect::Enumeration;

/// `enum Order: i32 { first, last = 9 }`, `flags Mode: i8 "|" grouped { none = 0, read = 1 }`
pub fn enumeration(place: &Place) -> Read<Enumeration> {
    let cursor = &mut Cursor::at(place);
    let is_flags = cursor.advance() == "flags";
    let name = cursor.advance().to_owned();
    cursor.expect(":")?;
    let storage = cursor.take(Token::Word, "an integer type")?.to_owned();
    if !matches!(storage.strip_prefix('i').map(str::parse), Some(Ok(2..=64u8))) {
        return Err(cursor.error_behind("an enum is stored in one of the types `i2` to `i64`"));
    }
    let separator = is_flags.then(|| cursor.name("a separator")).transpose()?;
    if separator.as_ref().is_some_and(|separator| !matches!(separator.trim(), "," | "|")) {
        return Err(cursor.error_behind(r#"flags are separated by "," or "|""#));
    }
    let prefers_groups = is_flags && cursor.eat("grouped");
    let is_quoted = is_flags && cursor.eat("quoted");
    cursor.expect("{")?;

    let mut cases: Vec<(String, u64)> = Vec::new();
    cursor.list_until("}", |cursor| {
        let case = cursor.name("a case")?;
        if cases.iter().any(|(earlier, _)| *earlier == case) {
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
        cases.push((case, value));
        Ok(())
    })?;
    Ok(Enumeration { name, storage, cases, separator, is_quoted, prefers_groups })
}

/// Reads every enum, used or not.
pub fn check_enums(index: &Index) -> Read<()> {
    let mut places: Vec<&Place> = index.enums.values().collect();
    places.sort_by_key(|place| place.offset);
    places.into_iter().try_for_each(|place| enumeration(place).map(drop))
}
