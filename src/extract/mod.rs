//! Cuts some symbols out of a text, with all that they need.

mod lines;
mod needs;

use crate::analysis::{Analysis, ChunkAnalysis};
use crate::diagnostic::{Code, Diagnostic, MOST_CANDIDATES, Span, closest, quoted};
use crate::lexer::chunk::Part;
use crate::lexer::trivia::line_ending;
use crate::lexer::{body, string};
use crate::syntax::{Node, Symbol};

impl Analysis {
    /// The text of these symbols and of all that they use: other symbols, aliases, resources, and the
    /// modules around them. Names, comments and layout stay as they are.
    ///
    /// A symbol is given as `@name`, `name` or `@outer::@inner`. Among namesakes, the outermost are
    /// taken. Each chunk that has one of the symbols gives a chunk.
    ///
    /// ```
    /// let text = "func.func private @a()\nfunc.func private @b() // Used.\n\
    ///             func.func @c() {\n  call @b() : () -> ()\n  return\n}\n";
    /// let analysis = mlirkit::Analysis::new(text, &mlirkit::LoadOptions::new());
    /// assert_eq!(analysis.extract(&["@c"])?, text.replace("func.func private @a()\n", ""));
    /// # Ok::<(), mlirkit::Diagnostic>(())
    /// ```
    pub fn extract(&self, symbols: &[impl AsRef<str>]) -> Result<String, Diagnostic> {
        let paths = Vec::from_iter(symbols.iter().map(|it| path(it.as_ref())));
        let (mut is_found, mut text) = (vec![false; paths.len()], String::new());
        let ending = line_ending(self.text());
        for (chunk, part) in self.parts() {
            let mut wanted = Vec::new();
            for (path, is_found) in paths.iter().zip(&mut is_found) {
                let found = find(chunk, path);
                *is_found |= !found.is_empty();
                wanted.extend(found);
            }
            if !wanted.is_empty() {
                text += &self.heading(part, text.is_empty()).replace('\n', ending);
                text += &lines::kept_text(chunk, &needs::of(chunk, wanted), ending);
            }
        }
        match is_found.iter().position(|&it| !it) {
            Some(missing) => Err(self.no_such_symbol(symbols[missing].as_ref(), &paths[missing])),
            None => Ok(text),
        }
    }

    fn heading(&self, part: &Part, is_first: bool) -> String {
        let blank_line = if is_first { "" } else { "\n" };
        match part.header() {
            Some(header) => format!("{blank_line}{}\n", &self.text()[header.range()]),
            None if is_first || part.is_fragment() => blank_line.into(),
            None => "\n// -----\n\n".into(),
        }
    }

    fn no_such_symbol(&self, written: &str, path: &[String]) -> Diagnostic {
        let names = Vec::from_iter(self.symbols().take(MOST_CANDIDATES).map(Symbol::name));
        let last = path.last().map_or("", String::as_str);
        let meant = closest(last, names.iter().map(|it| &**it)).filter(|&it| it != last);
        let message = format!("there is no symbol {}", quoted(written));
        Diagnostic::new(Code::InvalidSymbol, Span::empty(0), message)
            .with_suggestion_at(None, meant.map(string::symbol_reference).as_deref())
    }
}

fn path(written: &str) -> Vec<String> {
    let names =
        body::symbol_names(written).map(|it| string::spelled(&written[it][1..]).into_owned());
    let names = Vec::from_iter(names);
    // The shell has taken the quotes of `@"a b"`.
    if names.len() > 1 || written.starts_with("@\"") {
        names
    } else {
        vec![written.strip_prefix('@').unwrap_or(written).into()]
    }
}

/// The outermost symbols whose own path ends in `path`.
fn find<'a>(chunk: &'a ChunkAnalysis, path: &[String]) -> Vec<Node<'a>> {
    let (mut own_path, mut found) = (Vec::<String>::new(), Vec::new());
    for symbol in chunk.symbols() {
        own_path.truncate(symbol.depth());
        own_path.push(symbol.name().into());
        found.extend(own_path.ends_with(path).then_some(symbol));
    }
    let least = found.iter().map(|it| it.depth()).min();
    found.into_iter().filter(|it| Some(it.depth()) == least).map(|it| it.node).collect()
}
