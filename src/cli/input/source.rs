//! Reads a file, or standard input, as text.

use std::fs::{self, File, Metadata};
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::Encoding;
use mlirkit::Code;
use mlirkit::limits::MAX_FILE_BYTES;

use super::Input;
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
    pub bytes: Vec<u8>,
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
    Ok(InputText { metadata, ..decode(bytes, &input.name, input.path.is_some())? })
}

/// Reads settings, a grammar or TableGen records. A command cannot go on without them, so an error
/// is reported as a failure.
pub fn read_text(path: &Path, name: &str, outcome: &mut Outcome) -> Option<String> {
    let bytes = fs::read(path).map_err(|error| outcome.fail(name, "cannot read", error)).ok()?;
    let source = decode(bytes, name, true).map_err(|unread| {
        outcome.add(*unread.finding);
        outcome.raise(Status::Failure);
    });
    Some(source.ok()?.text)
}

fn decode(bytes: Vec<u8>, name: &str, is_file: bool) -> Result<InputText, Unread> {
    let is_plain_utf8 = Encoding::for_bom(&bytes).is_none();
    let text = mlirkit::decode(bytes).map_err(|error| {
        let finding = Finding::new(name, Code::NotText, error.to_string());
        let finding = error.position().into_iter().fold(finding, Finding::at);
        let help = error.help(is_file.then_some(name));
        Unread { finding: Finding { help, ..finding }.into(), bytes: error.into_bytes() }
    })?;
    Ok(InputText { text, is_plain_utf8, metadata: None })
}

fn read_bytes(input: &Input) -> io::Result<(Vec<u8>, Option<Metadata>)> {
    let limit = MAX_FILE_BYTES as u64;
    let too_large = || io::Error::other(format!("it is larger than {limit} bytes"));
    let metadata = input.path.as_ref().map(fs::metadata).transpose()?;
    if metadata.as_ref().is_some_and(|metadata| metadata.len() > limit) {
        return Err(too_large());
    }
    let file = input.path.as_ref().map(File::open).transpose()?;
    let mut bytes = Vec::new();
    #[cfg(unix)]
    {
        // The plain read below gives the error, if it is one that lasts.
        let stdin = || super::bulk::read(&io::stdin(), limit);
        let bulk = file.as_ref().map_or_else(stdin, |it| super::bulk::read(it, limit));
        bytes = bulk.unwrap_or(bytes);
    }
    match file {
        Some(file) => file.take(limit + 1).read_to_end(&mut bytes)?,
        None => io::stdin().lock().take(limit + 1).read_to_end(&mut bytes)?,
    };
    if bytes.len() > MAX_FILE_BYTES { Err(too_large()) } else { Ok((bytes, metadata)) }
}
