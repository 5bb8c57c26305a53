//! Input that is built to exhaust the stack, the memory or the terminal.

use mlirkit::ir::Module;
use mlirkit::{Code, PrintOptions, roundtrip};

#[cfg(all(target_os = "linux", feature = "cli"))]
use crate::support;

const MANY: usize = 100_000;

fn nest(before: &str, open: &str, inner: &str, close: &str, depth: usize) -> String {
    format!("{before}{}{inner}{}\n", open.repeat(depth), close.repeat(depth))
}

fn nested(depth: usize) -> Vec<String> {
    vec![
        nest("demo.op ", "(", "", ")", depth),
        nest("demo.op ", "<", "", ">", depth),
        nest("#a = ", "[", "", "]", depth),
        nest("#a = ", "{a = ", "1", "}", depth),
        nest("demo.op ", "{a = ", "%v", "}", depth),
        nest("", "demo.op {\n", "", "}\n", depth),
        nest("", "demo.op { ", "", "} ", depth),
        nest("", "\"demo.op\"() ({\n", "", "}) : () -> ()\n", depth),
        nest("", "demo.func @f() {\n", "", "}\n", depth),
        nest("!t = ", "tuple<", "", ">", depth),
        nest("!t = ", "(", "i8", ") -> i8", depth),
        nest("#a = loc(", "\"a\"(", "unknown", ")", depth) + ")",
        nest("#a = dense<", "[", "1", "]", depth) + "> : !demo.t",
        nest("#a = affine_map<(i) -> (", "-", "i", "", depth) + ")>",
        nest("#a = affine_map<(i) -> (", "(", "i", ")", depth) + ")>",
    ]
}

/// Each with whether it is valid.
#[cfg(feature = "cli")]
fn huge() -> Vec<(String, bool)> {
    let numbered = |line: fn(usize) -> String| (0..MANY).map(line).collect::<String>();
    vec![
        (format!("#a = affine_map<(i) -> (i{})>", " + i".repeat(MANY)), true),
        (format!("#a = {} : i8", "9".repeat(1_000_000)), true),
        (format!("demo.op \"{}\" {{a = }}", "x".repeat(10_000_000)), false),
        ("demo.op {a = }\n".repeat(MANY), false),
        ("%r:4000000000 = demo.op".into(), false),
        (format!("!t = i{}", "9".repeat(1_000_000)), false),
        (numbered(|index| format!("#a{index} = #b{index}\n")), false),
        (format!("demo.op {}", "%a, ".repeat(MANY)), true),
        (format!("demo.op {}", "a -> ".repeat(MANY)), true),
        (format!("demo.op (\n{})", "%a,\n".repeat(MANY)), true),
        ("^a(\n".repeat(MANY), false),
        ("demo.op #a.b<\n".repeat(MANY), false),
        ("// -----\ndemo.op\n".repeat(MANY), true),
    ]
}

fn on_a_small_stack(test: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(128 * 1024).spawn(test).unwrap().join().unwrap();
}

#[test]
fn deep_nesting_within_the_limit_works() {
    on_a_small_stack(|| {
        for text in nested(500) {
            roundtrip::check(&mlirkit::parse(text).into_result().unwrap()).unwrap();
        }
    });
}

#[test]
fn nesting_past_the_limit_is_one_error() {
    on_a_small_stack(|| {
        for text in nested(MANY) {
            let file = mlirkit::parse(text);
            let codes: Vec<Code> = file.diagnostics().iter().map(|error| error.code()).collect();
            assert_eq!(codes, [Code::LimitExceeded], "{}", &file.text()[..40]);
        }
    });
}

#[test]
fn errors_past_the_first_hundred_are_counted() {
    let file = mlirkit::parse("demo.op {a = }\n".repeat(MANY));
    assert_eq!((file.diagnostics().len(), file.omitted_diagnostics()), (100, MANY - 100));
}

#[test]
fn aliases_and_splats_are_never_expanded() {
    let doubling = |first: &str, next: &str| {
        let later = (1..=60).map(|index| {
            next.replace("NEW", &index.to_string()).replace("OLD", &(index - 1).to_string())
        });
        first.to_owned() + &later.collect::<String>()
    };
    for text in [
        doubling("#a0 = 1\n", "#aNEW = [#aOLD, #aOLD]\n") + "\"t.op\"() {a = #a60} : () -> ()",
        doubling("!a0 = i8\n", "!aNEW = tuple<!aOLD, !aOLD>\n") + "func.func private @f(!a60)",
    ] {
        let refusal = Module::parse(text).unwrap().print(&PrintOptions::new()).unwrap_err();
        assert_eq!(refusal.diagnostic().code(), Code::LimitExceeded);
    }
    let splat = "%cst = arith.constant dense<1> : tensor<1000000x1000000xi32>";
    assert_eq!(Module::parse(splat).unwrap().body().last().unwrap().to_string(), splat);
}

#[cfg(all(target_os = "linux", feature = "cli"))]
#[test]
fn the_command_answers_briefly_in_little_memory() {
    for (text, is_valid) in nested(MANY).into_iter().map(|text| (text, false)).chain(huge()) {
        for job in ["check --syntax-only", "fmt --check --width 80", "stats"] {
            let script = format!("ulimit -v 2000000; exec \"$0\" {job} -");
            let mut shell = std::process::Command::new("sh");
            let done =
                support::run(shell.args(["-c", &script, env!("CARGO_BIN_EXE_mlirkit")]), &text);
            let start = &text[..20];
            assert!(matches!(done.status, Some(0 | 1)), "{job} on {start}: {done:?}");
            // The IR has rules of its own, which some of the valid syntax breaks.
            assert!(
                done.err.is_empty() == is_valid || (is_valid && job == "stats"),
                "{job} on {start}: {}",
                done.err
            );
            assert!(done.err.len() + done.out.len() < 100_000, "{job} on {start}");
        }
    }
}

#[test]
fn an_enum_may_have_very_many_cases_and_uses() {
    let cases: String = (0..MANY).map(|index| format!("c{index}, ")).collect();
    let grammar = format!(
        "ops 1; dialect big; enum E: i32 {{ {cases} }} op pick {{ attributes e: E; syntax $e; }}"
    );
    let dialects = mlirkit::Dialects::upstream().with_grammar("big.ops", grammar).unwrap();
    let uses: String = (0..MANY).step_by(9).map(|index| format!("  big.pick c{index}\n")).collect();
    let module = Module::parse_with(&*uses, &mlirkit::LoadOptions::new().dialects(dialects));
    let printed = module.unwrap().print(&PrintOptions::new()).unwrap();
    assert!(printed == format!("module {{\n{uses}}}\n"));
}

#[cfg(all(target_os = "linux", feature = "cli"))]
#[test]
fn many_chunks_need_the_memory_of_one() {
    let text = "func.func @f() { return }\n// -----\n".repeat(20_000);
    for job in ["check", "print"] {
        let script = format!("ulimit -d 100000; exec \"$0\" {job} -");
        let mut shell = std::process::Command::new("sh");
        let done = support::run(shell.args(["-c", &script, env!("CARGO_BIN_EXE_mlirkit")]), &text);
        assert_eq!(done.status, Some(0), "{job}: {}", done.err);
    }
}
