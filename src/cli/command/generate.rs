use mlirkit::roundtrip::Generator;

use crate::arguments::GenerateArguments;
use crate::output::{Outcome, Status};

pub fn run(arguments: &GenerateArguments) -> Status {
    let generator = Generator::new().careless(arguments.careless);
    let generator = arguments.size.into_iter().fold(generator, Generator::size);
    Outcome::with_output(generator.generate_seeded(arguments.seed)).finish()
}
