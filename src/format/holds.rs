//! Finds the lines that comments protect from the formatter: those that a lit test counts, and
//! those after `// mlirkit: off`.

use std::ops::Range;

use crate::lexer::trivia::{self, Line, lines_with};

#[derive(Default)]
pub struct Holds {
    /// Where no line may be added or removed.
    pub lines: Ranges,
    /// Where no byte may change. These ranges are part of `lines` too.
    pub bytes: Ranges,
}

/// Byte ranges that are sorted and do not overlap.
#[derive(Default)]
pub struct Ranges(Vec<Range<usize>>);

impl Ranges {
    pub fn new(mut ranges: Vec<Range<usize>>) -> Self {
        ranges.sort_by_key(|range| range.start);
        ranges.dedup_by(|later, earlier| {
            let overlaps = later.start <= earlier.end;
            if overlaps {
                earlier.end = earlier.end.max(later.end);
            }
            overlaps
        });
        Ranges(ranges)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[inline]
    pub fn contains(&self, offset: usize) -> bool {
        self.meets(offset..offset + 1)
    }

    /// Whether all of `range` lies in one of the ranges.
    pub fn covers(&self, range: Range<usize>) -> bool {
        let first_not_before = self.0.partition_point(|held| held.end < range.end);
        self.0.get(first_not_before).is_some_and(|held| held.start <= range.start)
    }

    /// Whether any of the ranges overlaps `range`.
    #[inline]
    pub fn meets(&self, range: Range<usize>) -> bool {
        let first_not_before = self.0.partition_point(|held| held.end <= range.start);
        self.0.get(first_not_before).is_some_and(|held| held.start < range.end)
    }
}

impl Holds {
    pub fn find(text: &str) -> Holds {
        let has_mark =
            |line: &str| ["expected-", "@LINE", "mlirkit:"].iter().any(|mark| line.contains(mark));
        if !lines_with(text, "//").any(|(column, line)| has_mark(&text[line][column..])) {
            return Holds::default();
        }
        let lines: Vec<Line> = trivia::lines(text).collect();
        let bytes_of = |held: Range<usize>| {
            let offset = |line: usize| lines.get(line).map_or(text.len() + 1, |line| line.offset);
            offset(held.start)..offset(held.end)
        };
        let switched_off: Vec<_> = switched_off(&lines).into_iter().map(bytes_of).collect();
        let pointed_at = pointed_at(&lines).into_iter().map(bytes_of);
        Holds {
            lines: Ranges::new(pointed_at.chain(switched_off.clone()).collect()),
            bytes: Ranges::new(switched_off),
        }
    }
}

fn content<'a>(line: &Line<'a>) -> &'a str {
    line.text.trim_matches([' ', '\t', '\0', '\u{feff}'])
}

/// The numbers of the lines from each `// mlirkit: off` to the next `// mlirkit: on`, or to the end
/// of the file.
fn switched_off(lines: &[Line]) -> Vec<Range<usize>> {
    let (mut ranges, mut start) = (Vec::new(), None);
    for (number, line) in lines.iter().enumerate() {
        match content(line).strip_prefix("//").and_then(trivia::directive) {
            Some("off") => start = start.or(Some(number + 1)),
            Some("on") => ranges.extend(start.take().map(|start| start..number)),
            _ => {}
        }
    }
    ranges.extend(start.map(|start| start..lines.len()));
    ranges.retain(|range| !range.is_empty());
    ranges
}

/// The numbers of the lines from each `expected-*` or `@LINE` comment to the line that it refers
/// to.
fn pointed_at(lines: &[Line]) -> Vec<Range<usize>> {
    let is_code =
        |number: &usize| !matches!(content(&lines[*number]).as_bytes(), [] | [b'/', b'/', ..]);
    let code: Vec<usize> = (0..lines.len()).filter(is_code).collect();
    let mut ranges = Vec::new();
    for (number, line) in lines.iter().enumerate() {
        let Some((_, comment)) = line.text.split_once("//") else { continue };
        let expectations = comment.split("expected-").skip(1).map(|rest| {
            let designator = rest.trim_start_matches(|character: char| {
                character.is_ascii_alphabetic() || "- \t".contains(character)
            });
            match designator.strip_prefix('@') {
                Some(rest) if rest.starts_with("below") => {
                    code.get(code.partition_point(|&line| line <= number)).copied()
                }
                Some(rest) if rest.starts_with("above") => {
                    code[..code.partition_point(|&line| line < number)].last().copied()
                }
                Some(rest) => Some(offset_line(number, rest)),
                None => Some(number),
            }
        });
        let line_variables =
            comment.split("@LINE").skip(1).map(|rest| Some(offset_line(number, rest)));
        for target in expectations.chain(line_variables).flatten() {
            ranges.push(number.min(target)..number.max(target).saturating_add(1));
        }
    }
    ranges
}

/// Applies the offset at the start of a text such as `+2 {{…}}` or ` - 1]]` to the line number
/// `line`.
fn offset_line(line: usize, offset: &str) -> usize {
    let offset = offset.trim_start();
    let digits = offset.trim_start_matches(['+', '-', ' ']);
    let distance = digits
        .split(|character: char| !character.is_ascii_digit())
        .next()
        .and_then(|digits| digits.parse().ok());
    let distance = distance.unwrap_or(0);
    if offset.starts_with('-') {
        line.saturating_sub(distance)
    } else {
        line.saturating_add(distance)
    }
}
