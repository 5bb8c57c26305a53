//! The words between a function's operation name and its symbol, and linkage as an attribute.

use std::ops::Range;

use crate::diagnostic::{Code, Diagnostic, Findings, closest, one_of, quoted};
use crate::keywords::{Linkage, Visibility};
use crate::lexer::{Tokens, string};
use crate::syntax::Node;
use crate::syntax::function::FunctionOp;

/// One optional word before a function's symbol, such as its visibility.
struct Modifier {
    name: &'static str,
    keywords: &'static [&'static str],
    /// Also takes any word in the style of LLVM's calling conventions, a list that keeps growing.
    is_calling_convention: bool,
}

impl Modifier {
    const fn new(name: &'static str, keywords: &'static [&'static str]) -> Self {
        Modifier { name, keywords, is_calling_convention: false }
    }

    fn accepts(&self, word: &str) -> bool {
        self.keywords.contains(&word)
            || (self.is_calling_convention && (word.ends_with("cc") || word.starts_with("cc_")))
    }
}

const FUNC_MODIFIERS: &[Modifier] = &[Modifier::new("a visibility", Visibility::KEYWORDS)];

const LLVM_MODIFIERS: &[Modifier] = &[
    Modifier::new("a linkage", Linkage::KEYWORDS),
    Modifier::new("a visibility", &["hidden", "protected"]),
    Modifier::new("`unnamed_addr`", &["unnamed_addr", "local_unnamed_addr"]),
    Modifier {
        name: "a calling convention",
        keywords: &[
            "ccc",
            "fastcc",
            "coldcc",
            "tailcc",
            "spir_funccc",
            "spir_kernelcc",
            "ptx_kernelcc",
        ],
        is_calling_convention: true,
    },
];

pub fn check(op: FunctionOp, tokens: &Tokens, words: Range<usize>, findings: &mut Findings) {
    let modifiers = match op {
        FunctionOp::Func => FUNC_MODIFIERS,
        FunctionOp::Llvm => LLVM_MODIFIERS,
        FunctionOp::Gpu => &[],
    };
    let operation = tokens.text(words.start - 1);
    let names: Vec<&str> = modifiers.iter().map(|modifier| modifier.name).collect();
    let mut filled = 0;
    for at in words {
        let word = tokens.text(at);
        let error =
            |message: String| Diagnostic::new(Code::InvalidFunction, tokens.span(at), message);
        match modifiers.iter().position(|modifier| modifier.accepts(word)) {
            Some(place) if place >= filled => filled = place + 1,
            Some(place) if place + 1 == filled => {
                findings.push(error(format!("this `{operation}` already has {}", names[place])));
            }
            Some(_) => findings.push(error(format!(
                "{} must come before {}",
                quoted(word),
                names[filled - 1]
            ))),
            None => {
                let expected = one_of(&[&names[filled..], &["a symbol name"]].concat());
                let keywords = modifiers.iter().flat_map(|modifier| modifier.keywords).copied();
                let error = error(format!(
                    "expected {expected} after `{operation}`, found {}",
                    quoted(word)
                ));
                return findings.push(error.with_suggestion(closest(word, keywords)));
            }
        }
    }
}

pub fn check_linkage_attribute(attribute: Node, findings: &mut Findings) {
    let (tokens, Some(at)) = (attribute.tokens(), attribute.linkage_token()) else { return };
    let word = string::spelled(tokens.text(at));
    if Linkage::from_keyword(&word).is_none() {
        let error = Diagnostic::new(
            Code::UnknownLinkage,
            tokens.span(at),
            format!("unknown linkage {}", quoted(&word)),
        );
        let error = error.with_help(format!("a linkage is {}", one_of(Linkage::KEYWORDS)));
        let meant = closest(&word, Linkage::KEYWORDS.iter().copied());
        findings
            .push(error.with_suggestion_at(Some(tokens.span(at).unquoted(tokens.file())), meant));
    }
}
