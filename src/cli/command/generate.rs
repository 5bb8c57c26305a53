use std::path::Path;

use mlirkit::roundtrip::{Generator, Obstacle, ProgramGenerator, Selection};

use crate::arguments::{GenerateArguments, OutputFormat};
use crate::input::{Finder, grammars};
use crate::output::console::count;
use crate::output::{Outcome, Status};

pub fn run(arguments: &GenerateArguments) -> Status {
    if arguments.dialects.is_empty() && arguments.ops.is_empty() {
        let generator = Generator::new().careless(arguments.careless);
        let generator = arguments.size.into_iter().fold(generator, Generator::size);
        return Outcome::with_output(generator.generate_seeded(arguments.seed)).finish();
    }
    let finder = Finder::new(&arguments.settings, OutputFormat::Full);
    let settings = finder.settings_of(Path::new("<stdout>"));
    let mut outcome = finder.finish();
    let dialects =
        settings.and_then(|it| grammars::dialects(&it, &arguments.grammars.files, &mut outcome));
    let selection = Selection::dialects(&arguments.dialects)
        .operations(&arguments.ops)
        .exclude(&arguments.exclude)
        .unchecked(arguments.unchecked);
    match dialects.map(|dialects| ProgramGenerator::new(&dialects, &selection)) {
        Some(Ok(generator)) => {
            if !arguments.quiet {
                outcome.messages += &left_out(&generator);
            }
            let generator = arguments.size.into_iter().fold(generator, ProgramGenerator::size);
            outcome.output =
                generator.careless(arguments.careless).generate_seeded(arguments.seed).into();
        }
        Some(Err(error)) => {
            outcome.messages += &format!("error: {error}\n");
            outcome.raise(Status::Failure);
        }
        None => {}
    }
    outcome.finish()
}

fn left_out(generator: &ProgramGenerator) -> String {
    let notes = [
        (
            Obstacle::Unchecked,
            "whose C++ has rules that the grammar lacks (--unchecked tries anyway)",
        ),
        (Obstacle::Unsolved, "for which no valid form was found"),
    ];
    let note = |(obstacle, reason)| {
        let names =
            Vec::from_iter(generator.left_out().filter(|it| it.1 == obstacle).map(|it| it.0));
        let counted = count(names.len(), "operation");
        (!names.is_empty())
            .then(|| format!("note: cannot make {counted} {reason}: {}\n", names.join(", ")))
    };
    notes.into_iter().filter_map(note).collect()
}
