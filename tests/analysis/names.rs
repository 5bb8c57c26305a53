use mlirkit::{Analysis, Dialects, LoadOptions, NameKind};

use super::analyse;

/// In `marked`, `«` stands before a definition and `‹` before each of its uses.
#[track_caller]
fn assert_indexed(kind: NameKind, marked: &str) {
    let (mut text, mut definition, mut uses) = (String::new(), 0, Vec::new());
    for character in marked.chars() {
        match character {
            '«' => definition = text.len(),
            '‹' => uses.push(text.len()),
            _ => text.push(character),
        }
    }
    let analysis = analyse(&text);
    for &offset in uses.iter().chain([&definition]) {
        let name = analysis.name_at(offset + 1).unwrap_or_else(|| panic!("nothing at {offset}"));
        assert_eq!((name.kind(), name.definition().start()), (kind, definition));
        assert_eq!(Vec::from_iter(name.uses().map(|it| it.start())), uses);
    }
}

#[test]
fn values_are_scoped_by_region_and_chunk() {
    for marked in [
        "func.func @f(«%a: i8) { %b = arith.addi ‹%a, ‹%a : i8  return }
         func.func @g(%a: i8) -> i8 { return %a : i8 }",
        "\"t.use\"(‹%p#1) : (i1) -> ()\n«%p:2 = \"t.make\"() : () -> (i8, i1)\nt.use ‹%p#0",
        "%a = t.make\n// -----\n«%a = t.make\nt.use ‹%a",
        "func.func @f(%m: memref<4xf32>) {
           affine.for «%i = 0 to 2 { %x = affine.load %m[‹%i + ‹%i] : memref<4xf32> }
           affine.for %i = 0 to 2 {}
           return
         }",
        "\"t.op\"() ({ ^bb0(«%x: i8): t.use ‹%x }) : () -> ()",
        "t.func @f(«%a: i8) {\n  t.if ‹%a {\n    t.use ‹%a\n  }\n}\nt.func @g(%a: i8) {\n  t.use %a\n}",
    ] {
        assert_indexed(NameKind::Value, marked);
    }
}

#[test]
fn blocks_symbols_and_aliases_are_indexed() {
    let branches = "func.func @f() { cf.br ‹^next\n«^next:\n t.br ‹^next\n}
        func.func @g() { cf.br ^next\n^next: return }";
    assert_indexed(NameKind::Block, branches);
    let symbols = "#ref = ‹@f
        func.func private «@f()
        module @inner {\n func.func private @f()\n t.use @f\n}
        t.use {to = #ref, inner = @inner::@f, wrapped = #t.ref<‹@f>}";
    assert_indexed(NameKind::Symbol, symbols);
    assert_indexed(NameKind::Symbol, "module @m {\n t.global private «@g\n}\nt.use @m::‹@g\n");
    assert_indexed(NameKind::Alias, "«#a = 1\n#b = [‹#a]\nt.op {x = #t.wrap<‹#a>, y = #b}");
}

#[test]
fn a_name_without_a_definition_is_not_indexed() {
    let text = "func.func @f() {\n t.use %no, @none\n t.use %no\n t.br ^nowhere\n}";
    let analysis = analyse(text);
    for (offset, _) in text.match_indices("no") {
        assert!(analysis.name_at(offset).is_none(), "{offset}");
    }
}

#[test]
fn an_operation_has_its_whole_span_unless_it_is_implied() {
    let operation = "%r = scf.execute_region -> i1 { scf.yield %c : i1 } loc(unknown)";
    let text = format!("func.func @f(%c: i1) {{ {operation} scf.if %c {{}} return }}");
    let analysis = analyse(&text);
    let all = analysis.modules().flat_map(|module| module.root().descendants());
    let texts: Vec<_> = all.map(|it| it.whole_span().map(|span| &text[span.range()])).collect();
    let inner = [operation, "scf.yield %c : i1", "scf.if %c {}"].map(Some);
    assert_eq!(texts, [&[None, Some(&*text)], &inner[..], &[None, Some("return")]].concat());
}

#[test]
fn a_globals_type_is_the_same_with_and_without_grammars() {
    let text = "spirv.SpecConstant @c = 1 : i32\nllvm.mlir.global @s(dense<1> : tensor<i8>) : i8";
    let options = LoadOptions::new();
    for analysis in [Analysis::new(text, &options), Analysis::syntax_only(text, &options)] {
        assert_eq!(
            Vec::from_iter(analysis.symbols().filter_map(|it| it.signature())),
            ["i32", "i8"]
        );
    }
}

#[test]
fn symbols_follow_a_users_grammar() {
    let grammar = "ops 1; dialect t;
        op slot { attributes sym_name: string; traits symbol; syntax $sym_name attr-dict; }
        op ping { attributes to: flat_reference; syntax $to attr-dict; }";
    let text = "t.slot \"a\"\nt.ping @b";
    let names = |it: Analysis| Vec::from_iter(it.symbols().map(|it| it.name().into_owned()));
    let dialects = Dialects::upstream().with_grammar("t.ops", grammar).unwrap();
    assert_eq!(names(Analysis::new(text, &LoadOptions::new().dialects(dialects))), ["a"]);
    assert_eq!(names(analyse(text)), ["b"]);
}
