//! Locations as users see them.

use std::borrow::Cow;

use rustc_hash::FxHashSet;

use super::{Attribute, AttributeData, LocationData};

/// How often a call stack may enter a location again. Aliases can double one at each level, which
/// would take exponential time.
const MOST_REPEATS: usize = 256;

/// What a `loc(…)` says. The locations inside it are attributes again.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Location<'m> {
    /// `unknown`
    Unknown,
    /// `"model.py":3:8 to :20`
    File(FileRange<'m>),
    /// `"name"("model.py":3:8)`
    Name {
        /// The name.
        name: Cow<'m, str>,
        /// What is named, unless that is unknown.
        child: Option<Attribute<'m>>,
    },
    /// `callsite(callee at caller)`
    CallSite {
        /// The place in the function that was called.
        callee: Attribute<'m>,
        /// The place of the call.
        caller: Attribute<'m>,
    },
    /// `fused<metadata>[…]`
    Fused {
        /// The attribute between `<` and `>`.
        metadata: Option<Attribute<'m>>,
        /// The locations.
        parts: Vec<Attribute<'m>>,
    },
}

/// A place in a source file. A column that is not written is zero.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct FileRange<'m> {
    /// The name of the file.
    pub file: Cow<'m, str>,
    /// The first line.
    pub line: u32,
    /// The first column.
    pub column: u32,
    /// The last line. It is the first if no other is written.
    pub end_line: u32,
    /// The last column. It is the first if no other is written.
    pub end_column: u32,
}

/// One entry of a [call stack](Attribute::frames).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Frame<'m> {
    /// The nearest name around the place, which is often that of a function.
    pub name: Option<Cow<'m, str>>,
    /// The place.
    pub range: FileRange<'m>,
}

impl<'m> Attribute<'m> {
    /// What a location says. `None` for any other attribute, and for a dialect's own location.
    pub fn as_location(self) -> Option<Location<'m>> {
        let AttributeData::Location(data) = self.data() else { return None };
        let view = |id| Attribute { id, ..self };
        Some(match *data {
            LocationData::Unknown => Location::Unknown,
            LocationData::File(file, [line, column, end_line, end_column]) => {
                let file = self.context.text(file);
                Location::File(FileRange { file, line, column, end_line, end_column })
            }
            LocationData::Name(name, child) => {
                Location::Name { name: self.context.text(name), child: child.map(view) }
            }
            LocationData::CallSite(callee, caller) => {
                Location::CallSite { callee: view(callee), caller: view(caller) }
            }
            LocationData::Fused(metadata, ref parts) => Location::Fused {
                metadata: metadata.map(view),
                parts: parts.iter().copied().map(view).collect(),
            },
            LocationData::Unmerged(metadata, ref parts) => {
                return view(self.context.fuse(metadata, parts)).as_location();
            }
        })
    }

    /// The places in files that a location leads to, innermost first: the operation's own, and then
    /// each call site. Of a fused location, only the first part that leads to a file counts.
    ///
    /// ```
    /// let text = r#"loc(callsite("dense"("layers.py":7:4) at "main"("model.py":21:8)))"#;
    /// let module = mlirkit::ir::Module::parse("")?;
    /// let frames = module.attribute(module.parse_attribute(text).unwrap()).frames();
    /// assert_eq!((&*frames[0].range.file, frames[0].range.line), ("layers.py", 7));
    /// assert_eq!(frames[1].name.as_deref(), Some("main"));
    /// # Ok::<(), mlirkit::ParseError>(())
    /// ```
    pub fn frames(self) -> Vec<Frame<'m>> {
        // Each entry has the name around it. A later part of a fused location has the number of
        // frames before that location, and counts only if there are no more yet.
        let mut pending = vec![(self, None, None)];
        let (mut frames, mut seen, mut repeats) =
            (Vec::new(), FxHashSet::default(), 0..MOST_REPEATS);
        let mut may_enter = |it: Attribute| seen.insert(it.id) || repeats.next().is_some();
        while let Some((location, name, frames_before)) = pending.pop() {
            match location.as_location() {
                _ if frames_before.is_some_and(|count| frames.len() > count) => {}
                Some(Location::File(range)) => frames.push(Frame { name, range }),
                Some(Location::Name { name, child }) => {
                    pending.extend(child.map(|child| (child, Some(name), None)))
                }
                Some(Location::CallSite { callee, caller }) if may_enter(location) => {
                    pending.extend([(caller, None, None), (callee, name, None)])
                }
                Some(Location::Fused { parts, .. }) if may_enter(location) => {
                    let entry = |part| (part, name.clone(), Some(frames.len()));
                    pending.extend(parts.into_iter().rev().map(entry))
                }
                _ => {}
            }
        }
        frames
    }
}
