//! Reads a file, or standard input, as text.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;
use std::string::FromUtf8Error;

use mlirkit::limits::MAX_FILE_BYTES;
use mlirkit::{Code, Reporter};

use super::Input;
use crate::output::{Finding, Outcome};

const BYTECODE_MAGIC: &[u8] = b"ML\xEFR";

pub struct Source {
    pub text: String,
    /// Whether the bytes were UTF-8 without a byte order mark, the only form that mlir-opt reads.
    pub is_plain_utf8: bool,
}

/// The text of `input`. If it has none, `outcome` is told why and the error holds the bytes read.
pub fn read(input: &Input, outcome: &mut Outcome) -> Result<Source, Vec<u8>> {
    let name = &input.name;
    let bytes = read_bytes(input).map_err(|error| {
        outcome.fail(name, "cannot read", error);
        Vec::new()
    })?;
    if bytes.starts_with(BYTECODE_MAGIC) {
        let message =
            format!("this is MLIR bytecode; `mlir-opt {name} -o text.mlir` turns it into text");
        outcome.add(Finding::new(name, Code::NotText, message));
        return Err(bytes);
    }
    let bytes = match String::from_utf8(bytes) {
        Ok(text) if !text.starts_with('\u{feff}') => {
            return Ok(Source { text, is_plain_utf8: true });
        }
        other => other.map_or_else(FromUtf8Error::into_bytes, String::into_bytes),
    };
    let (text, encoding, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    if is_malformed {
        let position = Reporter::new(name, &text)
            .position(text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0));
        let message = format!("this is not {}; save the file as UTF-8", encoding.name());
        outcome.add(Finding::new(name, Code::NotText, message).at(position));
        return Err(bytes);
    }
    Ok(Source { text: text.into_owned(), is_plain_utf8: false })
}

fn read_bytes(input: &Input) -> io::Result<Vec<u8>> {
    let limit = MAX_FILE_BYTES as u64;
    let too_large = || io::Error::other(format!("it is larger than {limit} bytes"));
    let mut bytes = Vec::new();
    match &input.path {
        Some(path) if fs::metadata(path)?.len() > limit => return Err(too_large()),
        Some(path) => File::open(path)?.take(limit + 1).read_to_end(&mut bytes)?,
        None => io::stdin().lock().take(limit + 1).read_to_end(&mut bytes)?,
    };
    if bytes.len() > MAX_FILE_BYTES { Err(too_large()) } else { Ok(bytes) }
}

/// The text of a file that is not MLIR, such as a grammar.
pub fn read_text(path: &Path) -> io::Result<String> {
    Ok(encoding_rs::UTF_8.decode(&fs::read(path)?).0.into_owned())
}

/// What messages call a file that was found by its absolute path.
pub fn name_from_here(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    path.strip_prefix(here).unwrap_or(path).display().to_string()
}
