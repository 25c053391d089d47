//! What is kept about a game besides its record.

use crate::key::{GameId, SlotName};
use gezi_json::{Json, Object};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Marks {
    /// When it was last played.
    pub time: u64,
    /// When it was dealt. Of two games in one slot, the later has the higher.
    pub started: u64,
    pub clock_ms: u64,
    pub assisted: bool,
    /// In an assisted game, how many actions came before any help.
    pub helped_at: usize,
    /// The stretches that the coach of 2048 played, which [`Authors`](crate::study::authors::Authors) reads. A game that had
    /// help before this was kept has none.
    pub coached: Option<String>,
    pub daily: bool,
    /// The player ended it.
    pub stopped: bool,
    /// The player chose to play on past the win.
    pub kept_going: bool,
    /// The coach has reviewed it, so any further move is assisted.
    pub reviewed: bool,
    /// In a copy, how many actions it took over from the original.
    pub copied_at: usize,
    /// The slot of a link's game or of a copy. Any other game's follows from its record.
    pub home: Option<SlotName>,
    /// The id that it had, until a merge found another game going another way under that id.
    pub parted_from: Option<GameId>,
}

impl Marks {
    pub(crate) fn write(&self, json: Object) -> Object {
        let mut json = json
            .number("time", self.time)
            .number("clock_ms", self.clock_ms)
            .bool("assisted", self.assisted)
            .bool("daily", self.daily)
            .bool("stopped", self.stopped)
            .bool("kept_going", self.kept_going)
            .bool("reviewed", self.reviewed)
            .number("started", self.started)
            .number("helped_at", self.helped_at as u64)
            .number("copied_at", self.copied_at as u64);
        for (name, text) in [
            ("home", self.home.as_deref()),
            ("parted_from", self.parted_from.as_deref()),
            ("coached", self.coached.as_deref()),
        ] {
            if let Some(text) = text {
                json = json.string(name, text);
            }
        }
        json
    }

    pub(crate) fn read(json: Json) -> Marks {
        // One pass, since a long record may come before the marks.
        let fields: Vec<_> = json.fields().into_iter().flatten().collect();
        let get = |name: &str| fields.iter().find(|field| field.0 == name).map(|field| field.1);
        let flag = |name| get(name).and_then(Json::as_bool).unwrap_or(false);
        let number = |name| get(name).and_then(Json::as_u64).unwrap_or(0);
        Marks {
            time: number("time"),
            started: get("started").and_then(Json::as_u64).unwrap_or(number("time")),
            clock_ms: number("clock_ms"),
            assisted: flag("assisted"),
            helped_at: number("helped_at") as usize,
            coached: get("coached").and_then(Json::as_string),
            daily: flag("daily"),
            stopped: flag("stopped"),
            kept_going: flag("kept_going"),
            reviewed: flag("reviewed"),
            copied_at: number("copied_at") as usize,
            home: get("home").and_then(Json::as_string).and_then(|name| SlotName::parse(&name)),
            parted_from: get("parted_from").and_then(Json::as_string).and_then(|id| GameId::parse(&id)),
        }
    }
}
