//! A project of many small files, with a dialect of its own.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::inputs::kernels;
use crate::{cell, medians_of, mlirkit};

const FILES: usize = 5_000;

pub fn table(scratch: &Path) {
    let (folder, toy) =
        (scratch.join("project"), Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/toy"));
    let uses = fs::read_to_string(toy.join("uses.mlir")).unwrap();
    let mut bytes = 0;
    for number in 0..FILES {
        let text = kernels(1 + number % 7) + &uses;
        let path = folder.join(format!("{}/{number}.mlir", number % 100));
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, &text).unwrap();
        bytes += text.len();
    }
    fs::copy(toy.join("overlay.ops"), folder.join("overlay.ops")).unwrap();
    fs::write(folder.join("mlirkit.toml"), r#"dialects = ["toy.ops", "overlay.ops"]"#).unwrap();
    let include = std::env::var("MLIR_INCLUDE").unwrap_or("/usr/lib/llvm-22/include".into());
    let mut import = Command::new(env!("CARGO_BIN_EXE_mlirkit"));
    import
        .arg("import")
        .arg(toy.join("Toy.td"))
        .args(["-I", &include, "-o"])
        .arg(folder.join("toy.ops"));
    assert!(
        import.output().unwrap().status.success(),
        "llvm-tblgen and MLIR's headers are installed"
    );

    let folder = folder.to_str().unwrap();
    let [format, check] = ["fmt --check", "check"].map(|job| [mlirkit(job), vec![folder]].concat());
    let read = ["find", folder, "-name", "*.mlir", "-exec", "cat", "{}", "+"];
    let [format, check, read] = medians_of([&format, &check, &read], Path::new("/dev/null"));
    println!("\n| {FILES} files, {:.0} MB | mlirkit | Over reading them |", bytes as f64 / 1e6);
    println!("| --- | --- | --- |");
    for (job, figures) in [("fmt --check", format), ("check", check)] {
        println!(
            "| `{job}` | {} | {:.1}× {:.0} ms |",
            cell(figures),
            figures[0] / read[0],
            read[0] * 1e3
        );
    }
}
