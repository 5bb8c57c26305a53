//! Symbol tables within one module.

use mlirkit::Visibility;
use mlirkit::ir::{Module, OperationBuilder, OperationId, SymbolTable};

use super::{all, assert_prints_as, named, refusal};

fn global(module: &mut Module, name: &str) -> OperationId {
    module
        .build(OperationBuilder::new("demo.global").attribute("sym_name", module.string(name)))
        .unwrap()
}

#[test]
fn a_taken_name_gets_the_next_suffix() {
    let mut module = Module::parse("func.func private @f()  func.func private @f_1()").unwrap();
    let mut table = SymbolTable::new(module.root());
    let mut insert = || {
        let symbol = global(&mut module, "f");
        table.insert(&mut module, symbol).unwrap()
    };
    assert_eq!([insert(), insert(), insert()], ["f_0", "f_2", "f_3"]);
    assert_eq!(std::iter::repeat_with(insert).nth(20_000).unwrap(), "f_20004");
}

#[test]
fn a_table_sees_opaque_symbols() {
    let mut module = Module::parse("my.export @f\ntt.func private @f() {\ntt.return\n}\nmy.global @g : i32\nmy.thing {sym_name = \"h\"}\nmodule {\nmy.global @g : i8\n}").unwrap();
    let mut table = SymbolTable::new(module.root());
    let function = named(&module, "tt.func");
    assert_eq!(
        (function.symbol_name().unwrap(), function.visibility()),
        ("f".into(), Visibility::Private)
    );
    assert_eq!(module.root().resolve(&["f"]), Some(function));
    assert_eq!(table.lookup(&module, "f"), Some(function.id()));
    let names = ["f", "g", "h"].map(|name| {
        let symbol = global(&mut module, name);
        table.insert(&mut module, symbol).unwrap()
    });
    assert_eq!(names, ["f_0", "g_1", "h_2"]);
    let [_, inner] = all(&module, "my.global");
    assert_eq!(
        refusal(table.insert(&mut module, inner)),
        "`my.global` is opaque, and its name `@g` is taken"
    );
    table.erase(&mut module, "g").unwrap();
    assert_eq!(table.insert(&mut module, inner).unwrap(), "g");
}

#[test]
fn a_symbol_leaves_one_table_when_it_enters_another() {
    let recursive = |name| format!("func.func @{name}() {{ call @{name}() : () -> ()  return }}");
    let mut module = Module::parse(format!(
        "module @a {{ {} }}  module @b {{ {} }}",
        recursive("f"),
        recursive("f")
    ))
    .unwrap();
    let [_, mut a, mut b] =
        all(&module, "builtin.module").map(|id| SymbolTable::new(module.operation(id)));
    let function = a.lookup(&module, "f").unwrap();
    assert_eq!(b.insert(&mut module, function).unwrap(), "f_0");
    assert_eq!(a.lookup(&module, "f"), None);
    assert_eq!(refusal(a.erase(&mut module, "f")), "there is no symbol `@f`");
    assert_prints_as(
        &module,
        &format!("module @a {{}}  module @b {{ {} {} }}", recursive("f"), recursive("f_0")),
    );
}

#[test]
fn a_table_follows_changes_that_others_make() {
    let mut module = Module::parse("func.func private @old()").unwrap();
    let (mut table, [function]) = (SymbolTable::new(module.root()), all(&module, "func.func"));
    module.set_attribute(function, "sym_name", module.string("new")).unwrap();
    let [appended, inserted] = ["g", "g"].map(|name| global(&mut module, name));
    module.append(module.body().id(), appended).unwrap();
    assert_eq!(
        ["old", "new", "g"].map(|name| table.lookup(&module, name)),
        [None, Some(function), Some(appended)]
    );
    assert_eq!(table.insert(&mut module, inserted).unwrap(), "g_0");
    module.erase(appended).unwrap();
    assert_eq!(table.lookup(&module, "g"), None);
}

#[test]
fn a_table_refuses_another_module() {
    let own = Module::parse("func.func private @a()").unwrap();
    let mut table = SymbolTable::new(own.root());
    for mut other in [Module::parse("func.func private @b()").unwrap(), own.clone()] {
        assert_eq!(refusal(table.erase(&mut other, "a")), "this symbol table is of another module");
        assert_eq!((table.lookup(&other, "a"), other.functions().count()), (None, 1));
    }
}
