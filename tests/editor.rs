//! What a `Document` answers. In a text, `|` marks the cursor.

use mlirkit::editor::Document;
use mlirkit::{LoadOptions, Span};

fn open(text: &str) -> Document {
    Document::new(text, &LoadOptions::new().near_misses(true))
}

fn with_cursor(text: &str) -> (Document, usize) {
    (open(&text.replacen('|', "", 1)), text.find('|').unwrap())
}

fn replaced<'a>(text: &str, splices: impl DoubleEndedIterator<Item = (Span, &'a str)>) -> String {
    let mut text = text.to_owned();
    splices.rev().for_each(|(span, new)| text.replace_range(span.range(), new));
    text
}

fn in_function(body: &str) -> String {
    format!(
        "#map = affine_map<(d0) -> (d0)>\nfunc.func private @callee(%other: i32)\n\
         func.func @f(%value: i32, %row: memref<4xf32>) {{\n  %one = arith.constant 1 : index\n  \
         {body}\n  return\n^exit:\n  return\n}}\n"
    )
}

#[test]
fn each_suggestion_has_a_fix_that_leaves_no_finding() {
    for (body, right, wrong) in [
        ("%a = arith.addi %value, %value : i32", "%value :", "%valeu :"),
        ("cf.br ^exit\n^more:", "br ^exit", "br ^exti"),
        ("%a = affine.apply #map(%one)", "#map(", "#mpa("),
        ("call @callee(%value) : (i32) -> ()", "call @callee", "call @calee"),
        ("\"func.call\"(%value) <{callee = @callee}> : (i32) -> ()", "= @callee", "= @calee"),
        ("%a = arith.addi %value, %value : i32", "addi", "adddi"),
        ("%a = arith.addi %value, %value : i32", "arith.addi", "arith2.addi"),
        ("%a = \"arith.addi\"(%value, %value) : (i32, i32) -> i32", "addi", "adddi"),
        ("%a = \"arith.addi\"(%value, %value) : (i32, i32) -> i32", "arith.addi", "airth.addi"),
        ("%a = arith.cmpi slt, %value, %value : i32", "slt", "sltt"),
        ("%a = arith.cmpi \"slt\", %value, %value : i32", "slt", "sltt"),
        ("%a = arith.extsi %value : i32 to i64", " to ", " tp "),
        ("%a = memref.alloc() {alignment = 8} : memref<f32>", "alignment", "alignmnet"),
        ("%a = llvm.mlir.undef : !llvm.ptr", "llvm.ptr", "llvm.ptrr"),
        ("my.op {a = #gpu<dim x>}", "<dim", "<dimm"),
        ("my.op {a = #llvm.linkage<weak>}", "weak", "waek"),
        ("my.op {a = #llvm.linkage<\"weak\">}", "weak", "waek"),
        ("", "private", "privat"),
        ("call @callee(%value) : (i32) -> ()", "call @callee", "call @\"calee\""),
        ("my.op {a, a} // mlirkit: ignore[duplicate-key]", "duplicate", "duplicat"),
    ] {
        let valid = in_function(body);
        assert_eq!(open(&valid).diagnostics().next(), None);
        let document = open(&valid.replacen(right, wrong, 1));
        let fixes = Vec::from_iter(document.diagnostics().flat_map(|it| it.fixes()));
        assert_eq!(replaced(document.text(), fixes.into_iter()), valid, "{wrong}");
    }
}

#[test]
fn a_suggested_value_is_from_the_same_function() {
    let text = "func.func @f(%first: i8) {\n  my.use %total\n  return\n}\n\
        func.func @g(%total: i8) {\n  my.use %frist, %totl\n  return\n}";
    let helps = Vec::from_iter(open(text).diagnostics().map(|it| it.help().map(String::from)));
    assert_eq!(helps, [None, None, Some("did you mean `%total`?".into())]);
}

