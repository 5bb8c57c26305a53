//! Random programs without undefined behaviour, whose `@main` returns a hash of all they compute.

use fastrand::Rng;

const INTEGERS: [(&str, u32); 7] =
    [("i5", 5), ("i8", 8), ("i16", 16), ("i32", 32), ("i47", 47), ("i64", 64), ("index", 64)];
const FLOATS: [&str; 2] = ["f32", "f64"];

#[derive(Clone)]
struct Value {
    name: String,
    ty: &'static str,
}

#[derive(Clone)]
struct Callee {
    inputs: Vec<&'static str>,
    results: Vec<&'static str>,
}

struct Writer {
    rng: Rng,
    text: String,
    names: usize,
    visible: Vec<Value>,
    callees: Vec<Callee>,
}

pub fn generate(seed: u64) -> String {
    let (text, names, visible, callees) = Default::default();
    let mut writer = Writer { rng: Rng::with_seed(seed), text, names, visible, callees };
    for number in 0..2 {
        let callee =
            Callee { inputs: writer.types(), results: [vec!["i64"], writer.types()].concat() };
        writer.function(&format!("f{number}"), &callee);
        writer.callees.push(callee);
    }
    writer.function("main", &Callee { inputs: Vec::new(), results: vec!["i64"] });
    writer.text
}

fn joined(values: &[Value], part: impl Fn(&Value) -> String) -> String {
    values.iter().map(part).collect::<Vec<_>>().join(", ")
}

fn names(values: &[Value]) -> String {
    joined(values, |value| value.name.clone())
}

fn declared(values: &[Value]) -> String {
    joined(values, |Value { name, ty }| format!("{name}: {ty}"))
}

fn typed(values: &[Value]) -> String {
    format!("{} : {}", names(values), joined(values, |value| value.ty.into()))
}

impl Writer {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    fn word(&mut self, words: &'static str) -> &'static str {
        self.pick(&words.split(' ').collect::<Vec<_>>())
    }

    fn types(&mut self) -> Vec<&'static str> {
        (0..self.rng.usize(1..5))
            .map(|_| self.word("i1 i5 i8 i16 i32 i47 i64 index f32 f64"))
            .collect()
    }

    fn line(&mut self, line: String) {
        self.text += &(line + "\n");
    }

