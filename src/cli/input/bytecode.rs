//! Recognises MLIR bytecode, to tell the user which tool turns it into text.

use mlirkit::Code;

use super::Input;
use crate::output::Finding;

const MAGIC: &[u8] = b"ML\xEFR";
const MAX_PRODUCER_BYTES: usize = 80;

/// The error for `bytes`, if they are bytecode.
pub fn finding(bytes: &[u8], input: &Input) -> Option<Finding> {
    let producer = producer(bytes.strip_prefix(MAGIC)?).unwrap_or_default();
    let (program, alternative) = if producer.starts_with("StableHLO") {
        ("stablehlo-translate --deserialize", "")
    } else {
        ("mlir-opt", ", as does your project's own opt tool for its dialects")
    };
    let help = match input.path {
        Some(_) => format!("`{program} {} -o text.mlir` turns it into text", input.name),
        None => format!("piping it through `{program}` turns it into text"),
    };
    let origin = if producer.is_empty() { producer } else { format!(" from `{producer}`") };
    let finding =
        Finding::new(&input.name, Code::NotText, format!("this is MLIR bytecode{origin}"));
    Some(Finding { help: Some(help + alternative), ..finding })
}

/// After the magic number come the format's version and the producer's name, which ends in NUL.
/// The version is a varint, whose first byte has one trailing zero bit for each further byte.
fn producer(header: &[u8]) -> Option<String> {
    let name = header.get(1 + header.first()?.trailing_zeros() as usize..)?;
    let length = name.iter().take(MAX_PRODUCER_BYTES).position(|&byte| byte == 0)?;
    Some(name[..length].escape_ascii().to_string())
}
