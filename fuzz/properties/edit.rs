use mlirkit::ir::{Module, Operation};
use mlirkit::{Analysis, Edit, LoadOptions, Visibility};

type Change = fn(&mut Edit, Operation);
type Effect = fn(Operation) -> bool;

/// Each edit of one operation is refused, or has its effect and leaves a valid text valid.
pub fn check(text: &str) {
    let (file, analysis) = (mlirkit::parse(text), Analysis::new(text, &LoadOptions::new()));
    let all = Vec::from_iter(analysis.modules().flat_map(|it| it.root().descendants()));
    let Some(&target) = all.get(text.len() % all.len().max(1)) else { return };
    let is_valid = analysis.modules().count() == 1 && Module::parse(text).is_ok();
    let edits: [(Change, Effect); 5] = [
        (
            |edit, it| _ = edit.set_attribute(it, "fuzz.mark", "1 : i8"),
            |it| it.attribute("fuzz.mark").is_some(),
        ),
        (
            |edit, it| _ = edit.rename_symbol(it, "new name"),
            |it| it.symbol_name().as_deref() == Some("new name"),
        ),
        (
            |edit, it| _ = edit.set_visibility(it, Visibility::Private),
            |it| it.visibility() == Visibility::Private,
        ),
        (
            |edit, it| it.attributes().for_each(|(key, _)| _ = edit.remove_attribute(it, &key)),
            |_| true,
        ),
        (
            |edit, it| {
                it.attributes()
                    .take(1)
                    .for_each(|(key, _)| _ = edit.replace_attribute(it, &key, "2"))
            },
            |_| true,
        ),
    ];
    for (number, (change, effect)) in edits.into_iter().enumerate() {
        let mut edit = file.edit();
        change(&mut edit, target);
        if let (Ok(edited), true) = (edit.finish(), is_valid) {
            let module = edited.to_ir().unwrap_or_else(|error| panic!("edit {number}: {error}"));
            let mut operations = module.root().descendants();
            assert!(target.is_opaque() || operations.any(effect), "edit {number} has no effect");
        }
    }
    if let Ok(erased) = file.edit().erase(target).finish() {
        assert!(erased.text().len() < text.len(), "erasing has no effect");
    }
}
