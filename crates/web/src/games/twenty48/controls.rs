//! Sliding, undo and the hammer, and the way to the coach.

use super::coach::{self, Coach};
use super::feel::Feel;
use super::text;
use super::way_back::WayBack;
use crate::browser::element::El;
use crate::browser::time::stopwatch;
use crate::games::twenty48::commands::Twenty48Command;
use crate::input::{Again, Source};
use crate::language::count;
use crate::play::{self, AddEntries, Banner, Command, Controls, Goal, Kit, Notice, Panel, PlayArea, Tool};
use crate::ui::{icons, widgets};
use crate::{route, text as shared};
use gezi_client::ActiveGame;
use gezi_rules::twenty48::Twenty48;
use gezi_rules::{Action, Cell, Direction, Game, Status};

pub struct Twenty48Controls {
    feel: Feel,
    /// The hammer is raised, and waits for a tile.
    aiming: bool,
    pub coach: Option<Box<dyn Coach>>,
}

impl Twenty48Controls {
    fn aim(&mut self, area: &mut PlayArea, aiming: bool) {
        self.aiming = aiming;
        area.stage.board.element().flag("data-aiming", aiming);
        let board = area.game::<Twenty48>().board();
        area.set_cursor(board.grid().cells().find(|&cell| aiming && board.tile(cell).is_some()));
    }

    /// Undo and the hammer, where the setup has any.
    fn aids(&self, game: &Twenty48) -> Vec<Tool> {
        let mut aids = Vec::new();
        if game.setup().undos != Some(0) {
            let badge = game.undos_left().map_or("∞".into(), |left| left.to_string());
            aids.push(Tool { badge, ..Tool::new(Twenty48Command::Undo, shared::undo()).when(game.can_undo()) });
        }
        if game.setup().hammers > 0 {
            let hammer = Tool::new(Twenty48Command::Hammer, shared::hammer()).when(game.can_hammer());
            aids.push(Tool { badge: game.hammers_left().to_string(), pressed: Some(self.aiming), ..hammer });
        }
        aids
    }

    fn banner(&self, area: &PlayArea) -> Option<Banner> {
        let game: &Twenty48 = area.game();
        let (status, again) = (game.status(), area.again());
        let mut tools = Vec::new();
        let (mood, title) = if is_celebrating(area) {
            if status == Status::Playing {
                tools.push(Tool::new(Twenty48Command::KeepGoing, text::keep_going()));
            }
            ("won", count(text::reached(), &[game.setup().target]))
        } else if status == Status::Over {
            ("lost", shared::game_over().into())
        } else {
            return None;
        };
        tools.push(Tool { label: shared::try_again(), ..again });
        if status != Status::Playing && game.moves() > 0 {
            tools.push(Tool::new(Twenty48Command::Review, shared::review()));
        }
        Some(Banner { mood, title, text: area.score_line(), tools, ..Banner::default() })
    }
}

/// A win shows until the player goes on, even where it came with the last possible move.
fn is_celebrating(area: &PlayArea) -> bool {
    let game: &Twenty48 = area.game();
    game.status() == Status::Won || (game.made_target() && !area.saved().marks().kept_going)
}

pub fn kit() -> Kit {
    Kit {
        board: super::new_board(),
        make_controls: |area| {
            if coach::grading_switch(area) == Some(Twenty48Command::StopGrading) {
                coach::resume_grading();
            }
            Box::new(Twenty48Controls { feel: Feel::new(area), aiming: false, coach: None })
        },
    }
}

pub fn menu_entries() -> AddEntries {
    |menu, area, _| add_to_menu(menu, area)
}

fn add_to_menu(menu: &El, area: &PlayArea) {
    if !area.has_ended() {
        play::add_command(menu, Twenty48Command::Autoplay, crate::text::autoplay());
    }
    for command in coach::grading_switch(area).into_iter().chain([Twenty48Command::Analyse]).map(Command::from) {
        play::add_command(menu, command, command.label());
    }
    let cx = area.cx;
    let drills = route::to(&[super::UI.kind.id(), coach::DRILLS.name]);
    menu.add(
        &widgets::labelled("a", icons::CHECK, text::drills())
            .attr("href", &drills)
            .on_click(move || WayBack::leave_here(cx)),
    );
}

impl Controls for Twenty48Controls {
    fn panel(&self, area: &PlayArea) -> Panel {
        let game: &Twenty48 = area.game();
        let mut tools = self.aids(game);
        let banner = self.banner(area).filter(|_| !self.aiming);
        let can_slide = banner.is_none() && !self.aiming;
        tools.extend([Tool::new(Twenty48Command::Hint, shared::hint()).when(can_slide), area.again()]);
        let mut panel = Panel {
            keeps_aid: false,
            aid: None,
            shortcuts: if can_slide { vec![Twenty48Command::Autoplay.into()] } else { Vec::new() },
            figures: vec![
                (shared::score(), game.score().to_string()),
                (shared::best_score(), area.best_score()),
                (shared::moves(), game.moves().to_string()),
                (shared::time(), stopwatch(area.active.clock_ms())),
            ],
            tools,
            notice: self.aiming.then(|| Notice::new(text::pick_a_tile()).offering(Command::Cancel, shared::cancel())),
            banner,
        };
        self.coach.iter().for_each(|coach| coach.add_to(&mut panel));
        panel
    }

    fn direction(&mut self, area: &mut PlayArea, direction: Direction, _source: Source) -> Again {
        self.suspend(area);
        if self.aiming {
            area.move_cursor(direction);
        } else if !is_celebrating(area) && area.play(Action::Go(direction)).is_none() && !area.has_ended() {
            self.feel.refuse(direction);
        }
        Again::Once
    }

    fn command(&mut self, area: &mut PlayArea, command: Command) {
        self.aim(area, command == Twenty48Command::Hammer.into() && !self.aiming);
        self.coach.iter_mut().for_each(|coach| coach.command(area, command));
        match Twenty48Command::of(command) {
            Some(
                Twenty48Command::Hint
                | Twenty48Command::Autoplay
                | Twenty48Command::Grade
                | Twenty48Command::StopGrading,
            ) if self.coach.is_none() => coach::summon(command),
            Some(Twenty48Command::Analyse) => super::analysis::open_live(),
            Some(Twenty48Command::Undo) => drop(area.play(Action::Undo)),
            Some(Twenty48Command::KeepGoing) => area.change(ActiveGame::keep_going),
            Some(Twenty48Command::Review) => area.cx.open_review(area.saved().id()),
            _ => {}
        }
    }

    fn frame(&mut self, area: &mut PlayArea, now: f64) -> bool {
        let is_coaching = self.coach.as_mut().is_some_and(|coach| coach.frame(area, now));
        self.feel.frame(area);
        is_coaching
    }

    /// A pip for each tile from 4 to the target, or past that to the next.
    fn goal(&self, area: &PlayArea) -> Option<Goal> {
        let game: &Twenty48 = area.game();
        let highest = game.board().max_tile()?;
        let (reached, target) = (usize::from(highest.exponent()) - 1, game.setup().target.ilog2() as usize - 1);
        let words = count(text::next_goal(), &[highest.value().saturating_mul(2)]);
        Some(Goal { words, reached, steps: target.max(reached + 1) })
    }

    fn suspend(&mut self, area: &mut PlayArea) {
        self.coach.iter_mut().for_each(|coach| coach.make_way(area));
    }

    fn select(&mut self, area: &mut PlayArea, cell: Cell) {
        if self.aiming && area.play(Action::Hammer(cell)).is_some() {
            self.aim(area, false);
        }
    }
}
