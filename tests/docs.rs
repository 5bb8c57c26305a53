//! The manual says what the product does. `UPDATE=1` rewrites its outputs and its table.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;

use mlirkit::Dialects;

use crate::support::{Project, files, read, run};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn pages() -> Vec<PathBuf> {
    let tops = ["README.md", "CONTRIBUTING.md"].map(|name| Path::new(ROOT).join(name));
    [files("docs", "md"), tops.into()].concat()
}

fn assert_page(path: &Path, expected: &str) {
    if std::env::var_os("UPDATE").is_some() && read(path) != expected {
        std::fs::write(path, expected).unwrap();
    }
    assert_eq!(read(path), expected, "{} is stale", path.display());
}

/// Runs the `$ ` lines in the blocks that open with `fence`, beside a copy of the examples.
fn commands_give_what_is_shown(fence: &str) {
    let binary = Path::new(env!("CARGO_BIN_EXE_mlirkit")).parent().unwrap().display();
    let mut commands = 0;
    for page in pages().into_iter().filter(|page| read(page).lines().any(|line| line == fence)) {
        let (project, mut expected, mut is_in_block) =
            (Project::new(&[("empty", "")]), String::new(), false);
        run(Command::new("cp").arg("-R").arg(format!("{ROOT}/examples")).arg(project.path("")), "");
        for line in read(&page).lines() {
            is_in_block &= line != "```";
            let command = line.strip_prefix("$ ").filter(|_| is_in_block);
            if !is_in_block || command.is_some() {
                expected += &format!("{line}\n");
            }
            if let Some(command) = command {
                let script = format!("PATH='{binary}':$PATH; exec 2>&1; {command}");
                let shown =
                    run(Command::new("sh").args(["-c", &script]).current_dir(project.path("")), "")
                        .out;
                expected += &format!("{}\n", shown.trim_end());
                commands += 1;
            }
            is_in_block |= line == fence;
        }
        assert_page(&page, &expected);
    }
    assert!(commands > 0);
}

#[test]
fn the_commands_give_what_is_shown() {
    commands_give_what_is_shown("```console");
    if cfg!(feature = "exec") {
        commands_give_what_is_shown("```console exec");
    }
}

#[test]
#[ignore = "needs llvm-tblgen"]
fn the_import_goes_as_shown() {
    commands_give_what_is_shown("```console tblgen");
}

#[test]
fn the_table_of_frameworks_is_current() {
    let (dialects, mut counts) = (Dialects::upstream(), BTreeMap::<&str, [usize; 2]>::new());
    for (name, is_exact) in dialects.operations() {
        let [exact, all] = counts.entry(name.split_once('.').unwrap().0).or_default();
        (*exact, *all) = (*exact + usize::from(is_exact), *all + 1);
    }
    counts.retain(|name, _| {
        Path::new(ROOT).join(format!("grammar/dialects/frameworks/{name}.ops")).exists()
    });
    let total = [0, 1].map(|column| counts.values().map(|row| row[column]).sum());
    let rows = counts.into_iter().chain([("**All**", total)]);
    let table: String =
        rows.map(|(name, [exact, all])| format!("| {name} | {exact} | {all} |\n")).collect();
    let page = Path::new(ROOT).join("docs/frameworks.md");
    let text = read(&page);
    let (prose, _) = text.split_once("-->\n").unwrap();
    assert_page(
        &page,
        &format!("{prose}-->\n| Dialect | Exact | Ops |\n| --- | ---: | ---: |\n{table}"),
    );
}

/// The quoted words of a source file that follow `before`.
fn names_in(source: &str, before: &str) -> Vec<String> {
    let text = read(source);
    let names: Vec<_> = text
        .split(before)
        .skip(1)
        .map(|rest| rest.split(['"', ':']).next().unwrap().to_owned())
        .collect();
    assert!(names.len() > 10, "{source}");
    names
}

#[test]
fn each_code_limit_and_word_of_the_notation_is_explained() {
    for (page, source, before) in [
        ("docs/codes.md", "src/diagnostic/code.rs", " = \""),
        ("docs/limits.md", "src/limits.rs", "pub const "),
        ("docs/notation.md", "src/dialect/traits.rs", " = \""),
        ("docs/constraints.md", "src/dialect/requirement.rs", " = \""),
        ("docs/notation.md", "src/dialect/notation/directive.rs", "\n    (\""),
        ("docs/notation.md", "src/dialect/notation/statement.rs", "\n    (\""),
    ] {
        let text = read(page);
        for name in names_in(source, before).iter().filter(|it| it.starts_with(char::is_alphabetic))
        {
            assert!(
                text.contains(&format!("`{name}")) || text.contains(&format!("p {name} q")),
                "{page} lacks `{name}`"
            );
        }
    }
}

