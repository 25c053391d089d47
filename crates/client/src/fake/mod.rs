//! A browser and a server in memory, on a clock of their own. A seed decides every delay and fault, so a run repeats.

mod browser;
mod items;
mod server;
mod world;

pub use browser::{Browser, Tab, Traffic};
pub use items::Items;
pub use server::{Score, Server};
pub use world::World;
