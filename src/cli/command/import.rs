use std::path::{Path, PathBuf};

use mlirkit::Importer;
use rayon::prelude::*;

use crate::arguments::ImportArguments;
use crate::input::{source, tblgen};
use crate::output::console::count;
use crate::output::{self, Outcome, Status};

pub fn run(arguments: &ImportArguments) -> Status {
    let (mut importer, mut outcome) =
        (Importer::new().keep_upstream(arguments.keep_upstream), Outcome::default());
    let is_json = |file: &Path| file.extension().is_some_and(|extension| extension == "json");
    let dump = |file: &PathBuf| (!is_json(file)).then(|| tblgen::dump(file, arguments));
    let dumps: Vec<_> = arguments.files.par_iter().map(dump).collect();
    for (file, dump) in arguments.files.iter().zip(dumps) {
        let name = file.display().to_string();
        let records = dump.or_else(|| source::read_text(file, &name, &mut outcome).map(Ok));
        let mut add = |json: String| importer.add(&json).map_err(|error| error.to_string());
        if let Some(Err(cause)) = records.map(|records| records.and_then(&mut add)) {
            outcome.fail(&name, "cannot import", cause);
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
        if let Err(error) = output::file::write(path, &text) {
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
