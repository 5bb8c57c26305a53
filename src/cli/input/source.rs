//! Reads a file, or standard input, as text.

use std::fs::{self, File, Metadata};
use std::io::{self, Read};
use std::path::Path;
use std::string::FromUtf8Error;

use mlirkit::limits::MAX_FILE_BYTES;
use mlirkit::{Code, Reporter};

use super::{Input, bytecode};
use crate::output::{Finding, Outcome, Status};

pub struct InputText {
    pub text: String,
    /// Whether the bytes were UTF-8 without a byte order mark, the only form that mlir-opt reads.
    pub is_plain_utf8: bool,
    /// Taken just before reading, to notice a later save. `None` for standard input.
    pub metadata: Option<Metadata>,
}

/// Why a file gave no text.
pub struct Unread {
    pub finding: Box<Finding>,
    bytes: Vec<u8>,
}

/// Reads an MLIR file. An error is reported to `outcome`, and `Err` holds the bytes that were read.
pub fn read(input: &Input, outcome: &mut Outcome) -> Result<InputText, Vec<u8>> {
    try_read(input).map_err(|Unread { finding, bytes }| {
        outcome.add(*finding);
        bytes
    })
}

/// Like [`read`], but reports nothing.
pub fn try_read(input: &Input) -> Result<InputText, Unread> {
    let (bytes, metadata) = read_bytes(input).map_err(|error| {
        let finding = Finding::new(&input.name, Code::FileAccess, format!("cannot read: {error}"));
        Unread { finding: finding.into(), bytes: Vec::new() }
    })?;
    if let Some(finding) = bytecode::finding(&bytes, input) {
        return Err(Unread { finding: finding.into(), bytes });
    }
    Ok(InputText { metadata, ..decode(bytes, &input.name)? })
}

/// Reads settings, a grammar or TableGen records. A command cannot go on without them, so an error
/// is reported as a failure.
pub fn read_text(path: &Path, name: &str, outcome: &mut Outcome) -> Option<String> {
    let bytes = fs::read(path).map_err(|error| outcome.fail(name, "cannot read", error)).ok()?;
    let source = decode(bytes, name).map_err(|unread| {
        outcome.add(*unread.finding);
        outcome.raise(Status::Failure);
    });
    Some(source.ok()?.text)
}

fn decode(bytes: Vec<u8>, name: &str) -> Result<InputText, Unread> {
    let bytes = match String::from_utf8(bytes) {
        Ok(text) if !text.starts_with('\u{feff}') => {
            return Ok(InputText { text, is_plain_utf8: true, metadata: None });
        }
        other => other.map_or_else(FromUtf8Error::into_bytes, String::into_bytes),
    };
    let (text, encoding, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    if is_malformed {
        let position = Reporter::new(name, &text)
            .position(text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0));
        let message = format!("this is not {}; save the file as UTF-8", encoding.name());
        let finding = Finding::new(name, Code::NotText, message).at(position);
        return Err(Unread { finding: finding.into(), bytes });
    }
    Ok(InputText { text: text.into_owned(), is_plain_utf8: false, metadata: None })
}

fn read_bytes(input: &Input) -> io::Result<(Vec<u8>, Option<Metadata>)> {
    let limit = MAX_FILE_BYTES as u64;
    let too_large = || io::Error::other(format!("it is larger than {limit} bytes"));
    let metadata = input.path.as_ref().map(fs::metadata).transpose()?;
    if metadata.as_ref().is_some_and(|metadata| metadata.len() > limit) {
        return Err(too_large());
    }
    let mut bytes = Vec::new();
    match &input.path {
        Some(path) => File::open(path)?.take(limit + 1).read_to_end(&mut bytes)?,
        None => io::stdin().lock().take(limit + 1).read_to_end(&mut bytes)?,
    };
    if bytes.len() > MAX_FILE_BYTES { Err(too_large()) } else { Ok((bytes, metadata)) }
}
