//! A room as one of its players sees it.

use crate::room::view::{Phase, Round, Standing};
use gezi_json::Json;

#[derive(Clone, Debug, PartialEq)]
pub struct Outlook {
    pub title: String,
    pub phase: Phase,
    pub round: Option<Round>,
    /// The round has ended, and its places are final.
    pub settled: bool,
    /// The host may have changed it.
    pub name: String,
    pub rank: u64,
    pub score: u64,
    pub players: u64,
    pub leaders: Vec<Standing>,
    /// The rank and the points over all rounds.
    pub total: Option<(u64, u64)>,
    /// As the server wrote it.
    pub(super) text: String,
}

impl Outlook {
    pub(super) fn read(json: Json) -> Option<Outlook> {
        Some(Outlook {
            title: json.get_string("title").unwrap_or_default(),
            phase: Phase::read(json)?,
            round: Round::read(json),
            settled: json.get_bool("settled") == Some(true),
            name: json.get_string("name")?,
            rank: json.get_u64("rank")?,
            score: json.get_u64("score")?,
            players: json.get_u64("players")?,
            leaders: Standing::list(json, "leaders"),
            total: json.get("total").and_then(|total| total.get_u64("rank").zip(total.get_u64("points"))),
            text: json.text().into(),
        })
    }
}
