//! `mlirkit reduce`, with shell scripts for compilers.

use std::process::{Command, Stdio};
use std::time::Duration;

use crate::support::{Project, Run, mlirkit};

const INPUT: &str = "func.func @f(%x: i32) -> i32 {
  %a = arith.addi %x, %x : i32
  %b = arith.divsi %a, %x : i32
  %c = arith.muli %b, %a : i32
  return %c : i32
}
";

fn project(script: &str) -> Project {
    Project::new(&[("big.mlir", INPUT), ("tool.sh", script)])
}

fn reduce(script: &str, flags: &str) -> Run {
    let project = project(script);
    let done = project.run(&format!("reduce big.mlir {flags} -- sh tool.sh {{}}"));
    assert_eq!(project.read("big.mlir"), INPUT);
    done
}

#[track_caller]
fn assert_keeps_only(name: &str, done: &Run) {
    let is_alone = done.out.contains(name) && done.out.matches("arith.").count() == 1;
    assert!(done.status == Some(0) && is_alone, "{done:?}");
}

#[track_caller]
fn assert_refused(complaint: &str, done: &Run) {
    assert!(done.status == Some(2) && done.err.contains(complaint), "{done:?}");
}

#[test]
fn the_signal_must_stay_the_same() {
    let done = reduce("grep -q divsi $1 && kill -SEGV $$; kill -ABRT $$", "");
    assert_keeps_only("divsi", &done);
    assert!(done.err.starts_with(
        "Reducing big.mlir, while the command fails with signal 11.\nReduced 6 lines"
    ));
}

#[test]
fn the_first_error_must_stay_the_same_but_for_numbers_and_names() {
    let script = r#"if grep -q muli $1; then echo "$1:$(wc -l < $1):1: error: %v$$ has $$ uses"
        else echo "$1:1:1: error: something else"; fi >&2; exit 1"#;
    assert_keeps_only("muli", &reduce(script, ""));
}

#[test]
fn an_assertion_counts_before_an_error() {
    let script = r#"echo "error: $(cksum < $1 | tr 0-9 a-j)" >&2
        if grep -q addi $1; then what=isa; else what=other; fi
        echo "tool: Ops.cpp:12: Assertion \`$what' failed." >&2; exit 134"#;
    assert_keeps_only("addi", &reduce(script, ""));
}

#[test]
fn a_quoted_line_of_the_source_is_no_assertion() {
    let script = r#"if grep -q addi $1; then what=bad; else what=other; fi
        printf '%s\n' "$1:1:1: error: $what" 'x // Assertion failed' '^' '"x"() {m = "LLVM ERROR: y"}' >&2; exit 1"#;
    assert_keeps_only("addi", &reduce(script, ""));
}

#[test]
fn a_match_needs_no_failure_and_standard_input_stands_in_for_the_file() {
    let project = project("");
    let done = project.run(r"reduce big.mlir --match ^.*arith\.div -o small.mlir -- cat");
    assert_eq!(done.out, "");
    assert_keeps_only("divsi", &Run { out: project.read("small.mlir"), ..done });
}

#[test]
fn an_error_that_quotes_the_source_is_no_match_for_a_success() {
    let done = reduce("cat $1; grep -q addi $1", "--match divsi");
    assert!(done.out.contains("divsi") && done.out.contains("addi"), "{done:?}");
}

#[test]
fn a_hang_is_reduced_with_a_time_limit() {
    let done = reduce("grep -q divsi $1 && sleep 600", "--timeout 0.5 --jobs 4");
    assert_keeps_only("divsi", &done);
}

#[test]
fn a_command_that_is_of_no_use_gets_a_clear_message() {
    assert_refused("the command does not fail on this file", &reduce("true", ""));
    assert_refused(
        "does not match `nowhere`; it ended with exit status 3",
        &reduce("exit 3", "--match nowhere"),
    );
    assert_refused(
        "the command is flaky",
        &reduce("test -e seen && exit 0; touch seen; exit 1", ""),
    );
    assert_refused(
        "cannot run `no-such-tool`",
        &project("").run("reduce big.mlir -- no-such-tool {}"),
    );
    assert_refused(
        "even on an empty file, and says: no such flag",
        &reduce("echo no such flag; exit 1", ""),
    );
    assert_refused("would replace the input", &reduce("exit 1", "-o ./big.mlir"));
    assert_refused("cannot write no/folder.mlir", &reduce("exit 1", "-o no/folder.mlir"));
}

#[test]
fn the_command_gets_its_arguments_as_they_are() {
    let project =
        project("test \"$1\" = '$(no);shell*' && grep -q addi \"${2#--input=}\" && exit 1; exit 0");
    assert_keeps_only(
        "addi",
        &project.run("reduce big.mlir -- sh tool.sh $(no);shell* --input={}"),
    );
}

#[test]
fn bytes_that_are_no_text_stay_as_they_are() {
    let project = project("LC_ALL=C grep -q \"$(printf '\\377')\" $1 && exit 1; exit 0");
    project.write("big.mlir", [INPUT.as_bytes(), b"demo.op \"\xC3\xA4\" \xFF\n"].concat());
    assert_eq!(project.run("reduce big.mlir -o small.mlir -- sh tool.sh {}").status, Some(0));
    assert_eq!(std::fs::read(project.path("small.mlir")).unwrap().trim_ascii(), b"\xFF");
}

#[test]
fn an_interrupt_leaves_the_best_text_and_no_temporary_file() {
    // Once it has seen a smaller text fail, the tool hangs.
    let project = project(
        "test -e smaller && touch hanging && sleep 600
        grep -q divsi $1 || exit 0
        cmp -s $1 big.mlir || touch smaller; exit 1",
    );
    project.write("temporary/.keep", "");
    let mut command = mlirkit("reduce big.mlir --jobs 1 --timeout 600 -- sh tool.sh {}");
    command.current_dir(project.path("")).env("TMPDIR", project.path("temporary"));
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    while !project.path("hanging").exists() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(10));
    }
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    let done = child.wait_with_output().unwrap();
    let [out, err] = [done.stdout, done.stderr].map(|it| String::from_utf8(it).unwrap());
    assert!(
        out.contains("divsi") && out.matches("arith.").count() < 3 && err.contains("Interrupted"),
        "{out}{err}"
    );
    assert_eq!(
        (done.status.code(), std::fs::read_dir(project.path("temporary")).unwrap().count()),
        (None, 1)
    );
}
