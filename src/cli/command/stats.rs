use mlirkit::ir::{Operation, Region};

use crate::arguments::OneFile;
use crate::one_file;
use crate::output::Status;

pub fn run(arguments: &OneFile) -> Status {
    one_file::run(arguments, |loaded| {
        let operations = || loaded.modules().flat_map(|module| module.root().descendants());
        let blocks = || operations().flat_map(Operation::regions).flat_map(Region::blocks);
        let arguments: usize = blocks().map(|block| block.arguments().len()).sum();
        let results: usize = operations().map(|operation| operation.results().len()).sum();
        let counts = [
            ("operations", operations().count()),
            ("attributes", operations().map(|operation| operation.attributes().len()).sum()),
            ("regions", operations().flat_map(Operation::regions).count()),
            ("blocks", blocks().count()),
            ("values", arguments + results),
            ("block arguments", arguments),
            ("op results", results),
        ];
        Ok(counts.map(|(name, count)| format!("{name}: {count}\n")).concat())
    })
}
