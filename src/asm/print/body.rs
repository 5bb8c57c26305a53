//! Prints the body of a big module on several threads.

use super::{Literals, Printer};
use crate::ir::Block;
use crate::ir::graph::OperationRange;
use crate::pipeline::{self, PIECE_BYTES};

impl<'m> Printer<'m> {
    pub(super) fn body(&mut self, body: Block<'m>) {
        let (pieces, mut done) = (body.pieces(), 0);
        let (context, options, names, templates) =
            (self.context, self.options, &self.names, self.templates);
        let (aliases, indent, default_dialect) =
            (self.aliases.for_a_piece(), self.indent, self.default_dialect);
        // Each piece gets an equal share of the output limit. From the first that exceeds its share,
        // this thread prints against the whole limit.
        let limit = self.limit / pieces.len().max(1);
        let print = |(literals, caches): &mut (Literals, _), piece: &OperationRange<'m>| {
            let mut printer = Printer::new(literals, options, limit);
            (printer.names, printer.aliases) = (names.clone(), aliases.for_a_piece());
            (printer.indent, printer.default_dialect, printer.templates) =
                (indent, default_dialect, templates);
            (printer.type_texts, printer.spare_cells) = std::mem::take(caches);
            printer.out.reserve(PIECE_BYTES);
            piece.operations().for_each(|operation| printer.line(operation));
            let is_whole = !printer.is_stopped();
            *caches = (printer.type_texts, printer.spare_cells);
            is_whole.then_some(printer.out)
        };
        if pipeline::workers_for(pieces.len()) > 1 {
            // Room that is never written takes no memory, and growing would copy.
            let (out, start) = (&mut self.out, || (Literals::new(context), Default::default()));
            out.reserve(body.module.source().len());
            pipeline::in_order(&pieces, start, print, |_, text| {
                out.push_str(&text);
                done += 1;
                Some(())
            });
        }
        pieces[done..].iter().flat_map(OperationRange::operations).for_each(|it| self.line(it));
    }
}
