//! The execution engine. The comparison with mlir-runner is in `runner/`.

#![allow(unsafe_code, reason = "it tests the unsafe half of `exec`")]

use std::ffi::c_void;

use mlirkit::Code;
use mlirkit::exec::{Engine, Error, Scalar};
use mlirkit::ir::Module;

use crate::support;

fn engine(text: &str) -> Engine {
    Engine::new(&Module::parse(text).unwrap()).unwrap()
}

fn called(engine: &Engine, name: &str, arguments: &str) -> Result<String, Error> {
    let arguments: Vec<_> = arguments.split_whitespace().collect();
    let results = engine.call(name, &engine.parse_arguments(name, &arguments)?)?;
    Ok(results.iter().map(Scalar::to_string).collect::<Vec<_>>().join(" "))
}

const DIVIDE: &str =
    "func.func @divide(%a: i8, %b: i8) -> (i8, f64, i1) attributes {llvm.emit_c_interface} {
  %q = arith.floordivsi %a, %b : i8
  %f = arith.sitofp %q : i8 to f64
  %less = arith.cmpi slt, %a, %b : i8
  return %q, %f, %less : i8, f64, i1
}";

#[test]
fn results_are_the_same_before_and_after_lowering() {
    let module = Module::parse(DIVIDE).unwrap();
    for module in [module.clone(), module.lower().unwrap()] {
        assert_eq!(
            called(&Engine::new(&module).unwrap(), "divide", "-7 2").unwrap(),
            "-4 -4.0 true"
        );
    }
}

#[test]
fn a_function_is_called_directly_or_through_its_packed_wrapper() {
    let engine = engine(&format!("{DIVIDE}\n{}", support::read("examples/gcd.mlir")));
    // SAFETY: these are the functions' types.
    let gcd: extern "C" fn(i64, i64) -> i64 =
        unsafe { std::mem::transmute(engine.lookup("gcd").unwrap().as_ptr()) };
    let packed: extern "C" fn(*const *mut c_void) =
        unsafe { std::mem::transmute(engine.lookup_packed("divide").unwrap().as_ptr()) };
    assert_eq!(gcd(12, 18), 6);

    let (mut a, mut b, mut quotient, mut float, mut less) = (9i8, 2i8, 0i8, 0f64, true);
    let pointers: [*mut c_void; 5] = [
        (&raw mut a).cast(),
        (&raw mut b).cast(),
        (&raw mut quotient).cast(),
        (&raw mut float).cast(),
        (&raw mut less).cast(),
    ];
    packed(pointers.as_ptr());
    assert_eq!((quotient, float, less), (4, 4.0, false));

    // SAFETY: each pointer has its type.
    let (too_few, by_zero) = unsafe {
        pointers[1].cast::<i8>().write(0);
        (engine.invoke_packed("divide", &pointers[..2]), engine.invoke_packed("divide", &pointers))
    };
    assert_eq!(too_few.unwrap_err().to_string(), "`@divide` takes 5 pointers, not 2");
    assert_eq!(by_zero.unwrap_err().to_string(), "`arith.floordivsi` divides by zero");
}

