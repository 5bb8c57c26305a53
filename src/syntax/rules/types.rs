//! What a builtin type may hold.

use crate::diagnostic::{Code, Diagnostic, Findings};
use crate::lexer::TokenKind::*;
use crate::limits::MAX_INTEGER_WIDTH;
use crate::syntax::{Node, NodeKind};

/// Reports integer types that are too wide. The lexer lists the few candidates, which spares a look
/// at every scalar type.
pub fn check_widths(root: Node, findings: &mut Findings) {
    let tokens = root.tokens();
    for &at in tokens.wide_integers() {
        let (width, span) = (tokens.text(at).trim_start_matches(['s', 'u', 'i']), tokens.span(at));
        let is_type = || {
            let node = root.last_starting_by(span.start());
            (node.kind(), node.first_token()) == (NodeKind::ScalarType, at)
        };
        if !matches!(width.parse(), Ok(..=MAX_INTEGER_WIDTH)) && is_type() {
            let message = format!("an integer type has at most {MAX_INTEGER_WIDTH} bits");
            findings.push(Diagnostic::new(Code::InvalidType, span, message));
        }
    }
}

pub fn check_shape(shaped: Node, findings: &mut Findings) {
    if let Some(message) = shape_problem(shaped) {
        findings.push(Diagnostic::new(Code::InvalidType, shaped.span(), message));
    }
}

fn shape_problem(shaped: Node) -> Option<&'static str> {
    let tokens = shaped.tokens();
    let last = shaped.range().end - 1;
    // Nearly all are like `tensor<4x?xf32>`, and only a vector refuses the `?`.
    let is_plain = |byte: &u8| byte.is_ascii_digit() | (*byte == b'x') | (*byte == b'?');
    if last == shaped.first_token() + 4
        && shaped.first_kind() != Vector
        && tokens.bytes(last - 2).iter().all(is_plain)
    {
        return None;
    }
    let (mut rank, mut is_dynamic, mut is_unranked, mut is_scalable) = (0, false, false, false);
    for at in (shaped.first_token() + 2..).take_while(|&at| tokens.kind(at) == Dimensions) {
        // A comment may stand between a size and its `x`.
        let mut is_code = true;
        for &byte in tokens.bytes(at) {
            is_code = (is_code | (byte == b'\n') | (byte == b'\r')) & (byte != b'/');
            rank += usize::from(is_code & (byte == b'x'));
            is_dynamic |= is_code & (byte == b'?');
            is_unranked |= is_code & (byte == b'*');
            is_scalable |= is_code & (byte == b'[');
        }
    }
    let parameters = shaped.children().count() - 1;
    let has_stray_comma = tokens.kind(shaped.range().end - 2) == Comma;
    Some(match shaped.first_kind() {
        Vector if is_dynamic || is_unranked => "a vector's sizes must all be numbers",
        Vector if parameters > 0 || has_stray_comma => {
            "a vector has nothing after its element type"
        }
        Tensor | Memref if is_scalable => "only a vector can have a scalable size",
        _ if is_unranked && rank > 1 => {
            "`*` stands for the whole shape, so there can be no other size"
        }
        Tensor if is_unranked && parameters > 0 => "an unranked tensor cannot have an encoding",
        Tensor if parameters > 1 => "a tensor has at most one encoding",
        Memref if has_stray_comma => "expected a layout or a memory space after the comma",
        _ => return None,
    })
}