    fn fresh(&mut self, types: &[&'static str]) -> Vec<Value> {
        self.names += types.len();
        (self.names - types.len()..)
            .zip(types)
            .map(|(at, ty)| Value { name: format!("%v{at}"), ty })
            .collect()
    }

    /// Writes an operation whose results are not used again.
    fn step(&mut self, ty: &'static str, operation: String) -> String {
        let name = self.fresh(&[ty]).remove(0).name;
        self.line(format!("{name} = arith.{operation}"));
        name
    }

    fn define(&mut self, types: &[&'static str], operation: String) {
        let results = self.fresh(types);
        self.line(format!("{} = {operation}", names(&results)));
        self.visible.extend(results);
    }

    fn constant(&mut self, ty: &'static str, number: impl std::fmt::Display) -> String {
        self.step(ty, format!("constant {number} : {ty}"))
    }

    fn value(&mut self, ty: &'static str) -> String {
        let known: Vec<_> = self.visible.iter().filter(|value| value.ty == ty).collect();
        if !known.is_empty() && self.rng.u8(..4) > 0 {
            return known[self.rng.usize(..known.len())].name.clone();
        }
        let literal = match INTEGERS.iter().find(|integer| integer.0 == ty) {
            Some((_, width)) => {
                let choices = [0, -1, i64::MIN, i64::MAX, self.rng.i64(..), self.rng.i64(..)];
                (self.pick(&choices) >> (64 - width)).to_string()
            }
            None if ty == "i1" => self.word("0 1").into(),
            None => self.word("0.0 -0.0 1.0 -2.5 0.1 7.0e9 -3.0e30 1.0e-30 12345.678").into(),
        };
        self.constant(ty, literal)
    }

    fn values(&mut self, types: &[&'static str]) -> Vec<Value> {
        types.iter().map(|&ty| Value { name: self.value(ty), ty }).collect()
    }

    fn function(&mut self, name: &str, callee: &Callee) {
        self.visible = self.fresh(&callee.inputs);
        self.line(format!(
            "func.func @{name}({}) -> ({}) {{",
            declared(&self.visible),
            callee.results.join(", ")
        ));
        self.operations(12, 2);
        self.branch();
        self.operations(6, 1);
        let results = self.hash_and(0, &callee.results);
        self.line(format!("return {}\n}}", typed(&results)));
    }

    /// Values of these types, of which the first is a hash of the visible ones from `start` on.
    fn hash_and(&mut self, start: usize, types: &[&'static str]) -> Vec<Value> {
        let (mut hash, factor) = (self.value("i64"), self.constant("i64", 1_000_003));
        for value in self.visible.split_at(start).1.to_vec() {
            let bits = self.bits(value);
            let spread = self.step("i64", format!("muli {hash}, {factor} : i64"));
            hash = self.step("i64", format!("addi {spread}, {bits} : i64"));
        }
        [vec![Value { name: hash, ty: "i64" }], self.values(&types[1..])].concat()
    }

    /// The bits of a NaN are left open, so all count as one.
    fn bits(&mut self, Value { name, ty }: Value) -> String {
        match ty {
            "i64" => name,
            "index" => self.step("i64", format!("index_cast {name} : index to i64")),
            "f32" => {
                let name = self.step("f64", format!("extf {name} : f32 to f64"));
                self.bits(Value { name, ty: "f64" })
            }
            "f64" => {
                let is_nan = self.step("i1", format!("cmpf uno, {name}, {name} : f64"));
                let (bits, other) = (
                    self.step("i64", format!("bitcast {name} : f64 to i64")),
                    self.constant("i64", 77),
                );
                self.step("i64", format!("select {is_nan}, {other}, {bits} : i64"))
            }
            _ => self.step("i64", format!("extui {name} : {ty} to i64")),
        }
    }

    fn operations(&mut self, count: usize, depth: usize) {
        for _ in 0..count {
            match self.rng.u8(..if depth > 0 { 14 } else { 12 }) {
                0..=4 => self.integer(),
                5..=7 => self.float(),
                8..=10 => self.conversion(),
                11 => self.call(),
                _ => self.structured(depth - 1),
            }
        }
    }

    fn integer(&mut self) {
        let (ty, width) = self.pick(&INTEGERS);
        let (left, mut right) = (self.value(ty), self.value(ty));
        let (name, results) = match self.rng.u8(..9) {
            0 | 1 => {
                (self.word("addi subi muli andi ori xori minsi maxsi minui maxui").into(), vec![ty])
            }
            2 => {
                let limit = self.constant(ty, width);
                right = self.step(ty, format!("remui {right}, {limit} : {ty}"));
                (self.word("shli shrsi shrui").into(), vec![ty])
            }
            3..=5 => {
                let (one, three) = (self.constant(ty, 1), self.constant(ty, 3));
                let next = self.step(ty, format!("addi {right}, {one} : {ty}"));
                let is_risky = self.step("i1", format!("cmpi ule, {next}, {one} : {ty}"));
                right = self.step(ty, format!("select {is_risky}, {three}, {right} : {ty}"));
                (
                    self.word("divsi divui remsi remui ceildivsi ceildivui floordivsi").into(),
                    vec![ty],
                )
            }
            6 => (self.word("mulsi_extended mului_extended").into(), vec![ty, ty]),
            7 if ty != "index" => {
                return self.define(
                    &[ty, "i1"],
                    format!("arith.addui_extended {left}, {right} : {ty}, i1"),
                );
            }
            _ => (
                format!("cmpi {},", self.word("eq ne slt sle sgt sge ult ule ugt uge")),
                vec!["i1"],
            ),
        };
        self.define(&results, format!("arith.{name} {left}, {right} : {ty}"));
    }

    fn float(&mut self) {
        let ty = self.pick(&FLOATS);
        let (left, right) = (self.value(ty), self.value(ty));
        let operands = format!("{left}, {right} : {ty}");
        let (result, operation) = match self.rng.u8(..8) {
            0 => (ty, format!("negf {left} : {ty}")),
            1 => (ty, format!("select {}, {operands}", self.value("i1"))),
            2 => {
                // Which zero these give is left open, and adding zero makes them one.
                let name = self.word("maxnumf minnumf");
                let extreme = self.step(ty, format!("{name} {operands}"));
                (ty, format!("addf {extreme}, {} : {ty}", self.constant(ty, "0.0")))
            }
            3 | 4 => {
                let predicate =
                    self.word("false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true");
                ("i1", format!("cmpf {predicate}, {operands}"))
            }
            _ => (
                ty,
                format!(
                    "{} {operands}",
                    self.word("addf subf mulf divf divf remf maximumf minimumf")
                ),
            ),
        };
        self.define(&[result], format!("arith.{operation}"));
    }

    fn conversion(&mut self) {
        let (narrow, wide, float) =
            (self.word("i1 i5 i8 i16"), self.word("i32 i47 i64"), self.pick(&FLOATS));
        let integer = self.pick(&[narrow, wide]);
        let (name, from, to) = match self.rng.u8(..8) {
            0 => (self.word("extsi extui"), narrow, wide),
            1 => ("trunci", wide, narrow),
            2 => (self.word("index_cast index_castui"), integer, "index"),
            3 => (self.word("index_cast index_castui"), "index", integer),
            4 | 5 => (self.word("sitofp uitofp"), integer, float),
            6 => self.pick(&[("truncf", "f64", "f32"), ("extf", "f32", "f64")]),
            _ => (self.word("fptosi fptoui"), float, wide),
        };
        let mut value = self.value(from);
        if name.starts_with("fpto") {
            for (bound, limit) in
                [("maxnumf", if name == "fptosi" { "-1.0e9" } else { "0.0" }), ("minnumf", "1.0e9")]
            {
                let limit = self.constant(from, limit);
                value = self.step(from, format!("{bound} {value}, {limit} : {from}"));
            }
        }
        self.define(&[to], format!("arith.{name} {value} : {from} to {to}"));
    }

    fn call(&mut self) {
        let Some(number) = self.rng.choice(0..self.callees.len()) else { return };
        let Callee { inputs, results } = self.callees[number].clone();
        let (arguments, ty) = (
            names(&self.values(&inputs)),
            format!("({}) -> ({})", inputs.join(", "), results.join(", ")),
        );
        if self.rng.bool() {
            return self.define(&results, format!("func.call @f{number}({arguments}) : {ty}"));
        }
        let address = self.fresh(&[""]).remove(0).name;
        self.line(format!("{address} = func.constant @f{number} : {ty}"));
        self.define(&results, format!("func.call_indirect {address}({arguments}) : {ty}"));
    }

    /// Writes operations that see `arguments`, and returns what to pass on.
    fn scope(&mut self, arguments: &[Value], types: &[&'static str], depth: usize) -> Vec<Value> {
        let start = self.visible.len();
        self.visible.extend_from_slice(arguments);
        self.operations(3, depth);
        let passed = self.hash_and(start, types);
        self.visible.truncate(start);
        passed
    }

    fn structured(&mut self, depth: usize) {
        let types = [vec!["i64"], self.types()].concat();
        let (results, carried, initial) =
            (self.fresh(&types), self.fresh(&types), self.values(&types));
        let starts: Vec<_> = carried
            .iter()
            .zip(&initial)
            .map(|(it, start)| format!("{} = {}", it.name, start.name))
            .collect();
        let (head, starts, list) = (names(&results), starts.join(", "), types.join(", "));
        let ty = self.word("index i8 i32");
        let [lower, upper, step] =
            [-3..3, -1..6, 1..3].map(|range| self.rng.i8(range)).map(|it| self.constant(ty, it));
        let counters = self.fresh(&[ty, ty]);
        let [counter, count] = [0, 1].map(|at| &counters[at].name);
        let yielded = match self.rng.u8(..3) {
            0 => {
                let condition = self.value("i1");
                self.line(format!("{head} = scf.if {condition} -> ({list}) {{"));
                let yielded = self.scope(&[], &types, depth);
                self.line(format!("scf.yield {}\n}} else {{", typed(&yielded)));
                self.scope(&[], &types, depth)
            }
            1 => {
                let bounds = format!("{counter} = {lower} to {upper} step {step}");
                self.line(format!(
                    "{head} = scf.for {bounds} iter_args({starts}) -> ({list}) : {ty} {{"
                ));
                self.scope(&[&carried, &counters[..1]].concat(), &types, depth)
            }
            _ => {
                let (all, again) = ([&carried, &counters[..1]].concat(), self.fresh(&types));
                let signature = format!("({list}, {ty}) -> ({list}, {ty})");
                self.line(format!("{head}, {count}_end = scf.while ({starts}, {counter} = {lower}) : {signature} {{"));
                let goes_on = self.step("i1", format!("cmpi slt, {counter}, {upper} : {ty}"));
                self.line(format!("scf.condition({goes_on}) {}\n}} do {{", typed(&all)));
                self.line(format!("^body({}, {count}: {ty}):", declared(&again)));
                let name = self.step(ty, format!("addi {count}, {step} : {ty}"));
                [self.scope(&again, &types, depth), vec![Value { name, ty }]].concat()
            }
        };
        self.line(format!("scf.yield {}\n}}", typed(&yielded)));
        self.visible.extend(results);
    }

    /// Two or three blocks, which meet again in a last one.
    fn branch(&mut self) {
        let types = [vec!["i64"], self.types()].concat();
        let passed = [(); 3].map(|()| typed(&self.values(&types)));
        let [first, second, last] = &passed;
        let terminator = if self.rng.bool() {
            format!("cf.cond_br {}, ^first({first}), ^second({second})", self.value("i1"))
        } else {
            let (any, three) = (self.value("i8"), self.constant("i8", 3));
            let flag = self.step("i8", format!("remsi {any}, {three} : i8"));
            format!(
                "cf.switch {flag} : i8, [default: ^first({first}), -1: ^second({second}), 0: ^last({last})]"
            )
        };
        self.line(terminator);
        for label in ["first", "second"] {
            let arguments = self.fresh(&types);
            self.line(format!("^{label}({}):", declared(&arguments)));
            let passed = self.scope(&arguments, &types, 0);
            self.line(format!("cf.br ^last({})", typed(&passed)));
        }
        let arguments = self.fresh(&types);
        self.line(format!("^last({}):", declared(&arguments)));
        self.visible.extend(arguments);
    }
}
