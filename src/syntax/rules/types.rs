//! What a builtin type may hold.

use crate::diagnostic::{Code, Diagnostic, Findings};
use crate::lexer::TokenKind::*;
use crate::limits::MAX_INTEGER_WIDTH;
use crate::simd::Lanes;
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

#[inline]
pub fn check_shape(shaped: Node, findings: &mut Findings) {
    if !is_plain(shaped)
        && let Some(message) = shape_problem(shaped)
    {
        findings.push(Diagnostic::new(Code::InvalidType, shaped.span(), message));
    }
}

/// Nearly all are like `tensor<4x?xf32>` or `vector<4xf32>`.
#[inline(always)]
fn is_plain(shaped: Node) -> bool {
    let (tokens, sizes) = (shaped.tokens(), shaped.first_token() + 2);
    if shaped.range().len() != 5 {
        return false;
    }
    let bytes = tokens.end_before(sizes)..tokens.end_before(sizes + 1);
    let lanes = Lanes::of(&tokens.file().as_bytes()[bytes.start..]);
    let dynamic = if shaped.first_kind() == Vector { 0 } else { lanes.any_of([b'?']) };
    let digits = lanes.at_least(b'0') & !lanes.at_least(b'9' + 1);
    (digits | lanes.any_of([b'x']) | dynamic).trailing_ones() as usize >= bytes.len()
}

#[inline(never)]
fn shape_problem(shaped: Node) -> Option<&'static str> {
    let tokens = shaped.tokens();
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
