//! Reads the comments that drive a lit test: its `RUN:` lines and its `expected-error` annotations.

use memchr::memmem;

use super::trivia::lines_with;

pub const DEFAULT_SPLIT_MARKER: &str = "// -----";
const SPLIT_OPTION: &str = "split-input-file";
/// How far into a file without any `---` a custom split marker is looked for. `RUN:` lines come
/// first, and searching all of a big dump would cost a pass over it.
const HEADER_BYTES: usize = 1 << 16;

/// How the commands of a test cut its file.
pub struct Splitting {
    /// The comments that end a chunk, as `--split-input-file` is given them.
    pub markers: Vec<String>,
    pub sections: Sections,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sections {
    None,
    /// The commands are not known, so only a comment with a plain file name starts a section.
    Guessed,
    /// A command runs `split-file`, which drops the text before the first section.
    SplitFile {
        is_preamble_read: bool,
    },
}

impl Splitting {
    /// `None` if the text surely has no marker, section or header of a dump.
    pub fn of(text: &str) -> Option<Splitting> {
        let has = |bytes: &[u8], needle| memmem::find(bytes, str::as_bytes(needle)).is_some();
        let header = &text.as_bytes()[..text.len().min(HEADER_BYTES)];
        if !has(text.as_bytes(), "---") && !has(header, SPLIT_OPTION) {
            return None;
        }
        // `DEFINE:` and `REDEFINE:` give the text of substitutions such as `%{opt}`.
        let lines = Vec::from_iter(directives(text, "RUN:").chain(directives(text, "DEFINE:")));
        let script = lines.join("\n").replace("\\\n", " ");
        let first_stages = || script.lines().filter_map(|command| command.split('|').next());
        let is_hidden = first_stages().any(is_hidden_command) || !first_stages().any(reads_test);

        let mut markers =
            Vec::from_iter(script.match_indices(SPLIT_OPTION).map(|(at, _)| marker(&script[at..])));
        if markers.is_empty() && is_hidden {
            markers.push(DEFAULT_SPLIT_MARKER.into());
        }
        let is_split_file = |stage: &str| stage.contains("split-file");
        let sections = if is_split_file(&script) {
            let is_preamble_read = first_stages().any(|it| reads_test(it) && !is_split_file(it));
            Sections::SplitFile { is_preamble_read }
        } else if is_hidden {
            Sections::Guessed
        } else {
            Sections::None
        };
        Some(Splitting { markers, sections })
    }
}

/// What follows `keyword` in each comment line that has it.
pub fn directives<'a>(text: &'a str, keyword: &'a str) -> impl Iterator<Item = &'a str> {
    lines_with(text, keyword).filter_map(move |(column, line)| {
        let start = text[line.clone()].trim_start_matches([' ', '\t', '\0', '\u{feff}']);
        // Before its first section, a `split-file` test may have any language's comments.
        let is_comment = start.starts_with("//") || start.starts_with("# ");
        is_comment.then(|| text[line][column + keyword.len()..].trim())
    })
}

/// Whether a command is given the test file itself, other than for its CHECK lines.
fn reads_test(command: &str) -> bool {
    let is_test = |word: &str| matches!(word.trim_matches(['<', '"', '\'']), "%s" | "%/s");
    command.split_whitespace().any(is_test) && !command.contains("FileCheck")
}

/// Whether a command starts with a substitution from the project's lit configuration, which may
/// stand for any options. One that works on a temporary file does not read the test.
fn is_hidden_command(command: &str) -> bool {
    let name = command.strip_prefix('%');
    name.is_some_and(|name| !name.starts_with('{') && !name.starts_with("if "))
        && !command.contains("%t")
}

/// The marker of the `split-input-file` or `split-input-file="// ""====="` that starts `option`.
fn marker(option: &str) -> String {
    let value = option[SPLIT_OPTION.len()..].strip_prefix('=');
    let marker = value.and_then(|value| shlex::Shlex::new(value).next());
    marker.filter(|marker| !marker.is_empty()).unwrap_or_else(|| DEFAULT_SPLIT_MARKER.into())
}

/// Whether `text` has an annotation such as `expected-error @+1 {{message}}`.
pub fn expects_error(text: &str) -> bool {
    annotations(text, "expected-error").next().is_some()
}

/// The `keyword` of each annotation that has a message.
pub fn annotations<'a>(text: &'a str, keyword: &'a str) -> impl Iterator<Item = &'a str> {
    let opens_message = |rest: &str| {
        let rest = rest.strip_prefix("-re").unwrap_or(rest).trim_start();
        let is_in_target = |it: char| it.is_ascii_alphanumeric() || "+- ".contains(it);
        let after_target = rest.strip_prefix('@').map(|it| it.trim_start_matches(is_in_target));
        after_target.unwrap_or(rest).starts_with("{{")
    };
    let closed = lines_with(text, keyword).filter_map(|(_, line)| text[line].rsplit_once("}}"));
    closed.flat_map(move |(line, _)| {
        let found = line.match_indices(keyword).zip(line.split(keyword).skip(1));
        found.filter(move |(_, rest)| opens_message(rest)).map(|((_, word), _)| word)
    })
}
