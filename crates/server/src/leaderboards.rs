//! Setting the leaderboards up.

use std::thread::JoinHandle;

use ipnet::IpNet;
use jiff::tz::TimeZone;

use crate::api::Api;
use crate::catalogue::Catalogue;
use crate::db::{Access, Database, DatabaseError, IfMissing, Pool};
use crate::store::zone;

/// What a host can set.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// Where "today" and "this week" begin.
    pub time_zone: TimeZone,
    /// The proxies whose `X-Forwarded-For` is believed.
    pub trusted_proxies: Vec<IpNet>,
    /// Requests a second for one address. The limits on joining and on replay work scale with it. 0 lifts those, and
    /// the rooms' limits on an address or a token.
    pub rate_limit: u32,
    /// Who may open a live room.
    pub rooms: RoomOpeners,
    /// How much players may sync. `None` if they may not.
    pub sync: Option<SyncQuotas>,
}

/// The space for synced games and levels.
#[derive(Clone, Copy, Debug)]
pub struct SyncQuotas {
    /// For each player.
    pub player_bytes: i64,
    /// For all players together.
    pub total_bytes: i64,
}

impl Default for SyncQuotas {
    fn default() -> Self {
        SyncQuotas { player_bytes: 20_000_000, total_bytes: 2_000_000_000 }
    }
}

/// Who may open a live room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoomOpeners {
    /// Every visitor.
    Anybody,
    /// Whoever has an administrator's secret.
    Administrator,
    /// The server has no rooms.
    Nobody,
}

impl Default for Settings {
    fn default() -> Self {
        Settings {
            time_zone: TimeZone::system(),
            trusted_proxies: Vec::new(),
            rate_limit: 300,
            rooms: RoomOpeners::Anybody,
            sync: Some(SyncQuotas::default()),
        }
    }
}

/// Leaderboards that are ready to [`serve`](crate::serve).
pub struct Leaderboards {
    pub(crate) api: Api,
    pub(crate) threads: Vec<JoinHandle<()>>,
}

impl Leaderboards {
    /// Connects to the database, creates or migrates its tables, and notes the time zone in them.
    pub fn open(database: &Database, catalogue: Catalogue, settings: Settings) -> Result<Self, DatabaseError> {
        let kept =
            database.open(IfMissing::Create)?.transaction(Access::Write, |sql| zone::keep(sql, &settings.time_zone));
        kept.map_err(|error| database.blame(error))?;
        let (pool, threads) = Pool::start(database);
        Ok(Leaderboards { api: Api::new(database, pool, catalogue, settings), threads })
    }

    /// Says how to find the address at which phones on the network reach the server.
    pub fn find_address_by(&mut self, find: impl Fn() -> Option<String> + Send + Sync + 'static) {
        self.api.find_address = Box::new(find);
    }
}
