use super::{Property, Violation};
use crate::diagnostic::Code;
use crate::format::{FormatOptions, format};
use crate::lexer::trivia;
use crate::syntax::{SourceFile, parse};

/// Tests that formatting keeps tokens, comments and the tree, and that a second run changes nothing.
pub fn check_formatting(file: &SourceFile, options: &FormatOptions) -> Result<(), Violation> {
    check(file, options).map_err(|violation| violation.because(&options.as_flags()))
}

fn check(file: &SourceFile, options: &FormatOptions) -> Result<(), Violation> {
    let once = parse(guarded_format(file, options)?);
    let differ = |property, (before, after)| {
        Err(Violation::between(property, (file.text(), before), (once.text(), after)))
    };
    if let Some(offsets) = first_difference(words(file), words(&once)) {
        return differ(Property::KeepsTokens, offsets);
    }
    if let Some(offsets) = first_difference(nodes(file), nodes(&once)) {
        return differ(Property::KeepsTree, offsets);
    }
    let twice = guarded_format(&once, options)?;
    match first_difference(once.text().bytes().enumerate(), twice.bytes().enumerate()) {
        Some((first, second)) => {
            Err(Violation::between(Property::Idempotent, (once.text(), first), (&twice, second)))
        }
        None => Ok(()),
    }
}

/// When the formatter detects its own bug, it returns the text unchanged. Here that is a violation.
fn guarded_format(file: &SourceFile, options: &FormatOptions) -> Result<String, Violation> {
    let formatted = format(file, options);
    match formatted.diagnostics().iter().find(|diagnostic| diagnostic.code() == Code::Internal) {
        Some(fault) => Err(Violation::at(Property::KeepsTokens, file.text(), fault.span().start())),
        None => Ok(formatted.into_text()),
    }
}

/// Every token and comment with its offset. A section that is not MLIR counts as one token.
fn words(file: &SourceFile) -> impl Iterator<Item = (usize, &str)> {
    file.chunks().iter().flat_map(|chunk| {
        let tokens = chunk.tree.as_ref().map(|tree| tree.root(file.text()).tokens());
        let whole =
            tokens.is_none().then(|| (chunk.range.start, &file.text()[chunk.range.clone()]));
        let parts = tokens.into_iter().flat_map(|tokens| {
            (0..=tokens.last()).flat_map(move |at| {
                let start = tokens.end_before(at);
                let comments = trivia::lines(tokens.gap(at))
                    .map(move |line| (start + line.offset, line.comment()));
                comments.chain([(tokens.range(at).start, tokens.text(at))])
            })
        });
        whole.into_iter().chain(parts).filter(|(_, word)| !word.is_empty())
    })
}

/// Every node with its offset. Empty nodes are skipped, since formatting may drop a blank chunk.
fn nodes(file: &SourceFile) -> impl Iterator<Item = (usize, impl PartialEq)> {
    let nodes =
        file.roots().flat_map(|root| root.subtree()).filter(|node| !node.range().is_empty());
    nodes.map(|node| (node.span().start(), (node.kind(), node.range(), node.subtree().len())))
}

/// The offsets of the first items that differ. A side that has ended gives `usize::MAX`.
fn first_difference<T: PartialEq>(
    mut left: impl Iterator<Item = (usize, T)>,
    mut right: impl Iterator<Item = (usize, T)>,
) -> Option<(usize, usize)> {
    let offset = |item: Option<(usize, T)>| item.map_or(usize::MAX, |(offset, _)| offset);
    loop {
        match (left.next(), right.next()) {
            (None, None) => return None,
            (Some((_, left)), Some((_, right))) if left == right => {}
            (left, right) => return Some((offset(left), offset(right))),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_changed_comment_is_found() {
        let (before, after) = (parse("demo.a // one\ndemo.b"), parse("demo.a  // two\ndemo.b"));
        assert_eq!(first_difference(words(&before), words(&after)), Some((6, 6)));
    }

    #[test]
    fn a_changed_tree_is_found() {
        let (before, after) = (parse("demo.a\nword"), parse("demo.a\n  word"));
        assert_eq!(first_difference(words(&before), words(&after)), None);
        assert!(first_difference(nodes(&before), nodes(&after)).is_some());
    }

    #[test]
    fn a_violation_shows_both_lines() {
        let violation = Violation::between(Property::Idempotent, ("a\nb c", 3), ("a\nb\tc", 3));
        assert_eq!(
            violation.because(&FormatOptions::new().width(80).as_flags()).to_string(),
            "2:2: error: formatting a second time changes the text (--indent 2 --width 80)\n  - b c\n  + b\\tc"
        );
    }
}
