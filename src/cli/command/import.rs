use std::fs;
use std::path::Path;

use mlirkit::Importer;
use rayon::prelude::*;

use crate::arguments::ImportArguments;
use crate::input::{source, tblgen};
use crate::output::console::count;
use crate::output::{Outcome, Status};

pub fn run(arguments: &ImportArguments) -> Status {
    let (mut importer, mut outcome) =
        (Importer::new().keep_upstream(arguments.keep_upstream), Outcome::default());
    let dumps: Vec<_> = arguments.files.par_iter().map(|file| records(file, arguments)).collect();
    for (file, dump) in arguments.files.iter().zip(dumps) {
        if let Err(cause) =
            dump.and_then(|json| importer.add(&json).map_err(|error| error.to_string()))
        {
            outcome.fail(&file.display().to_string(), "cannot import", cause);
        }
    }
    if outcome.status != Status::Clean {
        return outcome.finish();
    }
    let imported = importer.finish();
    if imported.count() == 0 {
        let cause =
            "it defines no operation, type or attribute beyond upstream's (see --keep-upstream)";
        outcome.fail(&arguments.files[0].display().to_string(), "cannot import", cause);
        return outcome.finish();
    }
    let mut write = |path: &Path, text: String| {
        if let Err(error) = fs::write(path, text) {
            outcome.fail(&path.display().to_string(), "cannot write", error);
        }
    };
    match &arguments.output {
        Some(folder) if folder.is_dir() => {
            imported
                .dialects()
                .for_each(|(name, text)| write(&folder.join(format!("{name}.ops")), text));
        }
        Some(file) => write(file, imported.text()),
        None => outcome.output = imported.text().into_bytes(),
    }
    for (name, reason) in imported.untranslated() {
        outcome.messages += &format!("{name}: note: left opaque, because {reason}\n");
    }
    let opaque = imported.untranslated().count();
    outcome.messages +=
        &format!("Imported {}, {opaque} of them opaque.\n", count(imported.count(), "definition"));
    outcome.finish()
}

fn records(file: &Path, arguments: &ImportArguments) -> Result<String, String> {
    if file.extension().is_some_and(|extension| extension == "json") {
        return source::read_text(file).map_err(|error| error.to_string());
    }
    tblgen::dump(file, arguments)
}
