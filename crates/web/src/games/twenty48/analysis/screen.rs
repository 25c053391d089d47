//! The analysis board's state, and what the player can do to it.

use super::super::UI;
use super::super::coach::advice;
use super::super::coach::adviser::{self, Adviser};
use super::line::Line;
use super::position::{Deal, Position};
use super::view::View;
use super::{address, text, tools};
use crate::browser::random;
use crate::play::{Context, failure};
use crate::ui::layout::Layout;
use crate::ui::screen::{self, Opened};
use crate::ui::toast;
use crate::{route, text as shell};
use gezi_protocol::worker::Advice;
use gezi_rules::{Cell, Direction, Grid};

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Moving,
    /// A slide waits for its new tiles.
    Placing,
    SettingUp,
}

pub struct Analysis {
    pub line: Line,
    pub view: View,
    is_setting_up: bool,
    /// New tiles come without the player's word.
    pub tiles_fall: bool,
    /// What a tap puts on a cell while setting up, and what it puts there as a new tile.
    brush: u64,
    new_tile: u64,
    pub cursor: Option<Cell>,
    /// The cell on which a pointer went down.
    pub pressed: Option<Cell>,
    adviser: Adviser,
    advice: Option<Advice>,
    is_thinking: bool,
}

pub fn open(cx: Context) -> Opened {
    let fragment = route::fragment();
    let fragment = js_sys::decode_uri_component(&fragment).map_or(fragment, String::from);
    let position = match address::position_in(&fragment).map(address::read) {
        Some(Ok(position)) => position,
        Some(Err(fault)) => return failure::open(shell::link_failed(), &fault.words(), ""),
        None => Position::empty(Grid::new(4, 4), Deal::default()),
    };
    let mut analysis = Analysis {
        view: View::new(cx),
        is_setting_up: position.is_empty(),
        tiles_fall: false,
        brush: 2,
        new_tile: 2,
        cursor: None,
        pressed: None,
        adviser: Adviser::default(),
        advice: None,
        is_thinking: false,
        line: Line::new(position),
    };
    // The player may have gone elsewhere while the part was fetched, so the address stays as it is.
    analysis.draw_position(None);
    let title = [UI.name(), " · ", text::title()].concat();
    Opened { element: analysis.view.element.clone(), title, screen: Box::new(analysis) }
}

/// For a listener.
pub fn control(work: impl FnOnce(&mut Analysis) + 'static) {
    screen::with(work);
}

impl Analysis {
    pub fn position(&self) -> &Position {
        self.line.position()
    }

    pub fn mode(&self) -> Mode {
        match self.position().due {
            _ if self.is_setting_up => Mode::SettingUp,
            0 => Mode::Moving,
            _ => Mode::Placing,
        }
    }

    /// The number that a tap would place.
    pub fn held(&self) -> u64 {
        let spawn = &self.position().deal.spawn;
        match self.mode() {
            Mode::Placing => spawn.iter().find(|&&(value, _)| value == self.new_tile).unwrap_or(&spawn[0]).0,
            _ => self.brush,
        }
    }

    pub fn hold(&mut self, value: u64) {
        *(if self.is_setting_up { &mut self.brush } else { &mut self.new_tile }) = value;
        self.show_around();
    }

    pub fn slide(&mut self, direction: Direction) {
        let Some(slid) = self.position().slid(direction) else { return toast::announce(shell::blocked()) };
        (self.is_setting_up, self.cursor) = (false, None);
        self.line.push(if self.tiles_fall { slid.fallen(&mut below) } else { slid });
        let happened = self.show_position(Some(direction));
        toast::announce(&if self.tiles_fall { happened } else { [&happened, " ", self.instruction()].concat() });
    }

    pub fn let_fall(&mut self) {
        let (before, after) = (self.position().clone(), self.position().fallen(&mut below));
        self.go_on(after);
        let new = before.free_cells().into_iter().filter(|&cell| self.position().value(cell) != 0);
        toast::announce(&new.map(|cell| self.describe(cell)).collect::<Vec<_>>().join(". "));
    }

