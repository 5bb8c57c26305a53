//! Neovim edits a file, set up as docs/editors.md says. `NVIM_PROGRAM` names the program.

use std::path::Path;
use std::process::Command;

use crate::support::{Project, read, run};

const TEXT: &str = "// Größe 😀\r
func.func @f(%size: i32) -> i1 {\r
  %more = arith.addi %size, %sise {note = \"😀é\"} : i32 loc(\"model.py\":2:3)\r
      %less = arith.cmpi slt,%size,%more : i32\r
  return %less : i1\r
}\r
";

#[test]
#[ignore = "needs Neovim"]
fn neovim_edits_a_file() {
    let page = read("docs/editors.md");
    let setup = page.split("```lua\n").nth(1).unwrap().split("```").next().unwrap();
    let project = Project::new(&[
        ("init.lua", setup),
        ("a.mlir", TEXT),
        ("model.py", "def f(size):\n  return size < 2 * size\n"),
        ("shop.ops", "ops 1; dialect shop; op pay { operand sum; }"),
        ("mlirkit.toml", "indent = 4"),
    ]);
    let binaries = Path::new(env!("CARGO_BIN_EXE_mlirkit")).parent().unwrap().to_owned();
    let path = std::env::var_os("PATH").unwrap();
    let path = std::env::join_paths([binaries].into_iter().chain(std::env::split_paths(&path)));
    let mut neovim = Command::new(std::env::var("NVIM_PROGRAM").unwrap_or("nvim".into()));
    neovim.args(["--clean", "--headless", "-u", "init.lua", "-l"]);
    neovim.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/lsp/neovim.lua"));
    neovim.env("PATH", path.unwrap()).env("XDG_STATE_HOME", project.path("state"));
    let done = run(neovim.current_dir(project.path("")), "");
    assert_eq!(done.status, Some(0), "{}", done.err);

    let expected = "// Größe 😀\r
func.func @f(%count: i32) -> i1 {\r
    %more = arith.addi %count, %count {note = \"😀é\"} : i32 loc(\"model.py\":2:3)\r
    %less = arith.cmpi slt, %count, %more : i32\r
    %both = arith.andi %less, %less : i1\r
    return %less : i1\r
}\r
";
    assert_eq!(project.read("a.mlir"), expected);
}
