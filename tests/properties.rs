//! The round-trip properties, on every fixture and on seeded random input.

use mlirkit::roundtrip::{self, Generator};
use mlirkit::{FormatOptions, LoadOptions};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::fuzzed::{self, programs::GENERATORS};
use crate::support::{files, read};

fn assert_holds_in_many_layouts(name: &str, text: &str) {
    let file = mlirkit::parse(text);
    roundtrip::check(&file).unwrap_or_else(|violation| panic!("{name}:{violation}"));
    for (indent, width) in [(0, None), (1, Some(1)), (0, Some(12)), (3, Some(25)), (8, Some(60))] {
        let options = FormatOptions::new().indent(indent).width(width);
        roundtrip::check_formatting(&file, &options)
            .unwrap_or_else(|violation| panic!("{name}:{violation}"));
    }
}

#[test]
fn every_fixture() {
    for path in [files("snapshots", "mlir"), files("examples", "mlir")].concat() {
        assert_holds_in_many_layouts(&path.display().to_string(), &read(&path));
    }
}

#[test]
fn every_small_chunk_can_be_compared_edited_and_reduced() {
    let texts = Vec::from_iter(files("snapshots", "mlir").iter().map(read));
    let chunks = texts.iter().flat_map(|text| text.split("\n// -----\n"));
    for (number, chunk) in chunks.filter(|chunk| chunk.len() < 600).step_by(3).enumerate() {
        fuzzed::diff::check(chunk);
        fuzzed::edit::check(chunk);
        if number % 10 == 0 {
            fuzzed::reduce::check(chunk);
        }
    }
}

#[test]
fn generated_programs() {
    for generator in &*GENERATORS {
        (0..12).for_each(|seed| fuzzed::programs::check(&generator.generate_seeded(seed)));
    }
}

#[test]
fn what_the_fuzzers_found() {
    for text in FINDINGS {
        assert_holds_in_many_layouts(text, text);
    }
}

const FINDINGS: &[&str] = &[
    "\u{feff}\u{feff}",
    "r{\n//mlirkit:off\nm[]\n//mlirkit:on\nc y()}",
    "\0//RUN:\n//--- n",
    "te(>>>>>>> single,parenthesised or hold a function type.\n())",
    "f=%1=e.",
    "f// -----\rn",
    "4// -----\r\rr",
    "\tp\r\t//mlirkit:off\n\0\0\0\0\0\0\0\0\0p",
    "rce wit\"demo.op\"RUtecteA-note do: File// -----\ne",
];

/// A big file is lexed, parsed and laid out in pieces on several threads. Small ones are not.
#[test]
fn a_big_file_formats_like_its_parts() {
    let part =
        read("snapshots/layouts/continuations.mlir") + &read("snapshots/layouts/regions.mlir");
    let nest = |count| {
        format!("module {{\nmodule {{\n{}}}\n}}\n", format!("module {{\n{part}}}\n").repeat(count))
    };
    let options = FormatOptions::new().width(60);
    let small = mlirkit::format(&mlirkit::parse(nest(1)), &options).into_text();
    let inner =
        small.strip_prefix("module {\n  module {\n").unwrap().strip_suffix("  }\n}\n").unwrap();

    let big = mlirkit::parse(nest(1500)).into_result().unwrap();
    roundtrip::check_parsing(&big).unwrap();
    let expected = format!("module {{\n  module {{\n{}  }}\n}}\n", inner.repeat(1500));
    assert!(mlirkit::format(&big, &options).text() == expected);
}

#[test]
fn a_big_file_reports_each_error_once() {
    let block = format!(
        "func.func @f() {{\n{}  demo.bad {{a = }}\n}}\n",
        "  demo.op %a, %b : i8\n".repeat(3000)
    );
    assert_eq!(mlirkit::parse(block.repeat(20)).diagnostics().len(), 20);
}

fn layouts() -> impl Strategy<Value = FormatOptions> {
    (0..9usize, prop::option::of(1..120usize))
        .prop_map(|(indent, width)| FormatOptions::new().indent(indent).width(width))
}

/// Phrases of the fuzzers' dictionary in any order.
fn token_soup() -> impl Strategy<Value = String> {
    let dictionary = read("fuzz/mlir.dict");
    let phrases = dictionary.lines().filter_map(|line| line.strip_prefix('"')?.strip_suffix('"'));
    let phrases = phrases
        .map(|phrase| phrase.replace("\\x0a", "\n").replace("\\x0d", "\r").replace("\\\"", "\""));
    let punctuation = "()[]{}<>,:=  \n\n".chars().cycle().take(60).map(String::from);
    prop::collection::vec(
        prop::sample::select(phrases.chain(punctuation).collect::<Vec<_>>()),
        0..24,
    )
    .prop_map(|phrases| phrases.concat())
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_text(text in prop_oneof![any::<String>(), token_soup()], options in layouts()) {
        let file = mlirkit::parse(text);
        roundtrip::check_parsing(&file)?;
        roundtrip::check_formatting(&file, &options)?;
        roundtrip::check_meaning(&mlirkit::load(file.text(), &LoadOptions::new()))?;
    }

    #[test]
    fn generated_modules(seed: u64, is_careless: bool, options in layouts()) {
        let text = Generator::new().size(8).careless(is_careless).generate_seeded(seed);
        let file = mlirkit::parse(text).into_result()?;
        roundtrip::check_parsing(&file)?;
        roundtrip::check_formatting(&file, &options)?;
        prop_assert_eq!(roundtrip::check_meaning(&mlirkit::load(file.text(), &LoadOptions::new()))?.by_meaning, 1);
    }
}

#[test]
fn the_generator_covers_the_function_grammar() {
    let text: String = (0..60).map(|seed| Generator::new().generate_seeded(seed)).collect();
    let linkages = "private internal available_externally linkonce weak common appending extern_weak linkonce_odr weak_odr external";
    let linkages = linkages.split(' ').map(|linkage| format!("#llvm.linkage<{linkage}>"));
    let others = [
        "func.func nested @\"",
        ", ...)",
        "llvm.func weak_odr",
        " kernel",
        "-> (i32 {",
        "\"demo.branch\"()[^",
        "loc(#loc",
        "!alias",
    ];
    for feature in linkages.chain(others.map(String::from)) {
        assert!(text.contains(&feature), "no {feature}");
    }
}

#[test]
fn a_hyphen_after_a_known_name_reads_back() {
    for (attribute, ty) in [
        ("unit", "!transform.param-<i64>"),
        ("unit", "!llvm.ptr-x"),
        ("#arith.fastmath-x<fast>", "i1"),
    ] {
        let text = format!("%0 = \"demo.op\"() {{a = {attribute}}} : () -> {ty}\n");
        let tested = roundtrip::check_meaning(&mlirkit::load(text.as_str(), &LoadOptions::new()));
        assert_eq!(tested.unwrap().by_meaning, 1, "{text}");
    }
}
