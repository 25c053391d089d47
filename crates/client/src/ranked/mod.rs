//! The ranked flow, for a player who has joined. [`RankStatus`](crate::RankStatus) has its states.
//!
//! The `referee` answers the play screen at once, from the `ledger`. In the background, `sweep` finds the games that are
//! due, `outbox` sends them, and `tickets` keeps seeds at hand. The `syncer` keeps the account's devices alike.

mod account;
mod boards;
mod carried;
mod chores;
mod devices;
mod earlier;
mod leaderboards;
mod ledger;
mod member;
mod outbox;
mod progress;
mod referee;
mod sweep;
mod syncer;
mod syncing;
mod tickets;

pub use crate::api::{Answer, Failure, id_in};
pub use account::Account;
pub use boards::HOST_PREFIX;
pub use devices::{Device, Pairing, typed_pairing_code};
pub use leaderboards::{Leaderboards, Site};
pub use progress::Progress;
pub use syncing::{SyncState, SyncStatus};
