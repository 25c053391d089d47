//! Every solution that is stored for one level.

use super::super::catalogue::Position;
use super::super::game;
use super::collection::{self, if_read};
use crate::play::Context;
use gezi_client::NotRead;
use gezi_client::levels::lurd::Lurd;
use gezi_client::levels::{Level, Progress, content_key};
use gezi_client::levels::{imported, shortened};
use gezi_rules::{Direction, Session};

pub struct Stored {
    /// The level as it was picked.
    pub start: Session,
    pub content_key: String,
    /// As its collection has it.
    pub level: Option<Level>,
    pub progress: Progress,
    pub played: Vec<Lurd>,
    pub imported: Vec<Lurd>,
    pub shortened: Vec<Lurd>,
    /// Those of the file's lists of moves that solve the level.
    pub in_file: Vec<Lurd>,
}

impl Stored {
    pub async fn load(cx: Context, start: Session) -> Result<Stored, NotRead> {
        let (client, key, mut level) = (&cx.client, content_key(&game(&start).level().rows()), None);
        if let Some(position) = Position::of(&start)
            && let Some(mut found) = collection::load(cx, &position.collection).await?
        {
            level = found.find(&key, position.index).map(|index| found.levels.swap_remove(index));
        }
        let (progress, lists) = (Progress::load(client).await?, level.iter().flat_map(Level::solutions));
        Ok(Stored {
            in_file: lists.filter_map(|solution| Lurd::read(&start, &solution.moves)).collect(),
            played: progress.played(client, &key).await?,
            imported: imported::load(client, &key).await?,
            shortened: shortened::load(client, &key).await?,
            content_key: key,
            start,
            level,
            progress,
        })
    }

    pub fn own(&self) -> impl Iterator<Item = &Lurd> {
        self.played.iter().chain(&self.imported)
    }
}

pub async fn steps(cx: Context, level: Session) -> Vec<Vec<Direction>> {
    let Some(stored) = if_read(Stored::load(cx, level).await) else { return Vec::new() };
    stored.own().chain(&stored.shortened).chain(&stored.in_file).map(Lurd::steps).collect()
}
