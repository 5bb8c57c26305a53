//! Times `mlirkit lsp` beside mlir-lsp-server, from a keystroke to its diagnostics.
//!
//! Run with `cargo bench --bench beside_mlir_lsp_server`. It needs `mlir-lsp-server-22`, or the
//! program in `MLIR_LSP_SERVER`.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/lsp/client.rs"]
mod client;
mod inputs;

use std::process::{Command, Stdio};
use std::time::Instant;

use client::{Client, range};
use inputs::kernels;
use serde_json::json;

/// These make 100,300 lines.
const KERNELS: usize = 5900;

/// What is typed, a character at a time, right after the first `after` in the second half of the text.
struct Typing {
    name: &'static str,
    after: &'static str,
    keys: &'static str,
}

const TYPINGS: [Typing; 4] = [
    Typing {
        name: "An op in a body",
        after: "%rows = arith.constant 100 : index",
        keys: "\n  %half = arith.divui %rows, %c1 : index",
    },
    Typing {
        name: "A call in a body",
        after: "%rows = arith.constant 100 : index",
        keys: "\n  call @external(%scale) : (f32) -> ()",
    },
    Typing { name: "An argument in a signature", after: "@kernel3000(", keys: "%count: index, " },
    Typing {
        name: "A region, whose `{` stays open",
        after: "%rows = arith.constant 100 : index",
        keys: "\n  scf.execute_region { scf.yield }",
    },
];

fn milliseconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1e3
}

/// The time to open the text, and the sorted times of the keystrokes.
fn measure(server: &mut Command, text: &str, typing: &Typing) -> (f64, Vec<f64>) {
    let mut client = Client::start(server.stderr(Stdio::null()));
    // mlir-lsp-server takes only the whole text.
    let takes_ranges = client.initialize(json!({}))["textDocumentSync"]["change"] == 2;
    let opening = milliseconds(|| assert!(client.open("file:///kernels.mlir", text).is_empty()));

    let middle = text.len() / 2;
    let before = &text[..middle + text[middle..].find(typing.after).unwrap() + typing.after.len()];
    let mut cursor = (before.matches('\n').count(), before.rsplit('\n').next().unwrap().len());
    let (mut times, mut diagnostics) = (Vec::new(), Vec::new());
    for (at, key) in typing.keys.char_indices() {
        let change = match takes_ranges {
            true => json!([{"range": range(cursor, cursor), "text": key}]),
            false => {
                json!([{"text": ([before, &typing.keys[..=at], &text[before.len()..]].concat())}])
            }
        };
        times.push(milliseconds(|| diagnostics = client.change(change)));
        cursor = if key == '\n' { (cursor.0 + 1, 0) } else { (cursor.0, cursor.1 + 1) };
    }
    assert!(diagnostics.is_empty(), "{diagnostics:?}");
    times.sort_by(f64::total_cmp);
    (opening, times)
}

fn main() {
    let peer = std::env::var("MLIR_LSP_SERVER").unwrap_or_else(|_| "mlir-lsp-server-22".into());
    let text = kernels(KERNELS) + "func.func private @external(f32)\n";
    println!("| Typing | mlirkit | mlir-lsp-server |\n| --- | --- | --- |");
    let mut openings = [Vec::new(), Vec::new()];
    for typing in &TYPINGS {
        let ours = measure(Command::new(env!("CARGO_BIN_EXE_mlirkit")).arg("lsp"), &text, typing);
        let both = [ours, measure(&mut Command::new(&peer), &text, typing)];
        (0..2).for_each(|server| openings[server].push(both[server].0));
        let [ours, theirs] = both.map(|(_, times)| {
            format!("{:.0} ms, at most {:.0}", times[times.len() / 2], times[times.len() - 1])
        });
        println!("| {} | {ours} | {theirs} |", typing.name);
    }
    let [ours, theirs] = openings.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[times.len() / 2]
    });
    println!("| Nothing: opening the file | {ours:.0} ms | {theirs:.0} ms |");
}
