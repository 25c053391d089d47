//! The leaderboards, driven through a real `gezi` over HTTP, on SQLite and on PostgreSQL.

/// Makes two tests of each function, which takes an empty database.
macro_rules! on_both_databases {
    ($($case:ident),* $(,)?) => {$(
        mod $case {
            use crate::support::{database::Database, server::can_serve};

            #[test]
            fn sqlite() {
                can_serve().then(Database::sqlite).inspect(super::$case);
            }

            #[test]
            fn postgres() {
                can_serve().then(Database::postgres).flatten().inspect(super::$case);
            }
        }
    )*};
}

mod admin;
mod administrator;
mod boards;
mod claims;
mod classroom;
mod dailies;
mod devices;
mod durability;
mod hosting;
mod limits;
mod locks;
mod openapi;
mod players;
mod postgresql;
mod ranks;
mod rooms;
mod samples;
mod scores;
mod sokoban;
mod support;
mod sync;