/// Each `$` in the text stands for the name `old`, and is expected to get the new one.
fn assert_renames(text: &str, old: &str, new: &str, written: &str) {
    let (document, offset) = with_cursor(&text.replace('$', old));
    let splices = document.rename(offset, new).unwrap();
    let renamed = replaced(document.text(), splices.iter().map(|(span, new)| (*span, &**new)));
    assert_eq!(renamed, text.replace('|', "").replace('$', written));
}

#[test]
fn a_rename_stays_in_the_scope_of_its_name() {
    let other = "func.func @g(%x: i8) {\n  my.use %x\n  return\n}\n";
    for function in ["func.func @f($: i8)", "my.func @f($: i8)", "func.func @f($: i8, %broken)"] {
        let text =
            format!("{other}{function} {{\n  my.use |$\n  return\n}}\nmodule {{\n{other}}}\n");
        assert_renames(&text, "%x", "y", "%y");
    }
    assert_renames("$:2 = my.make\nmy.use $|#0, $#1\n// -----\n%x = my.make", "%x", "%0", "%0");
    assert_renames(
        "my.op {\n  my.br $\n$|:\n  my.loop {\n  ^x:\n    my.br ^x\n  }\n}",
        "^x",
        "y",
        "^y",
    );
    assert_renames("$ = 1\n#xy = [$, #my.pair<|$>]\n// -----\n#x = 2", "#x", "one", "#one");
    assert_renames(
        "module @m {\n  func.func private |$()\n}\nfunc.func private @x()\nmy.use @m::$, @x\nmy.bad {a, a}",
        "@x",
        "a b",
        "@\"a b\"",
    );
    assert_renames(
        "\"my.global\"() {sym_name = \"$\"} : () -> ()\nmy.use {to = @|$}",
        "x",
        "@y",
        "y",
    );
}

#[test]
fn a_rename_finds_the_uses_that_only_a_dialect_could_resolve() {
    assert_renames("func.func private |$()\nmodule {\n  %a = my.call $\n}", "@x", "y", "@y");
    assert_renames("func.func private $()\nmodule {\n  %a = my.call |$\n}", "@x", "y", "@y");
    assert_renames(
        "my.module {\n  my.if $ {\n    my.use $\n  }\n  |$ = my.make\n}",
        "%x",
        "y",
        "%y",
    );
    assert_renames("$:2 = my.make\nmy.use $#|1", "%x", "y", "%y");
}

#[test]
fn a_rename_leaves_strings_and_undefined_references_alone() {
    assert_renames("|$ = 1\nmy.op #my.text<\"#x \\\" #x\", $>", "#x", "y", "#y");
    let inner = "module {\n  func.func @g() {\n    call @x() : () -> ()\n    return\n  }\n}";
    assert_renames(&format!("func.func private |$()\n{inner}"), "@x", "y", "@y");
}

#[test]
fn a_rename_that_would_change_the_meaning_is_refused() {
    for (text, new, problem) in [
        (in_function("%|a = my.make"), "value", "the name is taken"),
        (
            in_function("%|a = my.make\nmy.loop {\n  %b = my.make\n  my.use %a\n}"),
            "b",
            "the name is taken",
        ),
        (in_function("%|a = my.make\nmy.use %lost"), "lost", "the name is taken"),
        (in_function("%|a = my.make"), "a b", "that is not a valid name"),
        (in_function("%|a = my.make"), "", "that is not a valid name"),
        (in_function("my.use #m|ap"), "my.map", "that is not a valid name"),
        (in_function("my.use @c|allee"), "f", "the name is taken"),
        (in_function("my.use @c|allee, @lost"), "lost", "the name is taken"),
        (in_function("%|0 = my.make\nmy.use [%0-1]"), "a", "it would run into the text after it"),
        (in_function("%|a = my.make\n\"my.use(%a)"), "b", "it may be used in text that has an error"),
        (
            "module {\n  my.func private @|f()\n}\nmodule {\n  my.func private @f()\n}\n%a = my.call @f".into(),
            "g",
            "a reference may mean it or another symbol of its name",
        ),
        (in_function("my.u|se"), "f", "there is no defined name here"),
    ] {
        let (document, offset) = with_cursor(&text);
        let refusal = document.rename(offset, new).unwrap_err();
        assert!(refusal.message().ends_with(problem), "{new}: {refusal}");
    }
}

