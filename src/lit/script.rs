//! What the `RUN:` lines of a test say about FileCheck, as far as lit's substitutions let one see.

use super::MOST_VARIANTS;
use crate::lexer::trivia;

/// A chain of `DEFINE:` lines can double a command with each link.
const LONGEST_COMMAND: usize = 1 << 16;

/// Each `DEFINE:` is tried on each command. Any further ones count as unknown substitutions.
const MOST_DEFINITIONS: usize = 256;

#[derive(Default)]
pub struct Script {
    pub file_checks: Vec<FileCheck>,
    pub verifies_diagnostics: bool,
    /// Whether a substitution from the lit configuration may run FileCheck, or give it options.
    pub may_hide_file_check: bool,
    /// Whether one may give options to any command.
    pub may_hide_options: bool,
}

/// One run of FileCheck.
#[derive(Default, PartialEq)]
pub struct FileCheck {
    pub prefixes: Vec<String>,
    pub comment_prefixes: Vec<String>,
    /// The variables that `-D` defines.
    pub variables: Vec<String>,
    /// Whether a label forgets the variables before it.
    pub has_scopes: bool,
    /// Whether it takes its checks from the whole test, and is expected to pass.
    pub reads_test: bool,
}

impl Script {
    /// `None` if the text runs nothing, and so may be read by any other test.
    pub fn of(text: &str) -> Option<Script> {
        let (mut script, mut has_commands) = (Script::default(), false);
        let (mut definitions, mut unfinished) = (Vec::<(String, String)>::new(), String::new());
        for line in trivia::lines(text) {
            let keywords =
                ["RUN:", "DEFINE:"].into_iter().filter_map(|it| Some((line.text.find(it)?, it)));
            let Some((at, keyword)) = keywords.min() else { continue };
            unfinished += line.text[at + keyword.len()..].trim();
            if unfinished.ends_with('\\') {
                unfinished.pop();
                unfinished.push(' ');
                continue;
            }
            let whole = std::mem::take(&mut unfinished);
            if keyword == "RUN:" {
                has_commands |= whole != "true";
                script.add_command(whole, &definitions);
            } else if definitions.len() < MOST_DEFINITIONS
                && let Some((name, value)) = whole.split_once('=')
            {
                match definitions.iter_mut().find(|it| it.0 == name.trim()) {
                    Some(earlier) => earlier.1 = value.trim().into(),
                    None => definitions.push((name.trim().into(), value.trim().into())),
                }
            }
        }
        script.add_command(unfinished, &definitions);
        has_commands.then_some(script)
    }

    fn add_command(&mut self, mut command: String, definitions: &[(String, String)]) {
        // lit expands the latest definition first, so that it may use the earlier ones.
        for (name, value) in definitions.iter().rev().filter(|it| it.0.starts_with("%{")) {
            if command.matches(name).count() * value.len()
                < LONGEST_COMMAND.saturating_sub(command.len())
            {
                command = command.replace(name, value);
            }
        }
        self.verifies_diagnostics |= command.contains("verify-diagnostic");
        for stage in stages(&command) {
            match shlex::split(stage.trim().trim_start_matches('(').trim_end_matches(')')) {
                Some(words) => self.add_stage(&words),
                None => (self.may_hide_file_check, self.may_hide_options) = (true, true),
            }
        }
    }

