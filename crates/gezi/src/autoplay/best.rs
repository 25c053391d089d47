//! The game with the highest score, and the ways to watch it.

use std::path::Path;

use gezi_rules::Record;

use super::played::Played;
use crate::outcome::{Failure, Outcome};
use crate::own_file::{self, Found};

/// Where `gezi serve` listens unless it is told otherwise.
const SITE: &str = "http://127.0.0.1:2048/";
/// A longer link would push the summary out of a terminal.
const MAX_LINK_BYTES: usize = 2000;

pub struct Best<'a> {
    file: Option<&'a Path>,
    game: Option<(u64, Record)>,
}

impl<'a> Best<'a> {
    /// Refuses a file that is in the way now, before the games have cost any time.
    pub fn new(file: Option<&'a Path>) -> Result<Self, Failure> {
        if let Some(file) = file {
            match own_file::look_at(file)? {
                Found::Nothing => {}
                Found::File(old) if is_replaceable(&old) => {}
                _ => {
                    let name = file.display();
                    return Err(Failure::WrongInput(format!("--best: {name} is in the way: it is no assisted record")));
                }
            }
        }
        Ok(Best { file, game: None })
    }

    pub fn add(&mut self, played: &Played) {
        let score = played.session.game().score();
        if played.session.cursor() > 0 && self.game.as_ref().is_none_or(|&(best, _)| score > best) {
            self.game = Some((score, played.session.record()));
        }
    }

    /// `None` if no game had a move.
    pub fn in_words(&self) -> Option<String> {
        let (score, record) = self.game.as_ref()?;
        let way = match (record.to_link(), self.file) {
            (link, _) if link.len() <= MAX_LINK_BYTES => format!("run `gezi serve` and open\n{SITE}{link}"),
            (_, Some(file)) => format!("open {} with Settings → Import in the page", file.display()),
            (_, None) => "save it with --best FILE, since it is too long for a link here".into(),
        };
        Some(format!("best     score {score} with seed {}. To watch it, {way}", record.seed()))
    }

    pub fn save(&self) -> Outcome {
        let Some((file, (_, record))) = self.file.zip(self.game.as_ref()) else { return Ok(()) };
        own_file::write(file, (record.to_json() + "\n").as_bytes(), is_replaceable)
    }
}

fn is_replaceable(old: &[u8]) -> bool {
    old.is_empty() || str::from_utf8(old).is_ok_and(|text| Record::from_json(text).is_ok_and(|it| it.is_assisted()))
}
