//! Decides whether mlirkit and mlir-opt read the same IR from a text.

use std::collections::{BTreeSet, HashMap};

use mlirkit::ir::Module;
use mlirkit::{Code, FormatOptions, LoadOptions, PrintOptions, roundtrip};

use super::GENERIC;
use crate::support::mlir_opt_each;

#[derive(Debug, PartialEq)]
pub enum Verdict {
    /// mlir-opt reads the same IR from the text once it is formatted, and printed in either form.
    Agrees,
    /// The same, except that mlirkit refuses the generic form for want of a grammar.
    NoGenericForm,
    /// mlir-opt reads neither what mlirkit prints nor what it prints itself, so nothing is known.
    Undecided,
    Differs(String),
}

/// A text that mlirkit wrote, which mlir-opt must read as the IR of the input.
struct Output {
    ours: String,
    /// What mlir-opt prints in the same form. `None` for formatted text.
    theirs: Option<String>,
}

/// All that mlirkit wrote for one input.
struct Comparison {
    /// The input in mlir-opt's generic form.
    expected: String,
    outputs: Vec<Output>,
    has_generic_form: bool,
}

/// The verdict on each text, or `None` if mlir-opt refuses it.
pub fn verdicts(texts: &[String]) -> Vec<Option<Verdict>> {
    let theirs = mlir_opt_each(GENERIC, texts).into_iter().zip(mlir_opt_each("", texts));
    let compare = |(text, (generic, custom)): (&String, (Option<String>, _))| {
        Some(Comparison::new(text, generic?, custom))
    };
    let comparisons = Vec::from_iter(texts.iter().zip(theirs).map(compare));

    let outputs = comparisons.iter().flatten().flatten().flat_map(|it| &it.outputs);
    let unread = outputs.flat_map(|output| output.theirs.iter().chain([&output.ours]));
    let unread = Vec::from_iter(BTreeSet::from_iter(unread.map(String::as_str)));
    let meanings: HashMap<_, _> =
        unread.iter().copied().zip(mlir_opt_each(GENERIC, &unread)).collect();

    let verdict = |comparison: &Result<Comparison, String>| match comparison {
        Ok(comparison) => comparison.verdict(|text| meanings[text].as_deref()),
        Err(complaint) => Verdict::Differs(complaint.clone()),
    };
    comparisons.iter().map(|comparison| comparison.as_ref().map(verdict)).collect()
}

impl Comparison {
    /// `generic` and `custom` are what mlir-opt prints for `text`.
    fn new(text: &str, generic: String, custom: Option<String>) -> Result<Comparison, String> {
        let file = mlirkit::parse(text).into_result().map_err(|it| format!("refused: {it}"))?;
        let module = Module::parse(text).map_err(|it| format!("refused: {it}"))?;
        roundtrip::check_meaning(&mlirkit::load(text, &LoadOptions::new()))
            .map_err(|it| it.to_string())?;
        let formatted = [FormatOptions::new(), FormatOptions::new().width(60)].map(|options| {
            Output { ours: mlirkit::format(&file, &options).into_text(), theirs: None }
        });
        let (mut outputs, mut has_generic_form) = (Vec::from(formatted), true);
        for (is_generic, theirs) in [(false, custom), (true, Some(generic.clone()))] {
            match module.print(&PrintOptions::new().generic(is_generic)) {
                Ok(ours) => outputs.push(Output { ours, theirs }),
                Err(error) if is_generic && error.diagnostic().code() == Code::NeedsGrammar => {
                    has_generic_form = false
                }
                Err(error) => return Err(format!("not printed: {error}")),
            }
        }
        // The input itself, or the very text that mlir-opt prints, needs no second reading.
        outputs.retain(|it| it.ours.trim_end() != it.theirs.as_deref().unwrap_or(text).trim_end());
        Ok(Comparison { expected: generic, outputs, has_generic_form })
    }

    /// `meaning` gives mlir-opt's generic form of a text, unless it refuses that text.
    fn verdict<'a>(&self, meaning: impl Fn(&str) -> Option<&'a str>) -> Verdict {
        // mlir-opt reads some of its own output as other IR, and then ours may read as that too.
        let agrees = |output: &Output| {
            meaning(&output.ours).is_some_and(|ir| {
                ir == self.expected || Some(ir) == output.theirs.as_deref().and_then(&meaning)
            })
        };
        let is_undecided = |output: &&Output| {
            let is_unreadable = |text: &String| meaning(text).is_none();
            is_unreadable(&output.ours) && output.theirs.as_ref().is_some_and(is_unreadable)
        };
        let doubtful = Vec::from_iter(self.outputs.iter().filter(|output| !agrees(output)));
        match doubtful.iter().find(|output| !is_undecided(output)) {
            Some(output) => Verdict::Differs(format!("other IR, or none, from:\n{}", output.ours)),
            None if !doubtful.is_empty() => Verdict::Undecided,
            None if self.has_generic_form => Verdict::Agrees,
            None => Verdict::NoGenericForm,
        }
    }
}

#[test]
fn a_missing_output_is_no_agreement() {
    let verdict = |ours: &str, has_generic_form| {
        let outputs = vec![Output { ours: ours.into(), theirs: Some("unreadable".into()) }];
        let comparison = Comparison { expected: "ir".into(), outputs, has_generic_form };
        comparison.verdict(|text| (text == "ir").then_some("ir"))
    };
    assert_eq!(verdict("ir", true), Verdict::Agrees);
    assert_eq!(verdict("ir", false), Verdict::NoGenericForm);
    assert_eq!(verdict("also unreadable", true), Verdict::Undecided);
}