/// The `.ops` blocks of a page, as one file.
fn grammar_that_is_shown(page: &str) -> String {
    let page = read(page);
    page.split("```ops\n").skip(1).map(|rest| rest.split_once("```\n").unwrap().0).collect()
}

fn load_without_warnings(grammar: &str) -> Dialects {
    let dialects = Dialects::upstream().with_grammar("shown", grammar).unwrap();
    assert_eq!(dialects.warnings().next().map(ToString::to_string), None, "{grammar}");
    dialects
}

#[test]
fn the_grammar_that_is_shown_reads_and_prints_its_examples() {
    let grammar = grammar_that_is_shown("docs/notation.md");
    let options = mlirkit::LoadOptions::new().dialects(load_without_warnings(&grammar));
    let lines = Vec::from_iter(grammar.lines());
    let comments =
        lines.chunk_by(|above, below| above.starts_with("//") && below.starts_with("//"));
    let examples = Vec::from_iter(comments.filter(|lines| lines[0].starts_with("//")));
    assert!(examples.len() > 20);
    for example in examples.iter().map(|lines| lines.join("\n").replace("// ", "")) {
        let operand = if example.contains("shop.mix") { "!shop.cup<small>" } else { "i32" };
        let text = format!(
            "func.func private @kitchen()
            %a, %b, %i, %t, %cup = builtin.unrealized_conversion_cast
                to {operand}, {operand}, index, tensor<4xf32>, !shop.cup<small>
            {example}"
        );
        let loaded = mlirkit::load(text, &options);
        assert_eq!(loaded.diagnostics(), [], "{example}");
        let by_meaning = mlirkit::roundtrip::check_meaning(&loaded).unwrap().by_meaning;
        assert_eq!(by_meaning, usize::from(!example.contains("shop.mumble")), "{example}");
        let printed = loaded.print(&mlirkit::PrintOptions::new()).unwrap();
        assert!(!printed.contains("\"shop."), "{printed}");
    }
}

#[test]
fn the_constraints_that_are_shown_accept_their_examples_and_refuse_slips() {
    let grammar = grammar_that_is_shown("docs/constraints.md");
    let options = mlirkit::LoadOptions::new().dialects(load_without_warnings(&grammar));
    let examples = Vec::from_iter(grammar.lines().filter_map(|line| line.strip_prefix("// ")));
    let slips =
        [("-> tensor<4x4xf32>", "-> tensor<4x4xi8>"), ("axis = 1", "axis = 2"), ("f32", "i32")];
    assert_eq!(examples.len(), slips.len());
    let count = |example: &str| {
        let text = format!("%m = builtin.unrealized_conversion_cast to tensor<4x4xf32>\n{example}");
        mlirkit::load(text, &options).diagnostics().len()
    };
    for (example, (right, wrong)) in examples.into_iter().zip(slips) {
        assert_eq!([example, &example.replace(right, wrong)].map(count), [0, 1], "{example}");
    }
}

#[test]
fn the_statements_in_the_tables_of_the_notation_load() {
    const FIELDS: &str = "regions body;
        operands x, y, r, values*, futures*, masks*, callee, buffer, vector, indices*, arguments*,
            results*, flag, condition, first, second, pointer, symbol, dimensions*, symbols*, mask,
            inputs*, outputs*;
        attributes position: any, positions: any, map: any, maps: any, value: any, type: any,
            ellipsis: any, number: any, steps: any, range: any, least: any, most: any, cases: any,
            written: any, name: any, is_filter: any, constant: any, has_keyword: any,
            in_bounds: any, entries: any, keys: any, lengths: any, shape: any;";
    let page = read("docs/notation.md");
    let tables = page.split_once("## Functions").unwrap().1;
    let statements: String = tables.split('`').filter(|code| code.ends_with(';')).collect();
    load_without_warnings(&format!("ops 1; dialect shop; op any {{ {FIELDS} {statements} }}"));
    for name in names_in("src/dialect/term.rs", " = \"") {
        assert!(statements.contains(&format!(" {name}(")), "`{name}` has no example");
    }
}

#[test]
fn links_lead_somewhere() {
    for page in pages() {
        for link in
            read(&page).split("](").skip(1).map(|rest| rest.split([')', '#']).next().unwrap())
        {
            assert!(
                link.starts_with("https:") || page.with_file_name(link).exists(),
                "{}: {link}",
                page.display()
            );
        }
    }
}
