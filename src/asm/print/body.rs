//! Prints the body of a big module on several threads.

use super::{Literals, Printer};
use crate::ir::Block;
use crate::ir::graph::OperationRange;
use crate::pipeline::{self, Share};

impl<'m> Printer<'m> {
    pub(super) fn body(&mut self, body: Block<'m>) {
        let pieces = body.pieces();
        let (context, options, names) = (self.context, self.options, self.names.clone());
        let (aliases, indent, default_dialect) =
            (self.aliases.for_a_piece(), self.indent, self.default_dialect);
        // Each piece gets an equal share of the output limit. A piece that exceeds its share is
        // printed again by this thread, against the whole limit.
        let limit = self.limit / pieces.len().max(1);
        let worker = |share: Share<OperationRange<'m>, String>| {
            let literals = Literals::new(context);
            let mut printer = Printer::new(&literals, options, limit);
            (printer.names, printer.aliases) = (names.clone(), aliases.for_a_piece());
            (printer.indent, printer.default_dialect) = (indent, default_dialect);
            share.work(|piece| {
                piece.operations().for_each(|operation| printer.line(operation));
                let is_whole = !printer.is_stopped();
                Some(std::mem::take(&mut printer.out)).filter(|_| is_whole)
            });
        };
        pipeline::run_ahead(&pieces, worker, |next| {
            for piece in &pieces {
                match (!self.is_stopped()).then(&mut *next).flatten() {
                    Some(text) => self.text(&text),
                    None => piece.operations().for_each(|operation| self.line(operation)),
                }
            }
        });
    }
}
