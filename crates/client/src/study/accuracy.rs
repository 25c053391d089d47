//! The accuracy of each reviewed game of 2048.

use crate::client::Client;
use crate::game::SavedGame;
use crate::key::GameId;
use crate::levels::notebook::{Note, Notebook};
use crate::storage::NotRead;
use gezi_json::{Json, Object};
use gezi_protocol::worker::WHOLE;

const NOTEBOOK: &str = "accuracy";
/// Beyond this, the games that were played longest ago are forgotten.
pub const MAX_GAMES: usize = 500;

#[derive(Clone, Debug, PartialEq)]
pub struct Accuracy {
    pub game: GameId,
    /// In millionths.
    pub share: u64,
    /// When the game was last played.
    time: u64,
}

fn read(note: &Note) -> Option<Accuracy> {
    let json = Json::parse(&note.json).ok()?;
    let share = json.get_u64("accuracy").filter(|&share| share <= WHOLE)?;
    Some(Accuracy { game: GameId::parse(&note.name)?, share, time: json.get_u64("time")? })
}

/// In no order that means anything.
pub async fn all(client: &Client) -> Result<Vec<Accuracy>, NotRead> {
    Ok(Notebook::open(client, NOTEBOOK).notes().await?.iter().filter_map(read).collect())
}

/// A later review of a game replaces the earlier one.
pub async fn keep(client: &Client, game: &SavedGame, share: u64) -> Result<(), NotRead> {
    let (notebook, mut kept) = (Notebook::open(client, NOTEBOOK), all(client).await?);
    let new = Accuracy { game: game.id().clone(), share, time: game.marks().time };
    if kept.contains(&new) {
        return Ok(());
    }
    kept.retain(|old| old.game != new.game);
    while kept.len() >= MAX_GAMES
        && let Some(oldest) = (0..kept.len()).min_by_key(|&index| kept[index].time)
    {
        notebook.remove(&kept.swap_remove(oldest).game);
    }
    notebook.put(&new.game, &Object::new().number("accuracy", share).number("time", new.time).finish());
    Ok(())
}
