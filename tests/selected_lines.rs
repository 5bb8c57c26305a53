//! `fmt --lines`.

use std::ops::RangeInclusive;

use mlirkit::{Code, FormatOptions};

use crate::support::{files, read};

const UNTIDY: &str = "\
func.func @f( %a:i32 ){\x20


      // A comment.
      %0=my.add  %a,
           %a:i32\x20
my.use  %0  %1=my.make
   return
 }";

fn format(text: &str, lines: RangeInclusive<usize>) -> String {
    mlirkit::format(&mlirkit::parse(text), &FormatOptions::new().lines(lines)).into_text()
}

#[test]
fn only_the_ops_that_touch_the_lines_change() {
    let addition =
        ("      %0=my.add  %a,\n           %a:i32 \n", "  %0 = my.add %a,\n       %a : i32\n");
    let function = [("@f( %a:i32 ){ ", "@f(%a: i32) {"), ("\n }", "\n}\n")];
    for (lines, changes) in [
        (6..=6, &[addition][..]),
        (7..=7, &[("my.use  %0  %1=my.make", "  my.use %0\n  %1 = my.make")]),
        (8..=8, &[("   return", "  return")]),
        (1..=1, &function),
        (2..=5, &[("\n\n\n      //", "\n\n  //"), addition]),
        (3..=3, &[]),
        (10..=usize::MAX, &[]),
    ] {
        let expected =
            changes.iter().fold(UNTIDY.to_owned(), |text, (old, new)| text.replace(old, new));
        assert_eq!(format(UNTIDY, lines.clone()), expected, "{lines:?}");
        let crlf = |text: &str| text.replace('\n', "\r\n");
        assert_eq!(format(&crlf(UNTIDY), lines), crlf(&expected));
    }
}

#[test]
fn all_lines_give_the_whole_layout_and_any_line_keeps_the_text() {
    let without_blanks = |text: &str| text.replace([' ', '\t', '\r', '\n', '\0', '\u{feff}'], "");
    for text in files("snapshots", "mlir").iter().map(read).filter(|text| text.len() < 1000) {
        let file = mlirkit::parse(&text);
        let whole = mlirkit::format(&file, &FormatOptions::new());
        assert_eq!(format(&text, 1..=usize::MAX), whole.text(), "{text}");
        for line in 1..=text.lines().count() {
            let part = mlirkit::format(
                &file,
                &FormatOptions::new().width(30).indent(3).lines(line..=line),
            );
            assert!(part.diagnostics().iter().all(|it| it.code() != Code::Internal), "{text}");
            assert_eq!(without_blanks(part.text()), without_blanks(&text));
        }
    }
}

#[test]
fn indentation_that_would_join_two_ops_is_refused() {
    let file = mlirkit::parse("    my.first\n    second\n");
    let formatted = mlirkit::format(&file, &FormatOptions::new().lines(1..=1));
    assert_eq!(formatted.text(), file.text());
    assert_eq!(formatted.diagnostics()[0].code(), Code::PinnedPositions);
}

#[test]
#[cfg(feature = "cli")]
fn the_flag_works_with_the_others() {
    use crate::support::{Project, mlirkit, run};

    let text = "my.a  %x\nmy.b %x\n// -----\nmy.c  %x\nmy.d  %x\n";
    let project = Project::new(&[("a.mlir", text)]);
    assert_eq!(project.run("fmt --check --lines 2:3 a.mlir").status, Some(0));
    assert_eq!(project.run("fmt --check --lines 2:4 a.mlir").status, Some(1));
    let diff = project.run("fmt --diff --lines 4 a.mlir").out;
    assert!(diff.ends_with(" // -----\n-my.c  %x\n+my.c %x\n my.d  %x\n"), "{diff}");
    for refused in ["1:1", "1:1 .", "1:1 a.mlir a.mlir", "0:1 a.mlir", "2:1 a.mlir", "x a.mlir"] {
        assert_eq!(project.run(&format!("fmt --lines {refused}")).status, Some(2), "{refused}");
    }
    let expected = "my.a %x\nmy.b %x\n// -----\nmy.c  %x\nmy.d %x\n";
    assert_eq!(run(&mut mlirkit("fmt --lines 1:1 --lines 5:9 -"), text).out, expected);
    project.run("fmt --lines 1:1 --lines 5:9 a.mlir");
    assert_eq!(project.read("a.mlir"), expected);
}
