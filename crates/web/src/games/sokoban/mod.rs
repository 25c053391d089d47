//! Sokoban on the page.

mod art;
mod board;
mod catalogue;
mod controls;
mod picker;
mod text;

use super::{BoardView, GameUi, Measure, built_in};
use crate::play::{Controls, Table};
use gezi_rules::sokoban::{KIND, Sokoban, setup};
use gezi_rules::{GameKind, Session, Status};
use wasm_bindgen::UnwrapThrowExt;

pub struct Ui;

fn game(session: &Session) -> &Sokoban {
    session.game_as().unwrap_throw()
}

impl GameUi for Ui {
    fn kind(&self) -> &'static GameKind {
        &KIND
    }

    fn name(&self) -> &'static str {
        text::name()
    }

    fn how_to(&self) -> &'static str {
        text::how_to()
    }

    fn showcase(&self) -> Session {
        built_in(&KIND, &setup("#####\n#@  #\n# $.#\n#* ##\n#####"), 0)
    }

    fn default_start(&self) -> Session {
        built_in(&KIND, &setup(catalogue::campaign()[0].board), 0)
    }

    fn board(&self) -> Box<dyn BoardView> {
        Box::new(board::Warehouse::new())
    }

    fn controls(&self, table: &Table) -> Box<dyn Controls> {
        Box::new(controls::Keeper::new(table))
    }

    fn setup_name(&self, session: &Session) -> String {
        catalogue::name(session)
    }

    fn choose(&self, session: &Session) {
        picker::open(session);
    }

    fn achievement(&self, session: &Session) -> (u64, bool) {
        (game(session).pushes().into(), session.game().status() == Status::Won)
    }

    fn achievement_name(&self) -> &'static str {
        text::pushes()
    }

    fn score_name(&self) -> &'static str {
        text::crates_home()
    }

    fn measure(&self) -> Measure {
        Measure {
            name: crate::text::moves(),
            of: |outcome| outcome.won.then_some(outcome.moves),
            lower_is_better: true,
        }
    }

    fn has_chance(&self) -> bool {
        false
    }
}
