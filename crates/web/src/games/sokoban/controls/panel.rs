//! What is shown around the board: figures, buttons, the line of advice and the card of a solved level.

use super::super::solver::{Act, Advice};
use super::super::{study, text};
use super::SokobanControls;
use crate::games::sokoban::commands::SokobanCommand;
use crate::language::count;
use crate::play::{Banner, Command, Notice, Panel, PlayArea, Tool};
use crate::text as shared;
use gezi_rules::sokoban::Sokoban;
use gezi_rules::{Game, Status};

impl SokobanControls {
    pub(super) fn describe(&self, area: &PlayArea) -> Panel {
        let (game, session): (&Sokoban, _) = (area.game(), area.session());
        let mut figures =
            vec![(shared::moves(), game.moves().to_string()), (text::pushes(), game.pushes().to_string())];
        figures.extend(self.par.map(|par| (text::par(), par.to_string())));
        figures.push((text::fewest_moves(), area.active.best().map_or("–".into(), |moves| moves.to_string())));
        let aid = Tool::new(SokobanCommand::Hint, if self.hint().is_some() { text::push_it() } else { shared::hint() });
        let searching = matches!(self.advice, Some(Advice { act: Act::Searching(_), .. }));
        let notice = self.notice(area);
        let can_redo = session.cursor() < session.steps().len() || study::redoes_previous(area);
        let (back, ahead) =
            ([SokobanCommand::Back, SokobanCommand::First], [SokobanCommand::Ahead, SokobanCommand::Last]);
        let mut shortcuts = Vec::new();
        for (commands, is_offered) in [(back, session.cursor() > 0), (ahead, can_redo)] {
            if is_offered {
                shortcuts.extend(commands.map(Command::from));
            }
        }
        Panel {
            figures,
            shortcuts,
            keeps_aid: notice.is_none(),
            aid: (game.status() != Status::Won).then(|| aid.when(!searching)),
            tools: vec![
                Tool::new(SokobanCommand::Undo, shared::undo()).when(session.cursor() > 0),
                Tool::new(SokobanCommand::Redo, shared::redo()).when(can_redo),
                area.again(),
                Tool::new(SokobanCommand::UndoPush, shared::undo_push()).when(game.pushes() > 0),
            ],
            notice: notice.or_else(|| self.way_back(area)),
            banner: (game.status() == Status::Won).then(|| self.solved(area)),
        }
    }

    fn notice(&self, area: &PlayArea) -> Option<Notice> {
        if let Some(reach) = &self.chosen {
            let words = match reach.cells().count() {
                0 => text::cannot_move().into(),
                cells => count(text::pick_a_cell(), &[cells as u64]),
            };
            return Some(Notice::new(&words).offering(Command::Cancel, shared::cancel()));
        }
        if let Some(advice) = &self.advice {
            return Some(advice.notice.clone());
        }
        let warning = self.warning().map(|_| Notice::new(text::stuck()))?;
        Some(if area.game::<Sokoban>().pushes() > 0 {
            warning.offering(SokobanCommand::Rewind, shared::rewind())
        } else {
            warning
        })
    }

    /// Once the level is solved, the card has it.
    fn way_back(&self, area: &PlayArea) -> Option<Notice> {
        (self.is_draft && !area.has_ended())
            .then(|| Notice::new(text::trying_draft()).offering(SokobanCommand::Editor, text::back_to_editor()))
    }

    fn solved(&self, area: &PlayArea) -> Banner {
        let game: &Sokoban = area.game();
        let (mut title, mut text) =
            (text::solved(), count(text::solved_in(), &[game.moves().into(), game.pushes().into()]));
        let mut onward = Tool::new(Command::Choose, text::levels());
        match &self.position {
            Some(position) if position.is_last() => (title, text) = (text::last_solved(), text::closing().into()),
            Some(_) => onward = Tool::new(SokobanCommand::Next, text::next_level()),
            None if self.difficulty.is_some() => onward = Tool::new(SokobanCommand::Next, text::next_level()),
            None if self.is_draft => onward = Tool::new(SokobanCommand::Editor, text::back_to_editor()),
            None => {}
        }
        let mut tools = vec![onward, Tool::new(Command::Restart, shared::play_again())];
        if let Some(ending) = self.ending.as_ref().filter(|_| self.position.is_some()) {
            (title, text) = (&ending.title, ending.line.into());
            tools[1] = Tool::new(SokobanCommand::Showpiece, text::showpiece());
            tools.swap(0, 1);
        }
        if area.saved().marks().assisted {
            text.extend(["\n", shared::assisted()]);
        }
        Banner { stars: self.stars(area), mood: "won", title: title.into(), text, tools, ..Banner::default() }
    }
}