fn offers(body: &str) -> String {
    let (document, offset) = with_cursor(&in_function(body));
    Vec::from_iter(document.completions(offset).into_iter().map(|it| it.label)).join(" ")
}

#[test]
fn completions_fit_their_place() {
    let flags = "reassoc ninf nsz arcp contract afn fast";
    let in_loop = "scf.for %i = %one to %one step %one {\n    %inner = my.make\n";
    for (body, expected) in [
        ("%a = arith.addi %|", "%one %value %row"),
        (&format!("{in_loop}    my.use %|\n  }}"), "%inner %i %one %value %row"),
        (&format!("{in_loop}  }}\n  my.use %|"), "%one %value %row"),
        ("%my-one = my.make\n  my.use %my-|", "%my-one %one %value %row"),
        ("cf.br ^|", "^exit"),
        ("call @|", "@callee @f"),
        ("%a = arith.cmpi s|", "eq ne slt sle sgt sge ult ule ugt uge"),
        ("%a = gpu.thread_id |", "x y z upper_bound"),
        ("%a = arith.addf %value, %value |", "fastmath"),
        ("%a = arith.addf %value, %value fastmath<none, nnan, |> : f32", flags),
        ("my.op {a = #arith.overflow<|>}", "none nsw nuw"),
        ("%a = memref.alloc() {|} : memref<f32>", "alignment"),
        ("%a = \"arith.cmpi\"(%value, %value) <{|}> : (i32, i32) -> i1", "predicate"),
        ("// arith.|", ""),
        ("my.op \"arith.|", ""),
    ] {
        assert_eq!(offers(body), expected, "{body}");
    }
    for (body, start) in [
        ("|", "call call_indirect constant func return arith.addf"),
        ("%a, %b = memref.al|", "memref.alloc memref.alloca"),
        ("%a = \"memref.|\"()", "memref.alloc memref.alloca"),
        ("scf.execute_region { sc| }", "scf.condition"),
        ("scf.execute_region {\n    sc|\n  }", "scf.condition"),
        ("%a = arith.addi %value, %value : |", "memref<4xf32> i1 i8"),
        ("%a = memref.alloc() : memref<4x?xf|>", "i1 i8"),
        ("%a = llvm.mlir.undef : !llvm.|", "!llvm.array"),
        ("%a = affine.apply #|", "#map #acc."),
    ] {
        assert!(offers(body).starts_with(start), "{body}: {}", offers(body));
    }
}

#[test]
fn a_symbol_is_completed_from_the_table_that_its_path_leads_to() {
    let (document, offset) =
        with_cursor("module @m {\n  func.func private @inner()\n}\nmy.use @m::@|");
    let offer = &document.completions(offset)[0];
    assert_eq!((&*offer.label, &*offer.detail), ("@inner", "func.func private @inner()"));
}

#[test]
fn a_snippet_has_what_an_operation_needs() {
    for expected in [
        "scf.for %‹variable› = %‹lowerBound› to %‹upperBound› step %‹step› {\n\t‹›\n}",
        "func.func @‹sym_name›(‹arguments›) {\n\t‹›\n}",
        "memref.load %‹memref›[%‹indices›] : ‹memref_type›",
        "linalg.matmul ins(%‹inputs› : ‹inputs_type›) outs(%‹outputs› : ‹outputs_type›)",
    ] {
        let name = expected.split(' ').next().unwrap();
        let offer =
            open(name).completions(name.len()).into_iter().find(|it| it.label == name).unwrap();
        let part =
            |(text, is_placeholder)| if is_placeholder { format!("‹{text}›") } else { text };
        assert_eq!(String::from_iter(offer.snippet.into_iter().map(part)), expected);
    }
}

