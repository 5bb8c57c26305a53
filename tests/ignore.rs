//! `// mlirkit: ignore[code]`.

use mlirkit::{Analysis, FormatOptions, LoadOptions, PrintOptions};

/// The line of each finding, which `load` and `Analysis` agree on.
fn reported_lines(text: &str) -> Vec<usize> {
    let loaded = mlirkit::load(text, &LoadOptions::new());
    assert_eq!(loaded.diagnostics(), Analysis::new(text, &LoadOptions::new()).diagnostics());
    let reporter = mlirkit::Reporter::new("", text);
    loaded.diagnostics().iter().map(|it| reporter.position(it.span().start()).line).collect()
}

#[test]
fn a_comment_covers_one_op_and_the_codes_that_it_names() {
    for (text, lines) in [
        ("IGNORE\nmy.a %x\nmy.b %y", &[3][..]),
        ("my.a %x IGNORE\nmy.b %y", &[2]),
        ("my.a %x\nmy.b %y IGNORE", &[1]),
        ("my.a %x\r\nIGNORE since it is old\r\n// CHECK: my.b\r\nmy.b %y\r\n", &[1]),
        ("my.a %x, IGNORE\n    %y", &[]),
        ("my.a %x // why IGNORE", &[]),
        ("IGNORE\narith.maxf %x", &[2]),
        ("//mlirkit:ignore[ unknown-name,undefined-name, ]\narith.maxf %x", &[]),
        ("IGNORE\nfunc.func @f() {\n  my.a %x\n  return\n}", &[3]),
        ("my.a %x {text = \"IGNORE\"}", &[1]),
        ("IGNORE\n// -----\nmy.a %x", &[3]),
        ("!t = !missing IGNORE", &[]),
        ("%c = arith.constant // mlirkit: ignore[unexpected-token]\n%d = my.a", &[]),
    ] {
        let text = text.replace("IGNORE", "// mlirkit: ignore[undefined-name]");
        assert_eq!(reported_lines(&text), lines, "{text}");
    }
}

#[test]
fn ignored_findings_do_not_use_up_the_limit() {
    let ignored = "arith.maxf // mlirkit: ignore[unknown-name]\n".repeat(300);
    assert_eq!(reported_lines(&format!("{ignored}arith.minf")), [301]);
}

#[test]
fn an_ignored_error_leaves_the_text_invalid() {
    let text = "my.op {a, a} // mlirkit: ignore[duplicate-key]\n";
    let mut loaded = mlirkit::load(text, &LoadOptions::new());
    assert_eq!((loaded.diagnostics().len(), loaded.modules().count()), (0, 0));
    assert_eq!(
        loaded.print(&PrintOptions::new()).unwrap_err().diagnostic(),
        &loaded.ignored_errors()[0]
    );
    assert!(loaded.lower().is_err() && mlirkit::ir::Module::parse(text).is_err());
    let file = mlirkit::parse(text);
    assert_eq!(file.diagnostics(), []);
    assert!(file.into_result().unwrap_err().to_string().starts_with("1:11: error"));

    #[cfg(feature = "cli")]
    for (command, status) in
        [("check", 0), ("check --syntax-only", 0), ("fmt", 0), ("print", 1), ("stats", 1)]
    {
        let done = crate::support::run(crate::support::mlirkit(command).arg("-"), text);
        assert_eq!(done.status, Some(status), "{command}");
        assert_eq!(done.err.contains("already has the key"), status == 1, "{command}");
    }
}

#[test]
fn formatting_keeps_a_comment_with_its_op() {
    let text = "func.func @f(%a: i32) {\n      // mlirkit: ignore[undefined-name]\n\n\n%0 = my.add %a, %first_missing : i32  %1 = my.add %a, %second_missing : i32 // mlirkit: ignore[undefined-name]\nreturn }";
    let file = mlirkit::parse(text);
    let formatted = mlirkit::format(&file, &FormatOptions::new().width(20));
    assert!(formatted.text().lines().count() > 8);
    assert_eq!(reported_lines(formatted.text()), [0; 0]);
    assert_eq!(reported_lines(&formatted.text().replace("ignore", "")).len(), 2);
}

#[test]
fn an_unknown_code_is_explained_only_where_a_finding_remains() {
    for (list, advice) in [
        ("[undefind-name]", "unknown code `undefind-name`; did you mean `undefined-name`?"),
        ("[E501]", "unknown code `E501`; this finding is `undefined-name`"),
        ("", "write `// mlirkit: ignore[undefined-name]`"),
        ("[]", "write `// mlirkit: ignore[undefined-name]`"),
    ] {
        let loaded =
            mlirkit::load(format!("my.a %x // mlirkit: ignore{list}"), &LoadOptions::new());
        assert!(loaded.diagnostics()[0].help().unwrap().ends_with(advice), "{list}");
        assert_eq!(reported_lines(&format!("my.a // mlirkit: ignore{list}")), [0; 0]);
    }
}