#[test]
fn linkage_decides_what_can_be_looked_up() {
    let engine = engine(
        "func.func private @visible() { return }
         func.func @hidden() attributes {llvm.linkage = #llvm.linkage<internal>} { return }
         llvm.func private @secret() { llvm.return }
         func.func private @unused()
         func.func private @weak() attributes {llvm.linkage = #llvm.linkage<extern_weak>}
         func.func @address() -> (() -> ()) { %f = constant @weak : () -> ()  return %f : () -> () }
         func.func @call_weak() { call @weak() : () -> ()  return }",
    );
    assert!(engine.lookup("visible").is_ok());
    assert_eq!(engine.call("address", &[]).unwrap(), [Scalar::Address(0)]);
    assert_eq!(engine.call("call_weak", &[]).unwrap_err().diagnostic().code(), Code::Trap);
    let errors =
        ["hidden", "secret", "unused", "visibel"].map(|name| engine.lookup(name).unwrap_err());
    drop(engine);
    assert_eq!(
        errors.map(|error| error.to_string()),
        [
            "`@hidden` has `internal` linkage, so only its own module can call it",
            "`@secret` has `private` linkage, so only its own module can call it",
            "`@unused` is only declared",
            "there is no function `@visibel`; did you mean `@visible`?",
        ]
    );
}

#[test]
fn nothing_runs_until_the_host_has_supplied_what_is_used() {
    extern "C" fn scale(number: i8, by: f32) -> f32 {
        f32::from(number) * by
    }
    let engine = engine(
        "func.func private @scale(i8, f32) -> f32
         func.func @other() { return }
         func.func @f(%n: i8, %by: f32) -> (f32, f32) {
           %direct = call @scale(%n, %by) : (i8, f32) -> f32
           %scale = constant @scale : (i8, f32) -> f32
           %indirect = call_indirect %scale(%n, %direct) : (i8, f32) -> f32
           return %direct, %indirect : f32, f32
         }",
    );
    assert_eq!(
        called(&engine, "other", "").unwrap_err().to_string(),
        "`@scale` is used, but nothing defines it"
    );
    // SAFETY: it has the declared type, and takes any numbers.
    unsafe { engine.register_symbol("scale", scale as *const c_void) };
    assert_eq!(called(&engine, "f", "-3 0.5").unwrap(), "-1.5 4.5");
}

#[test]
fn a_trap_is_an_error_and_leaves_the_engine_usable() {
    for (body, message) in [
        ("%r = arith.remui %x, %zero : i64", "`arith.remui` divides by zero"),
        ("%m = arith.constant -1 : i64  %r = arith.divsi %x, %m : i64", "`arith.divsi` overflows"),
        ("%no = arith.constant false  cf.assert %no, \"too big\"", "`cf.assert` fails: `too big`"),
        ("%r = call @inner(%x) : (i64) -> i64", "`func.func` recurses too deeply for the stack"),
        (
            "%p = llvm.mlir.addressof @outer : !llvm.ptr  llvm.store %x, %p : i64, !llvm.ptr",
            "`llvm.store` follows a pointer that is not known to be valid",
        ),
        (
            "%one = arith.constant 1 : i64  %p = llvm.alloca %one x i8 : (i64) -> !llvm.ptr  %r = llvm.load %p : !llvm.ptr -> i64",
            "`llvm.load` follows a pointer that is not known to be valid",
        ),
        (
            "%p = llvm.mlir.addressof @outer : !llvm.ptr  llvm.call %p() : !llvm.ptr, () -> ()",
            "`llvm.call` calls a pointer that is no function of its type",
        ),
    ] {
        let engine = engine(&format!(
            "func.func @inner(%x: i64) -> i64 {{ %zero = arith.constant 0 : i64  {body}  return %x : i64 }}
             llvm.func @outer(%x: i64) -> i64 {{ %r = func.call @inner(%x) : (i64) -> i64  llvm.return %r : i64 }}
             func.func @fine(%x: ui8) -> ui8 {{ return %x : ui8 }}"
        ));
        assert_eq!(
            called(&engine, "outer", &i64::MIN.to_string()).unwrap_err().to_string(),
            message
        );
        assert_eq!(called(&engine, "fine", "0xC8").unwrap(), "200");
    }
}

#[test]
fn anything_else_is_a_diagnostic_at_its_operation() {
    for (operation, code) in [
        ("math.sqrt %f : f32", Code::Unsupported),
        ("my.op %f", Code::Unsupported),
        ("arith.extsi %i : i8 to i128", Code::Unsupported),
        ("arith.constant dense<1> : vector<2xi8>", Code::Unsupported),
        ("builtin.unrealized_conversion_cast %f : f32 to i8", Code::Unsupported),
        ("arith.addi %f, %f : f32", Code::TypeMismatch),
        ("\"arith.addf\"(%f, %i) : (f32, i8) -> f32", Code::TypeMismatch),
        ("arith.trunci %i : i8 to i32", Code::TypeMismatch),
        ("arith.bitcast %f : f32 to i8", Code::TypeMismatch),
        ("arith.extf %i : i8 to f64", Code::TypeMismatch),
    ] {
        let text = format!("func.func @f(%f: f32, %i: i8) {{ %r = {operation}\n return }}");
        // Unlike `Module::parse`, an analysis also gives IR that the verifier refuses.
        let analysis = mlirkit::Analysis::new(&*text, &mlirkit::LoadOptions::new());
        let error = Engine::new(analysis.modules().next().unwrap()).unwrap_err();
        let found = error.diagnostic();
        assert_eq!(
            (found.code(), Some(found.span().start())),
            (code, text.find(operation)),
            "{error}"
        );
    }
}

#[cfg(feature = "cli")]
#[test]
fn the_command_prints_each_result_on_a_line() {
    let run = |arguments: &str| {
        let done = support::run(
            &mut support::mlirkit(&format!("run - --output-format concise {arguments}")),
            DIVIDE,
        );
        (done.status.unwrap(), done.out + &done.err)
    };
    assert_eq!(run("--entry divide -7 2"), (0, "-4\n-4.0\ntrue\n".into()));
    assert_eq!(
        run("--entry divide 1 0"),
        (1, "<stdin>:2:8: error: `arith.floordivsi` divides by zero\n".into())
    );
    assert_eq!(run(""), (2, "<stdin>: error: there is no function `@main`\n".into()));
    assert_eq!(
        run("--entry divide 1 256"),
        (
            2,
            "<stdin>: error: argument 2 of `@divide` is `256`, but must be an integer of 8 bits\n"
                .into()
        )
    );
}

#[test]
fn structs_nest_and_names_are_bytes() {
    let module = Module::parse(
        r#"!pair = !llvm.struct<(i8, f32)>
        func.func @"\FE"(%pair: !pair) -> (i16, !pair) { %n = arith.constant 1 : i16  return %n, %pair : i16, !pair }
        func.func @"\FF"(%pair: !pair) -> (i16, !pair) { %n = arith.constant 2 : i16  return %n, %pair : i16, !pair }
        func.func @f(%pair: !pair) -> (!pair, i16) {
          %r:2 = call @"\FE"(%pair) : (!pair) -> (i16, !pair)
          return %r#1, %r#0 : !pair, i16
        }"#,
    )
    .unwrap();
    for module in [module.clone(), module.lower().unwrap()] {
        assert_eq!(called(&Engine::new(&module).unwrap(), "f", "-0x5 2.5").unwrap(), "-5 2.5 1");
    }
}

#[test]
fn what_would_run_wrongly_is_refused() {
    for (text, reason) in [
        ("module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32>} {}", "another width"),
        (
            "func.func @f() { %n = arith.constant 1 : i64  cf.br ^loop
             ^loop: %p = llvm.alloca %n x i8 : (i64) -> !llvm.ptr  cf.br ^loop }",
            "not in the entry block",
        ),
    ] {
        let error = Engine::new(&Module::parse(text).unwrap()).unwrap_err();
        assert!(error.to_string().contains(reason), "{error}");
    }
}
