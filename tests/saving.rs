//! Saving a file loses neither its contents nor its metadata, whatever happens meanwhile.

use std::fs::{self, File, Permissions};
use std::io::Write;
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, Stdio};
use std::time::Duration;

use crate::support::{Project, Run, mlirkit, run};

const MLIRKIT: &str = env!("CARGO_BIN_EXE_mlirkit");
const UNTIDY: &str = "demo.op(   %a,%b )\n";
const TIDY: &str = "demo.op(%a, %b)\n";
const RECORDS: &str = include_str!("release/frozen/toy.json");

fn file_names(project: &Project) -> Vec<String> {
    let entries = fs::read_dir(project.path("")).unwrap();
    let mut names: Vec<_> =
        entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

fn set_mode(project: &Project, name: &str, mode: u32) {
    fs::set_permissions(project.path(name), Permissions::from_mode(mode)).unwrap();
}

/// Runs the command after a line of shell, such as a `ulimit`.
fn run_after(setup: &str, arguments: &str, project: &Project) -> Run {
    let script = format!("{setup}; exec \"$0\" {arguments}");
    run(Command::new("sh").args(["-c", &script, MLIRKIT]).current_dir(project.path("")), "")
}

#[test]
fn an_edit_that_is_saved_during_fmt_stays() {
    let mut expected = UNTIDY.repeat(200_000);
    let project = Project::new(&[("a.mlir", &expected)]);
    let mut fmt = mlirkit("fmt");
    let mut child = fmt.current_dir(project.path("")).stderr(Stdio::piped()).spawn().unwrap();
    while child.try_wait().unwrap().is_none() {
        let mut editor = File::options().append(true).open(project.path("a.mlir")).unwrap();
        editor.write_all(b"// an edit\n").unwrap();
        expected += "// an edit\n";
        std::thread::sleep(Duration::from_millis(1));
    }
    let done = child.wait_with_output().unwrap();
    let complaint = String::from_utf8(done.stderr).unwrap();
    assert!(complaint.starts_with("a.mlir: error: cannot write: it changed"), "{complaint}");
    assert_eq!(done.status.code(), Some(2));
    assert!(project.read("a.mlir") == expected);
    assert_eq!(file_names(&project), ["a.mlir"]);
}

#[test]
fn a_failed_write_leaves_the_old_file_and_no_other() {
    let project = Project::new(&[("a.mlir", UNTIDY), ("toy.json", RECORDS), ("toy.ops", "old")]);
    for arguments in
        ["fmt", "import toy.json -o toy.ops", "import toy.json -o .", "import toy.json -o new.ops"]
    {
        let done = run_after("ulimit -f 0", arguments, &project);
        assert!(done.status == Some(2) && done.err.contains("cannot write"), "{done:?}");
        assert_eq!([project.read("a.mlir"), project.read("toy.ops")], [UNTIDY, "old"]);
        assert_eq!(file_names(&project), ["a.mlir", "toy.json", "toy.ops"]);
    }
}

#[test]
fn import_writes_new_files_old_files_and_devices() {
    let project = Project::new(&[("toy.json", RECORDS), ("old.ops", "old")]);
    set_mode(&project, "old.ops", 0o604);
    let grammar = project.run("import toy.json -o /dev/stdout").out;
    assert!(grammar.contains("op halt"), "{grammar}");
    for (name, mode) in [("new.ops", 0o640), ("old.ops", 0o604)] {
        run_after("umask 027", &format!("import toy.json -o {name}"), &project);
        assert_eq!(project.read(name), grammar);
        assert_eq!(fs::metadata(project.path(name)).unwrap().mode() & 0o777, mode);
    }
}

#[test]
#[ignore = "needs a file system with extended attributes"]
fn extended_attributes_stay() {
    let project = Project::new(&[("a.mlir", UNTIDY)]);
    xattr::set(project.path("a.mlir"), "user.origin", b"a test").unwrap();
    assert_eq!(project.run("fmt").status, Some(0));
    assert_eq!(project.read("a.mlir"), TIDY);
    assert_eq!(xattr::get(project.path("a.mlir"), "user.origin").unwrap().unwrap(), b"a test");
}

#[test]
#[ignore = "needs root, to act as two users"]
fn another_users_file_keeps_its_owner_or_is_refused() {
    let (owner, member, team) = (40_001, 40_002, 40_003);
    let project = Project::new(&[("shared.mlir", UNTIDY), ("theirs.mlir", UNTIDY)]);
    for (name, mode) in [("", 0o770), ("shared.mlir", 0o660), ("theirs.mlir", 0o640)] {
        chown(project.path(name), Some(owner), Some(team)).unwrap();
        set_mode(&project, name, mode);
    }
    // The member may be unable to enter the folder that the program was built in.
    run(Command::new("cp").arg(MLIRKIT).arg(project.path("mlirkit")), "");
    let mut fmt = Command::new(project.path("mlirkit"));
    let done = run(fmt.arg("fmt").current_dir(project.path("")).uid(member).gid(team), "");

    assert_eq!(done.status, Some(2));
    assert!(done.err.starts_with("theirs.mlir: error: cannot write: Permission"), "{}", done.err);
    assert_eq!([project.read("shared.mlir"), project.read("theirs.mlir")], [TIDY, UNTIDY]);
    let shared = fs::metadata(project.path("shared.mlir")).unwrap();
    assert_eq!((shared.uid(), shared.gid(), shared.mode() & 0o777), (owner, team, 0o660));
    assert_eq!(file_names(&project), ["mlirkit", "shared.mlir", "theirs.mlir"]);
}

#[test]
#[ignore = "needs strace"]
fn the_data_is_synced_before_the_rename_and_a_signal_waits_for_both() {
    for (name, number) in [("SIGINT", 2), ("SIGTERM", 15)] {
        let project = Project::new(&[("a.mlir", UNTIDY)]);
        // The signal comes at the sync. The pauses give it time to act before and after the rename.
        let flags = format!(
            "-f -e trace=fsync,write,/^rename -e inject=fsync:signal={name} \
             -e inject=/^rename:delay_enter=200ms -e inject=write:delay_enter=500ms"
        );
        let mut strace = Command::new("strace");
        strace.args(flags.split_whitespace()).args([MLIRKIT, "fmt"]);
        let done = strace.current_dir(project.path("")).output().unwrap();

        let calls = String::from_utf8(done.stderr).unwrap();
        assert_eq!(done.status.signal(), Some(number), "{calls}");
        assert!(calls.split_once("fsync(").unwrap().1.contains("rename"), "{calls}");
        assert_eq!(project.read("a.mlir"), TIDY);
        assert_eq!(file_names(&project), ["a.mlir"]);
    }
}
