//! Cuts a chunk only between the members of its module. Members share no values, so each piece can
//! become IR by itself.

use std::ops::Range;

use super::{Piece, SharedNames, cut};
use crate::keywords::MODULE;
use crate::lexer::Slice;
use crate::syntax::Node;

pub struct Members {
    /// The chunk without the members: its aliases, its resources, and an empty module or none.
    pub shell: Slice,
    /// Whether the module is written, rather than implied.
    pub is_wrapped: bool,
    pub pieces: Vec<Piece>,
}

impl Members {
    /// `None` if the chunk is small, or has no clear place for its members.
    pub fn of(file: &str, chunk: Range<usize>) -> Option<Members> {
        let cut::Cuts { cuts, operations, first_frame } = cut::find(file, chunk.clone())?;
        let first_line = file[operations.clone()].trim_start().trim_start_matches('"');
        let is_module = [MODULE, "module"].iter().any(|name| first_line.starts_with(name));
        let wrapper =
            first_frame.filter(|it| is_module && (it.head.start..it.tail.end) == operations);
        let body = wrapper.as_ref().map_or(operations, |it| it.head.end..it.tail.start);
        let own = cuts.iter().filter(|it| it.frames == wrapper.as_slice()).map(|it| it.offset);
        let inner = own.filter(|offset| (body.start + 1..body.end).contains(offset));
        let offsets = Vec::from_iter([body.start].into_iter().chain(inner).chain([body.end]));
        // A single piece would gain nothing, and may be a module that was not recognised.
        (offsets.len() > 2).then(|| Members {
            pieces: offsets.windows(2).map(|it| Piece::standalone(it[0]..it[1])).collect(),
            is_wrapped: wrapper.is_some(),
            shell: Slice { holes: vec![body], ..Slice::from(chunk) },
        })
    }

    /// The names that the tree of the shell defines before the members, and after them.
    pub fn names_around(&self, shell: Node) -> [SharedNames; 2] {
        let tokens = shell.tokens();
        let after = tokens.at_or_after(self.shell.holes[0].end);
        [0..after, after..tokens.last()].map(|own| {
            let mut names = SharedNames::default();
            names.add_definitions(shell, &own);
            names
        })
    }
}