    /// A tap on a cell, or Enter on the one under the cursor.
    pub fn select(&mut self, cell: Cell) {
        let (position, held) = (self.position(), self.held());
        let next = match self.mode() {
            Mode::Moving => return,
            Mode::Placing => position.with_new_tile(cell, held),
            Mode::SettingUp => Some(position.with(cell, if position.value(cell) == held { 0 } else { held })),
        };
        next.into_iter().for_each(|next| self.go_on(next));
        toast::announce(&self.describe(cell));
    }

    pub fn go_on(&mut self, position: Position) {
        self.line.push(position);
        self.show_position(None);
    }

    pub fn step(&mut self, steps: isize) {
        if self.line.can_step(steps) {
            self.line.step(steps);
            self.show_position(None);
            toast::announce(&self.position().written(" ", "; "));
        }
    }

    pub fn set_up(&mut self, is_on: bool) {
        (self.is_setting_up, self.cursor) = (is_on, None);
        self.show_around();
        toast::announce(self.instruction());
    }

    pub fn describe(&self, cell: Cell) -> String {
        let content = Some(self.position().value(cell)).filter(|&value| value != 0);
        let content = content.map_or(shell::empty().into(), |value| value.to_string());
        Layout::upright(self.position().grid).located(&content, cell)
    }

    pub fn take_advice(&mut self) {
        let Some(answer) = self.adviser.answer() else { return };
        (self.advice, self.is_thinking) = (answer, false);
        self.show_outlooks();
        // While setting up, the words would cut off those on each cell.
        if let Some(advice) = self.advice.as_ref().filter(|_| !self.is_setting_up) {
            toast::announce(&advice::headline(advice));
        }
    }

    fn legal(&self) -> [bool; 4] {
        Direction::ALL.map(|direction| self.position().slid(direction).is_some())
    }

    fn instruction(&self) -> &'static str {
        match self.mode() {
            Mode::SettingUp => text::how_to_set_up(),
            Mode::Placing => text::how_to_place(),
            Mode::Moving if self.position().is_empty() => text::no_tiles(),
            Mode::Moving if self.legal().contains(&true) => text::how_to_move(),
            Mode::Moving => text::no_move(),
        }
    }

    /// Gives words for a screen reader on a slide.
    fn show_position(&mut self, slide: Option<Direction>) -> String {
        route::rewrite(&address::write(self.position()));
        self.draw_position(slide)
    }

    fn draw_position(&mut self, slide: Option<Direction>) -> String {
        let position = self.line.position();
        let session = position.session().filter(|_| self.legal().contains(&true));
        let question = session.as_ref().and_then(|session| session.game_as()).map(adviser::question);
        (self.advice, self.is_thinking) = (None, question.is_some());
        self.adviser.want(question);
        self.cursor = self.cursor.filter(|cell| cell.index() < position.grid.area() && self.mode() != Mode::Moving);
        let words = self.view.show_board(position, slide);
        self.show_around();
        words
    }

    pub fn show_around(&mut self) {
        self.show_outlooks();
        self.view.show_tools(&tools::of(self));
        self.view.point_at(self.cursor);
    }

    fn show_outlooks(&self) {
        self.view.show_outlooks(self.legal(), self.advice.as_ref(), self.is_thinking);
        let (lead, keys) = match self.mode() {
            Mode::Moving => (self.advice.as_ref().map(advice::headline), text::moving_keys()),
            Mode::Placing => (None, text::placing_keys()),
            Mode::SettingUp => (None, text::setting_keys()),
        };
        self.view.say(&lead.map_or(self.instruction().into(), |lead| [&lead, " ", self.instruction()].concat()), keys);
    }
}

fn below(bound: u64) -> u64 {
    random() % bound
}
