use mlirkit::roundtrip::Generator;

use crate::arguments::GenerateArguments;
use crate::console::{Outcome, Status};

pub fn run(arguments: &GenerateArguments) -> Status {
    let generator = Generator::new().careless(arguments.careless);
    let generator = arguments.size.into_iter().fold(generator, Generator::size);
    Outcome { output: generator.generate_seeded(arguments.seed).into_bytes(), ..Outcome::default() }
        .print()
}
