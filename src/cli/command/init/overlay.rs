//! A first overlay, with a stub in a comment for what is most worth describing.

use std::collections::BTreeMap;
use std::path::Path;

use super::usage::{Directive, Usage};
use crate::output::console::{count, name_from_here};
use crate::output::{Outcome, file};

const FILE: &str = "project.ops";
const HEADING: &str = "\
// Describe here what your dialects parse in C++. `mlirkit init` never changes this file.
// To use a stub, uncomment it and the `dialect` line above it, and fill in the `…`. The fields of
// each op are in ../imported/. `mlirkit roundtrip` tests that the grammar prints what it reads.
ops 2;
";

/// Writes the overlay, unless `folder` has one. Returns the line that tells of its stubs.
pub fn provide(folder: &Path, usage: &Usage, outcome: &mut Outcome) -> Option<String> {
    if mlirkit::Dialects::files_in(folder).is_ok_and(|files| !files.is_empty()) {
        return Some(String::new());
    }
    let (path, stubs) = (folder.join(FILE), stubs(usage));
    let sections =
        stubs.iter().map(|(name, stubs)| format!("\n// dialect {name};\n{}", stubs.concat()));
    file::save(&path, &(HEADING.to_owned() + &String::from_iter(sections)), outcome)
        .then_some(())?;
    Some(match stubs.values().map(Vec::len).sum() {
        0 => String::new(),
        total => format!("\n{} has {} to fill in.\n", name_from_here(&path), count(total, "stub")),
    })
}

/// By dialect. An operation that only lacks directives needs no stub of its own.
fn stubs(usage: &Usage) -> BTreeMap<&str, Vec<String>> {
    let mut stubs = BTreeMap::<_, Vec<_>>::new();
    for (Directive { dialect, name, arguments }, uses) in &usage.directives {
        let parameters = Vec::from_iter((1..=*arguments).map(|it| format!("$p{it}"))).join(", ");
        let stub = format!("fragment {name}({parameters}) = …;");
        stubs.entry(&**dialect).or_default().push(commented(&stub, *uses));
    }
    for (name, uses) in usage.opaque.iter().filter(|it| !usage.with_directives.contains(&it.0)) {
        let (dialect, name) = name.split_once('.').unwrap_or_default();
        let stub = format!("op {} {{ syntax …; }}", name.escape_debug());
        stubs.entry(dialect).or_default().push(commented(&stub, *uses));
    }
    stubs
}

fn commented(stub: &str, uses: usize) -> String {
    format!("\n// {}.\n// {stub}\n", count(uses, "use"))
}
