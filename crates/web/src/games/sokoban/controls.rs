//! Walking, undo and redo, and going on to the next level.

use super::{catalogue, text};
use crate::input::{Again, Source};
use crate::language::count;
use crate::play::{Banner, Command, Controls, Origin, Panel, Table, Tool};
use crate::text as shared;
use gezi_rules::sokoban::Sokoban;
use gezi_rules::{Action, Direction, Game, Status};

pub struct Keeper {
    /// Where the level stands in the campaign.
    position: Option<usize>,
}

impl Keeper {
    pub fn new(table: &Table) -> Self {
        Keeper { position: catalogue::position(table.session()).filter(|_| table.place.origin == Origin::Own) }
    }

    fn next_level(&self) -> Option<catalogue::Level> {
        catalogue::campaign().into_iter().nth(self.position? + 1)
    }

    fn solved(&self, table: &Table) -> Banner {
        let game: &Sokoban = table.game();
        let (mut title, mut text) =
            (text::solved(), count(text::solved_in(), &[game.moves().into(), game.pushes().into()]));
        let mut onward = Tool::new(Command::Choose, text::levels());
        if self.next_level().is_some() {
            onward = Tool::new(Command::Next, text::next_level());
        } else if self.position.is_some() {
            (title, text) = (text::last_solved(), text::closing().into());
        }
        let tools = vec![onward, Tool::new(Command::Restart, shared::play_again())];
        Banner { mood: "won", title: title.into(), text, tools, ..Banner::default() }
    }
}

impl Controls for Keeper {
    fn panel(&self, table: &Table) -> Panel {
        let (game, session): (&Sokoban, _) = (table.game(), table.session());
        Panel {
            figures: vec![
                (shared::moves(), game.moves().to_string()),
                (text::pushes(), game.pushes().to_string()),
                (text::fewest_moves(), table.podium.best().map_or("–".into(), |best| best.moves.to_string())),
            ],
            tools: vec![
                Tool::new(Command::Undo, shared::undo()).when(session.cursor() > 0),
                Tool::new(Command::Redo, shared::redo()).when(session.cursor() < session.steps().len()),
                table.place.again(),
            ],
            notice: None,
            banner: (game.status() == Status::Won).then(|| self.solved(table)),
        }
    }

    fn direction(&mut self, table: &mut Table, direction: Direction, _source: Source) -> Again {
        if !table.saved.has_ended() {
            table.play(Action::Go(table.stage.board.unturned(direction)));
        }
        Again::WhileHeld
    }

    fn command(&mut self, table: &mut Table, command: Command) {
        let cursor = table.session().cursor();
        match command {
            Command::Undo => table.seek(cursor.saturating_sub(1)),
            Command::Redo => table.seek(cursor + 1),
            Command::Next => self.next_level().iter().for_each(catalogue::Level::play),
            _ => {}
        }
    }
}
