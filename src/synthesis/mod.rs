//! Random valid programs, made from grammars.
//!
//! `catalog` lists the operations to draw from. For each one drawn, `solve` proposes types and
//! attributes that meet its grammar, after a dialect's [`Recipe`] has set those that the grammar
//! cannot tell. `build` gives it operands and regions, and takes it back unless it verifies.

mod build;
mod catalog;
mod cookbook;
mod probe;
mod random;
mod recipe;
mod solve;

pub use build::{Contents, RegionPlan, program};
pub use catalog::{Catalog, Obstacle};
pub use cookbook::{Cookbook, Recipe, Recipes, Rules};
pub use probe::probe;
pub use random::Random;
pub use recipe::Shape;
pub use solve::Draft;
