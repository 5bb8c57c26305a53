use std::collections::BTreeMap;

use mlirkit::Loaded;
use mlirkit::ir::{Operation, Region};

use crate::arguments::StatsArguments;
use crate::one_file;
use crate::output::{Status, console};

#[derive(Default)]
struct Counts {
    operations: usize,
    attributes: usize,
    regions: usize,
    blocks: usize,
    arguments: usize,
    results: usize,
    by_name: BTreeMap<String, usize>,
}

#[derive(Default)]
struct Total {
    /// The header and the counts of each dump, if the file is a log.
    dumps: String,
    /// The counts of all other chunks.
    counts: Counts,
    opaque_operations: usize,
}

pub fn run(arguments: &StatsArguments) -> Status {
    let add = |total: &mut Total, chunk: &mut Loaded| {
        let (header, mut own) = (chunk.headers().next(), Counts::default());
        for root in chunk.modules().map(|module| module.root()) {
            // A dump of a function stands in no module.
            let is_around_dump = header.is_some() && root.whole_span().is_none();
            for operation in root.descendants().skip(usize::from(is_around_dump)) {
                let counts = if header.is_some() { &mut own } else { &mut total.counts };
                counts.add(operation, arguments.by_op);
                total.opaque_operations += usize::from(operation.is_opaque());
            }
        }
        if let Some(header) = header {
            let is_valid = chunk.modules().next().is_some();
            let lines = if is_valid { own.lines(arguments.by_op) } else { "not valid\n".into() };
            total.dumps += &format!("{}\n{lines}", console::printable(header.text()));
        }
        Ok(())
    };
    one_file::run(&arguments.file, add, |total| {
        if total.opaque_operations > 0 {
            console::say(&format!(
                "note: these counts are lower bounds, because of {} without a grammar. See `mlirkit import`.\n",
                console::count(total.opaque_operations, "op")
            ));
        }
        Ok(if total.dumps.is_empty() { total.counts.lines(arguments.by_op) } else { total.dumps })
    })
}

impl Counts {
    fn add(&mut self, operation: Operation, is_by_name: bool) {
        if is_by_name {
            return *self.by_name.entry(operation.name().into()).or_default() += 1;
        }
        let blocks = || operation.regions().flat_map(Region::blocks);
        self.operations += 1;
        self.attributes += operation.attributes().len();
        self.regions += operation.regions().len();
        self.blocks += blocks().count();
        self.arguments += blocks().map(|block| block.arguments().len()).sum::<usize>();
        self.results += operation.results().len();
    }

    fn lines(&self, is_by_name: bool) -> String {
        let line =
            |(name, count): (&str, usize)| format!("{}: {count}\n", console::printable(name));
        if is_by_name {
            let mut ranking =
                Vec::from_iter(self.by_name.iter().map(|(name, &count)| (&**name, count)));
            ranking.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
            return ranking.into_iter().map(line).collect();
        }
        let totals = [
            ("operations", self.operations),
            ("attributes", self.attributes),
            ("regions", self.regions),
            ("blocks", self.blocks),
            ("values", self.arguments + self.results),
            ("block arguments", self.arguments),
            ("op results", self.results),
        ];
        totals.map(line).concat()
    }
}
