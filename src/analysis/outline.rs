//! The symbols of a text, without its whole tree in memory.

use super::{Analysis, LoadOptions};
use crate::lexer::chunk;
use crate::pipeline;
use crate::syntax::{Ledger, Piece, Symbol};

/// What `describe` makes of each of [`Analysis::symbols`], or `None` if the text
/// [has syntax errors](Analysis::has_syntax_errors). A big text is parsed a piece at a time.
///
/// ```
/// let text = "module @m {\n  func.func private @f()\n}";
/// let names = mlirkit::outline(text, &mlirkit::LoadOptions::new(), |it| it.name().into_owned());
/// assert_eq!(names.unwrap(), ["m", "f"]);
/// ```
pub fn outline<Description: Send>(
    text: &str,
    options: &LoadOptions,
    describe: impl Fn(Symbol) -> Description + Sync,
) -> Option<Vec<Description>> {
    in_pieces(text, options, &describe).or_else(|| {
        let whole = Some(Analysis::new(text, options)).filter(|it| !it.has_syntax_errors())?;
        Some(whole.symbols().map(describe).collect())
    })
}

fn in_pieces<Description: Send>(
    text: &str,
    options: &LoadOptions,
    describe: &(impl Fn(Symbol) -> Description + Sync),
) -> Option<Vec<Description>> {
    let (parts, findings) = pipeline::is_big(text.len()).then(|| chunk::split(text))?;
    // A fragment may be parsed twice, since its default dialect is not known.
    (findings.is_empty() && !parts.iter().any(|it| it.is_fragment())).then_some(())?;
    let chunks = parts.iter().filter(|it| it.is_mlir());
    let pieces = Vec::from_iter(chunks.flat_map(|chunk| Piece::all_of(text, chunk)));
    let (dialects, mut ledger) = (&options.dialects.0, Ledger::default());
    let (mut all, mut of_chunk) = (Vec::new(), Vec::new());
    pipeline::in_order(
        &pieces,
        || (),
        |(), piece| {
            let parsed = piece.parse(text, Some(dialects), None)?;
            let mut symbols = Symbol::candidates_in(parsed.root(text), dialects);
            symbols.retain(|it| parsed.tokens.contains(&it.node.first_token()));
            let described = symbols.into_iter().map(|it| (it.claim(text), describe(it)));
            Some((Vec::from_iter(described), parsed.names))
        },
        |piece, (symbols, names)| {
            of_chunk.extend(symbols);
            if piece.ends_chunk {
                Symbol::drop_uses(&mut of_chunk, |it| it.0.clone());
                // Collecting reuses the memory, which matters for the one chunk of a big dump.
                let own = Vec::from_iter(std::mem::take(&mut of_chunk).into_iter().map(|it| it.1));
                if all.is_empty() { all = own } else { all.extend(own) }
            }
            ledger.enter(piece, &names)
        },
    )?;
    Some(all)
}