#[test]
fn an_operation_that_has_its_syntax_gets_only_a_name() {
    let (document, offset) = with_cursor("%a = arith.ad| %b, %b : i8");
    assert!(document.completions(offset).iter().map(|it| it.snippet.len()).max() == Some(0));
}

#[test]
fn every_definition_has_a_syntax_to_offer() {
    let dialects = open("").completions(0).into_iter().filter(|it| it.label.ends_with('.'));
    let names = Vec::from_iter(
        dialects
            .flat_map(|it| ["", "my.op !", "my.op #"].map(|start| format!("{start}{}", it.label))),
    );
    let offers = Vec::from_iter(names.iter().flat_map(|text| open(text).completions(text.len())));
    assert!(offers.len() > 3000 && offers.iter().all(|it| it.detail.starts_with(&it.label)));
}

#[test]
fn a_hover_describes_what_is_under_it() {
    let pair = "%pair:2 = scf.execute_region -> (i32, index) {\n    scf.yield %value, %one : i32, index\n  }";
    let summary = "%pair:2 = scf.execute_region -> (i32, index) {…}";
    let generic = "%pair:2 = \"scf.execute_region\"() ({…}) : () -> (i32, index)";
    for (body, expected) in [
        (&*format!("{pair}\n  my.use %p|air#1"), &["%pair : (i32, index)", summary][..]),
        (
            "my.use %r|ow",
            &["%row : memref<4xf32>", "func.func @f(%value: i32, %row: memref<4xf32>) {…}"],
        ),
        ("%a = my.make\n  my.use %a|", &["%a = my.make"]),
        ("my.use @cal|lee", &["func.func private @callee(%other: i32)"]),
        ("my.use |#map", &["#map = affine_map<(d0) -> (d0)>"]),
        (
            &pair.replacen("scf", "s|cf", 1),
            &["scf.execute_region ⟨-> result_type⟩? no_inline? {region} {…}?", generic],
        ),
        ("my.use !llvm.p|tr", &["!llvm.ptr⟨<addressSpace>⟩?"]),
        ("my.u|se", &[]),
    ] {
        let (document, offset) = with_cursor(&in_function(body));
        let sections = document.hover(offset).map(|it| it.sections).unwrap_or_default();
        assert_eq!(Vec::from_iter(sections.iter().map(|it| &it.1)), expected, "{body}");
    }
}

#[test]
fn a_long_alias_is_shortened() {
    let (document, offset) =
        with_cursor(&format!("#|big = dense<\"0x{}\"> : tensor<9000xi8>", "AB".repeat(9000)));
    let shown = &document.hover(offset).unwrap().sections[0].1;
    assert!(shown.len() < 200 && shown.ends_with("…> : tensor<9000xi8>"), "{shown}");
}

#[test]
fn only_a_type_that_is_not_written_gets_a_hint() {
    let body = "%sum = arith.addi %value, %value : i32
  %element«f32» = memref.load %row[%one] : memref<4xf32>
  %place:2 = affine.delinearize_index %one into (2, 2) : index, index
  %last = scf.for %i«index» = %one to %one step %one iter_args(%so_far = %value) -> (i32) {
    scf.yield %so_far : i32
  }
  %opaque = my.make";
    let expected = in_function(body);
    let text = String::from_iter(expected.split(['«', '»']).step_by(2));
    let hints = open(&text).omitted_types(0..text.len());
    let hints =
        Vec::from_iter(hints.iter().map(|(at, ty)| (Span::new(*at..*at), format!("«{ty}»"))));
    assert_eq!(replaced(&text, hints.iter().map(|(span, ty)| (*span, &**ty))), expected);
}
