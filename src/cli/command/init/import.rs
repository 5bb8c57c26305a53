//! Refreshes a project's imported grammars, without losing what an earlier run could import.

use std::path::Path;

use mlirkit::{Imported, Importer};

use crate::arguments::TablegenArguments;
use crate::output::console::name_from_here;
use crate::output::{Outcome, Status, file};
use crate::tablegen::{GrammarFiles, NO_MLIR, Survey, summary};

/// Holds the name of the MLIR that the grammars beside it were imported with.
const RELEASE: &str = "release";

/// Without MLIR's files the grammars in `folder` stay as they are, and the inner result is `None`.
pub fn refresh(
    survey: &Survey,
    arguments: &TablegenArguments,
    folder: &Path,
    outcome: &mut Outcome,
) -> Option<Option<Imported>> {
    let (mlir, release) = (survey.mlir(), folder.join(RELEASE));
    let earlier = std::fs::read_to_string(&release).ok();
    let earlier = earlier.as_deref().map(str::trim);
    let imported = match (&mlir, earlier) {
        (None, _) if survey.has_dialects() || earlier.is_some() => {
            outcome.messages += &format!("warning: nothing was imported, since {NO_MLIR}\n");
            None
        }
        (Some(found), Some(earlier)) if found != earlier && arguments.include.is_empty() => {
            let cause =
                format!("it is of {earlier}; name that MLIR with -I, or {found} to move to it");
            outcome.fail(&name_from_here(folder), "cannot refresh", cause);
            return None;
        }
        _ => Some(import(survey, folder, outcome)?),
    };
    file::make_folder(folder, outcome).then_some(())?;
    // Git keeps no empty folder. This file also folds the grammars away in a pull request.
    if !folder.join(".gitattributes").exists() {
        file::save(&folder.join(".gitattributes"), "*.ops linguist-generated\n", outcome);
    }
    if let Some(mlir) = mlir.filter(|_| survey.has_dialects() || earlier.is_some()) {
        file::save(&release, &(mlir + "\n"), outcome);
    }
    (outcome.status == Status::Clean).then_some(imported)
}

fn import(survey: &Survey, folder: &Path, outcome: &mut Outcome) -> Option<Imported> {
    let mut importer = Importer::new();
    let failed = survey.import(&mut importer, outcome);
    let failed = failed.map_err(|cause| outcome.fail(".", "cannot import", cause)).ok()?;
    let imported = importer.finish();
    let mut files = GrammarFiles::in_folder(&imported, folder);
    files.keep_earlier(&failed, folder, outcome);
    let may_save = files.do_load(outcome) && files.replace_only_imports(outcome);
    (may_save && file::make_folder(folder, outcome)).then_some(())?;
    files.save(outcome);
    files.remove_outdated(folder, outcome);
    outcome.messages += &match survey.has_dialects() {
        true => summary(&imported),
        false => "No .td file here defines a dialect.\n".into(),
    };
    Some(imported)
}
