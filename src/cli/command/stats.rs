use mlirkit::Loaded;
use mlirkit::ir::{Operation, Region};

use crate::arguments::OneFile;
use crate::one_file;
use crate::output::{Status, console};

#[derive(Default)]
struct Counts {
    operations: usize,
    opaque_operations: usize,
    attributes: usize,
    regions: usize,
    blocks: usize,
    arguments: usize,
    results: usize,
}

pub fn run(arguments: &OneFile) -> Status {
    let add = |counts: &mut Counts, chunk: &mut Loaded| {
        chunk
            .modules()
            .flat_map(|module| module.root().descendants())
            .for_each(|it| counts.add(it));
        Ok(())
    };
    one_file::run(arguments, add, |counts| {
        if counts.opaque_operations > 0 {
            console::say(&format!(
                "note: these counts are lower bounds, because of {} without a grammar. See `mlirkit import`.\n",
                console::count(counts.opaque_operations, "op")
            ));
        }
        let lines = [
            ("operations", counts.operations),
            ("attributes", counts.attributes),
            ("regions", counts.regions),
            ("blocks", counts.blocks),
            ("values", counts.arguments + counts.results),
            ("block arguments", counts.arguments),
            ("op results", counts.results),
        ];
        Ok(lines.map(|(name, count)| format!("{name}: {count}\n")).concat())
    })
}

impl Counts {
    fn add(&mut self, operation: Operation) {
        let blocks = || operation.regions().flat_map(Region::blocks);
        self.operations += 1;
        self.opaque_operations += usize::from(operation.is_opaque());
        self.attributes += operation.attributes().len();
        self.regions += operation.regions().len();
        self.blocks += blocks().count();
        self.arguments += blocks().map(|block| block.arguments().len()).sum::<usize>();
        self.results += operation.results().len();
    }
}
