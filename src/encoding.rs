//! Turns the bytes of a file into text, or says what they are instead.

use std::fmt;
use std::string::FromUtf8Error;

use crate::diagnostic::{LineIndex, Position};

const BYTECODE_MAGIC: &[u8] = b"ML\xEFR";
const MAX_PRODUCER_BYTES: usize = 80;

/// The text of a file: UTF-8, or UTF-16 with a byte order mark. The mark is dropped.
///
/// ```
/// assert_eq!(mlirkit::decode(b"\xFF\xFEo\0k\0".into())?, "ok");
/// let error = mlirkit::decode(b"// caf\xE9".into()).unwrap_err();
/// assert_eq!(error.to_string(), "this is not UTF-8; save the file as UTF-8");
/// # Ok::<(), mlirkit::NotText>(())
/// ```
pub fn decode(bytes: Vec<u8>) -> Result<String, NotText> {
    if let Some(header) = bytes.strip_prefix(BYTECODE_MAGIC) {
        let cause = Cause::Bytecode { producer: producer(header).unwrap_or_default() };
        return Err(NotText { cause, bytes });
    }
    let bytes = match String::from_utf8(bytes) {
        Ok(text) if !text.starts_with('\u{feff}') => return Ok(text),
        other => other.map_or_else(FromUtf8Error::into_bytes, String::into_bytes),
    };
    let (text, encoding, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    if !is_malformed {
        return Ok(text.into_owned());
    }
    let offset = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
    let position = LineIndex::new(&text).position(offset);
    Err(NotText { cause: Cause::Malformed { encoding: encoding.name(), position }, bytes })
}

/// Bytes that are MLIR bytecode, or are malformed in their encoding.
#[derive(Clone)]
pub struct NotText {
    cause: Cause,
    bytes: Vec<u8>,
}

#[derive(Clone)]
enum Cause {
    Bytecode { producer: String },
    Malformed { encoding: &'static str, position: Position },
}

impl NotText {
    /// Where the first malformed byte is. `None` for bytecode.
    pub fn position(&self) -> Option<Position> {
        if let Cause::Malformed { position, .. } = self.cause { Some(position) } else { None }
    }

    /// How to turn bytecode into text, from the file of this name or else from a pipe.
    pub fn help(&self, file: Option<&str>) -> Option<String> {
        let Cause::Bytecode { producer } = &self.cause else { return None };
        let (program, alternative) = if producer.starts_with("StableHLO") {
            ("stablehlo-translate --deserialize", "")
        } else {
            ("mlir-opt", ", as does your project's own opt tool for its dialects")
        };
        Some(match file {
            Some(file) => {
                format!("`{program} {file} -o text.mlir` turns it into text{alternative}")
            }
            None => format!("piping it through `{program}` turns it into text{alternative}"),
        })
    }

    /// The bytes that were given.
    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }
}

impl fmt::Display for NotText {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.cause {
            Cause::Bytecode { producer } if producer.is_empty() => {
                formatter.write_str("this is MLIR bytecode")
            }
            Cause::Bytecode { producer } => {
                write!(formatter, "this is MLIR bytecode from `{producer}`")
            }
            Cause::Malformed { encoding, .. } => {
                write!(formatter, "this is not {encoding}; save the file as UTF-8")
            }
        }
    }
}

impl fmt::Debug for NotText {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "NotText({self})")
    }
}

impl std::error::Error for NotText {}

/// After the magic number come the format's version and the producer's name, which ends in NUL.
/// The version is a varint, whose first byte has one trailing zero bit for each further byte.
fn producer(header: &[u8]) -> Option<String> {
    let name = header.get(1 + header.first()?.trailing_zeros() as usize..)?;
    let length = name.iter().take(MAX_PRODUCER_BYTES).position(|&byte| byte == 0)?;
    Some(name[..length].escape_ascii().to_string())
}
