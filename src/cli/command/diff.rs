use std::path::Path;

use mlirkit::diff::{self, DiffOptions};

use crate::arguments::{ComparingArguments, DiffArguments, OutputFormat, TextOrJson};
use crate::input::{Finder, Input, Settings, grammars, source};
use crate::output::diff::{Comparison, summary, unified};
use crate::output::{self, Outcome, Status, console};

pub fn run(arguments: &DiffArguments) -> Status {
    let paths = [&*arguments.old, &*arguments.new];
    if paths == [Path::new("-"); 2] {
        console::say("error: only one of the two files can be standard input\n");
        return Status::Failure;
    }
    let reading = &arguments.comparing.reading;
    let finder = Finder::new(&reading.settings, OutputFormat::Full);
    let inputs = paths.map(|path| Input::new(path, &reading.stdin_filename, &finder));
    // Git hands its versions over in a temporary folder, which has no settings.
    let own = inputs.iter().rev().flatten().find(|it| it.settings.is_from_file());
    let settings = own.map(|it| it.settings.clone()).or_else(|| finder.settings_of(Path::new("_")));
    let mut outcome = finder.finish();
    let status = match (inputs, settings) {
        ([Some(old), Some(new)], Some(settings)) => {
            compare([old, new], &settings, arguments, &mut outcome)
        }
        _ => None,
    };
    outcome.raise(status.unwrap_or(Status::Failure));
    outcome.finish()
}

pub fn options(
    settings: &Settings,
    arguments: &ComparingArguments,
    problems: &mut Outcome,
) -> Option<DiffOptions> {
    let dialects = grammars::dialects(settings, &arguments.grammars.files, problems)?;
    Some(
        DiffOptions::new()
            .dialects(dialects)
            .locations(arguments.locations)
            .context(arguments.context),
    )
}

fn compare(
    inputs: [Input; 2],
    settings: &Settings,
    arguments: &DiffArguments,
    outcome: &mut Outcome,
) -> Option<Status> {
    let options = options(settings, &arguments.comparing, outcome)?;
    let [old, new] = inputs.each_ref().map(|input| source::read(input, outcome).ok());
    let diff = diff::compare(old?.text, new?.text, &options);
    let names = inputs.each_ref().map(|input| input.name.as_str());
    let text = match arguments.comparing.output_format {
        TextOrJson::Json => output::json(&Comparison::new(&diff, names)),
        TextOrJson::Text if arguments.summary => summary(&diff),
        TextOrJson::Text => unified(&diff, names, arguments.comparing.color),
    };
    outcome.output = text.into_bytes();
    Some(if diff.is_empty() { Status::Clean } else { Status::Findings })
}
