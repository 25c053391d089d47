//! Keeps a level's [reverse game](Reverse), outside any record.

use super::reverse::{MAX_REVERSE_STEPS, Reverse, Stride};
use crate::client::Client;
use crate::levels::content_key;
use crate::levels::notebook::Notebook;
use crate::storage::NotRead;
use gezi_json::{Json, Object};
use gezi_rules::sokoban::Board;
use gezi_rules::{Cell, Direction};

const NOTE: &str = "pulls";

/// The stored reverse game, as far as it is sound, or else a new one. `None` if the level allows none.
pub async fn load(client: &Client, level: &Board) -> Result<Option<Reverse>, NotRead> {
    let notes = notebook(client, level).notes().await?;
    let note = notes.iter().find(|note| note.name == NOTE).and_then(|note| Json::parse(&note.json).ok());
    let mut reverse = Reverse::new(level);
    reverse.as_mut().zip(note).and_then(|(reverse, note)| replay(reverse, note));
    Ok(reverse)
}

/// Steps are LURD with pulls in upper case, and a space parts one turn from the next.
pub fn store(client: &Client, reverse: &Reverse) {
    let letter = |&Stride { direction, pulls }: &Stride| {
        if pulls { direction.letter() } else { direction.letter().to_ascii_lowercase() }
    };
    let turns: Vec<String> = reverse.turns.iter().map(|turn| turn.iter().map(letter).collect()).collect();
    let note = Object::new().number("keeper", reverse.placed.index() as u64).string("steps", &turns.join(" "));
    notebook(client, reverse.level()).put(NOTE, &note.number("done", reverse.done as u64).finish());
}

fn replay(reverse: &mut Reverse, note: Json) -> Option<()> {
    let stride = |letter: char| {
        let direction = Direction::from_letter(letter.to_ascii_uppercase())?;
        Some(Stride { direction, pulls: letter.is_ascii_uppercase() })
    };
    reverse.go_to(Cell(note.get_u64("keeper")?.try_into().ok()?)).ok()?;
    for turn in note.get_string("steps").filter(|steps| steps.len() <= 2 * MAX_REVERSE_STEPS)?.split(' ') {
        reverse.play(turn.chars().map(stride).collect::<Option<_>>()?).ok()?;
    }
    (note.get_u64("done")?..reverse.done as u64).for_each(|_| reverse.undo());
    Some(())
}

fn notebook<'a>(client: &'a Client, level: &Board) -> Notebook<'a> {
    Notebook::open(client, &["pulls-", &content_key(&level.rows())].concat())
}