    fn add_stage(&mut self, words: &[String]) {
        let is_file_check = |word: &String| {
            let program = word.rsplit('/').next().unwrap_or(word).to_ascii_lowercase();
            program.trim_start_matches('(').split(['-', '.']).next() == Some("filecheck")
        };
        let program = program(words);
        let is_hidden =
            program.is_some_and(|it| is_substitution(it) || is_macro(it) || is_interpreter(it));
        self.may_hide_file_check |= is_hidden;
        self.may_hide_options |= is_hidden || words.iter().any(|it| is_substitution(it));
        if let Some(at) = words.iter().position(is_file_check) {
            let arguments = &words[at + 1..];
            self.may_hide_file_check |=
                arguments.iter().any(|it| is_substitution(it) || it == "%if");
            let mut file_check = FileCheck::with(arguments);
            self.may_hide_file_check |=
                file_check.prefixes.iter().any(|it| it.contains(['%', '$']));
            file_check.reads_test &= !words[..at].iter().any(|it| it == "not");
            if self.file_checks.len() <= MOST_VARIANTS && !self.file_checks.contains(&file_check) {
                self.file_checks.push(file_check);
            }
        }
    }
}

impl FileCheck {
    fn with(arguments: &[String]) -> FileCheck {
        let (mut own, mut words) = (FileCheck::default(), arguments.iter().map(String::as_str));
        while let Some(word) = words.next() {
            let option = word.trim_start_matches('-');
            let (name, given) =
                option.split_once('=').map_or((option, None), |(name, it)| (name, Some(it)));
            let mut value = || given.or_else(|| words.next()).unwrap_or_default();
            match name {
                _ if word == "<" => drop(words.next()),
                _ if option == word => own.reads_test |= matches!(word, "%s" | "%/s"),
                "check-prefix" | "check-prefixes" => {
                    own.prefixes.extend(value().split(',').map(Into::into))
                }
                "comment-prefixes" => {
                    own.comment_prefixes.extend(value().split(',').map(Into::into))
                }
                "enable-var-scope" => own.has_scopes = !matches!(given, Some("false" | "0")),
                "input-file" | "implicit-check-not" => drop(value()),
                _ if let Some(defined) = name.strip_prefix('D') => {
                    let defined = if defined.is_empty() { value() } else { defined };
                    let name = defined.split('=').next().unwrap_or_default();
                    own.variables.extend(name.rsplit(['#', ',']).next().map(Into::into));
                }
                _ => {}
            }
        }
        own.prefixes.extend(own.prefixes.is_empty().then(|| "CHECK".into()));
        if own.comment_prefixes.is_empty() {
            own.comment_prefixes = vec!["COM".into(), "RUN".into()];
        }
        own
    }
}

/// The commands between `|`, `&&` and `;`.
fn stages(command: &str) -> impl Iterator<Item = &str> {
    let mut quote = None;
    command.split(move |character| {
        quote = match (quote, character) {
            (None, '"' | '\'') => Some(character),
            _ => quote.filter(|&open| open != character),
        };
        quote.is_none() && matches!(character, '|' | '&' | ';')
    })
}

/// The word that names what a command runs, after `not`, `env A=1` or `%if feature %{`.
fn program(words: &[String]) -> Option<&str> {
    let start =
        words.iter().position(|it| it == "%{").filter(|_| words[0] == "%if").map_or(0, |it| it + 1);
    let mut words = words[start..].iter().map(String::as_str);
    words.find(|it| !matches!(*it, "not" | "env" | "--crash") && !it.contains('='))
}

/// Whether a word is a substitution that lit does not define itself.
fn is_substitution(word: &str) -> bool {
    let Some(name) = word.strip_prefix('%') else { return false };
    let (first, rest) = name.trim_start_matches('/').split_at_checked(1).unwrap_or_default();
    let is_path =
        matches!(first, "s" | "S" | "p" | "t" | "T") && !rest.starts_with(char::is_alphabetic);
    !is_path && !matches!(name, "if" | "else" | "{" | "}")
}

/// A configuration may also replace a plain word, such as `ROUND_TRIP`.
fn is_macro(program: &str) -> bool {
    program.contains(char::is_uppercase)
        && !program.contains(char::is_lowercase)
        && !program.contains('%')
}

fn is_interpreter(program: &str) -> bool {
    matches!(program, "sh" | "bash" | "xargs")
        || program.starts_with("python")
        || program.ends_with(".sh")
        || program.ends_with(".py")
}
