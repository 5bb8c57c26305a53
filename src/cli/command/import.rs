use std::path::{Path, PathBuf};

use mlirkit::Importer;
use rayon::prelude::*;

use crate::arguments::ImportArguments;
use crate::input::paths::real_path;
use crate::input::{grammars, source};
use crate::output::{self, Outcome, Status};
use crate::tablegen::{GrammarFiles, MISSING_INCLUDE, NO_MLIR, Survey, Tblgen, search, summary};

pub fn run(arguments: &ImportArguments) -> Status {
    let (mut importer, mut outcome) =
        (Importer::new().keep_upstream(arguments.keep_upstream), Outcome::default());
    let has_folder = arguments.paths.iter().any(|path| path.is_dir());
    let is_surveyed = |path: &&PathBuf| has_folder && path.exists() && !is_json(path);
    let (surveyed, files): (Vec<_>, Vec<_>) = arguments.paths.iter().partition(is_surveyed);
    add_files(&files, arguments, &mut importer, &mut outcome);
    let mut has_failed_files = false;
    if has_folder && outcome.status == Status::Clean {
        has_failed_files = add_surveyed(&surveyed, arguments, &mut importer, &mut outcome);
    }
    if outcome.status != Status::Clean {
        return outcome.finish();
    }
    let imported = importer.finish();
    if imported.count() == 0 {
        let cause = match has_failed_files {
            false => {
                "it defines no operation, type or attribute beyond upstream's (see --keep-upstream)"
            }
            true => "all its definitions are in the files that failed",
        };
        outcome.fail(&arguments.paths[0].display().to_string(), "cannot import", cause);
        return outcome.finish();
    }
    let is_new_folder = |path: &Path| has_folder && !path.exists() && !grammars::is_grammar(path);
    let folder = arguments.output.as_ref().filter(|path| path.is_dir() || is_new_folder(path));
    let files = match (folder, &arguments.output) {
        (Some(folder), _) => GrammarFiles::in_folder(&imported, folder),
        (_, file) => {
            GrammarFiles(vec![(file.clone().unwrap_or("<stdout>".into()), imported.text())])
        }
    };
    // Upstream's own definitions are not meant to be laid over the built-in ones.
    let do_load = arguments.keep_upstream || files.do_load(&mut outcome);
    // The import of a file has always replaced what is in its way, and scripts may rely on that.
    let is_guarded = has_folder && folder.is_some();
    if do_load && (!is_guarded || files.replace_only_imports(&mut outcome)) {
        if arguments.output.is_none() {
            outcome.output = imported.text().into_bytes();
        } else if folder.is_none_or(|folder| output::file::make_folder(folder, &mut outcome)) {
            files.save(&mut outcome);
        }
    }
    if outcome.status == Status::Clean {
        let note = |(name, reason)| format!("{name}: note: left opaque, because {reason}\n");
        // The notes may be hundreds, so they come before the warnings.
        outcome.messages.insert_str(0, &String::from_iter(imported.untranslated().map(note)));
        outcome.messages += &summary(&imported);
    }
    outcome.finish()
}

fn is_json(file: &Path) -> bool {
    file.extension().is_some_and(|extension| extension == "json")
}

/// Reads each file by itself, with only the include folders that were given. All must succeed.
fn add_files(
    files: &[&PathBuf],
    arguments: &ImportArguments,
    importer: &mut Importer,
    outcome: &mut Outcome,
) {
    let include = &arguments.tablegen.include;
    let tblgen = Tblgen::choose(arguments.tablegen.tblgen.as_deref(), include);
    let dump = |file: &Path| {
        let beside = file.parent().filter(|folder| folder.is_dir());
        let folders = include.iter().map(PathBuf::as_path).chain(beside);
        tblgen.dump(file, Path::new("."), folders)?.map_err(|complaint| {
            let help = complaint.missing_include().map_or("", |_| MISSING_INCLUDE);
            format!("`{tblgen}` failed\n{}{help}", complaint.0).trim_end().to_owned()
        })
    };
    let dumps: Vec<_> = files.par_iter().map(|file| (!is_json(file)).then(|| dump(file))).collect();
    for (file, dump) in files.iter().zip(dumps) {
        let name = file.display().to_string();
        let records = dump.or_else(|| source::read_text(file, &name, outcome).map(Ok));
        let mut add = |json: String| importer.add(&json).map_err(|error| error.to_string());
        if let Some(Err(cause)) = records.map(|records| records.and_then(&mut add)) {
            outcome.fail(&name, "cannot import", cause);
        }
    }
}

/// Takes folders, and the `.td` files that are named with them, as one project. Returns whether
/// a file failed.
fn add_surveyed(
    paths: &[&PathBuf],
    arguments: &ImportArguments,
    importer: &mut Importer,
    outcome: &mut Outcome,
) -> bool {
    let (folders, mut files): (Vec<_>, Vec<_>) =
        paths.iter().map(|path| real_path(path)).partition(|path| path.is_dir());
    files.extend(folders.iter().flat_map(|folder| search::own(folder).files));
    let survey = Survey::new(files, &folders, &arguments.tablegen);
    survey.introduce(&arguments.tablegen, outcome);
    let done = if !survey.has_dialects() {
        Err("no .td file in it defines a dialect or adds to one".into())
    } else if survey.mlir().is_none() {
        Err(NO_MLIR.into())
    } else {
        survey.import(importer, outcome)
    };
    done.map_err(|cause| outcome.fail(&paths[0].display().to_string(), "cannot import", cause))
        .is_ok_and(|failed| !failed.is_empty())
}
