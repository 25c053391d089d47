//! 2048 on the page.

mod board;
mod coach;
mod colours;
mod controls;
mod custom;
mod text;

use super::{BoardView, Fetched, GameUi, built_in};
use crate::app::Opened;
use crate::browser::element::{El, el};
use crate::language::count;
use crate::play::{self, Command, Controls, Table, chooser};
use crate::ui::{icons, widgets};
use gezi_rules::twenty48::{KIND, Tile, Twenty48};
use gezi_rules::{GameKind, Preset, Session};
use wasm_bindgen::UnwrapThrowExt;

pub struct Ui;

fn game(session: &Session) -> &Twenty48 {
    session.game_as().unwrap_throw()
}

impl GameUi for Ui {
    fn kind(&self) -> &'static GameKind {
        &KIND
    }

    fn name(&self) -> &'static str {
        "2048"
    }

    fn how_to(&self) -> &'static str {
        text::how_to()
    }

    fn showcase(&self) -> Session {
        built_in(&KIND, r#"{"board":[[0,2,8],[4,64,16],[128,512,2048]]}"#, 0)
    }

    fn board(&self) -> Box<dyn BoardView> {
        Box::new(board::Tiles::new())
    }

    fn controls(&self, _table: &mut Table) -> Box<dyn Controls> {
        Box::new(controls::Slider::default())
    }

    fn commands(&self) -> &'static [Command] {
        &[Command::Undo, Command::Hammer, Command::Advise, Command::Autoplay, Command::Speed, Command::Review]
    }

    fn setup_name(&self, session: &Session) -> String {
        let grid = game(session).board().grid();
        let custom = || count(crate::text::custom_size(), &[grid.cols() as u64, grid.rows() as u64]);
        chooser::preset_name(self, naming, session).unwrap_or_else(custom)
    }

    fn choose(&self, session: &Session) {
        chooser::open(&Ui, naming, session, Some(|session| custom::open(game(session).setup())));
    }

    fn achievement(&self, session: &Session) -> (u64, bool) {
        (game(session).board().max_tile().map_or(0, Tile::value), game(session).made_target())
    }

    fn achievement_name(&self) -> &'static str {
        text::highest_tile()
    }

    fn reviewer(&self) -> Option<fn(Session) -> Fetched<Opened>> {
        Some(coach::review)
    }

    fn add_settings(&self, dialog: &El) {
        let open = || crate::parts::start(lazy!(settings, colours::open_dialog));
        dialog.add(&el("div.menu").child(&widgets::labelled("button", icons::GRID, text::colours()).on_click(open)));
    }

    fn add_to_menu(&self, menu: &El, table: &Table) {
        if !table.saved.has_ended() {
            play::add_command(menu, Command::Advise, crate::text::hint());
            play::add_command(menu, Command::Autoplay, crate::text::autoplay());
        }
    }

    fn has_clock(&self) -> bool {
        true
    }

    fn has_pad(&self) -> bool {
        false
    }
}

fn naming(preset: &Preset) -> (&'static str, &'static str) {
    match preset.family {
        "toolbox" => (text::toolbox(), text::about_toolbox()),
        "8192" => ("8192", text::about_8192()),
        "sum" => (text::sum(), text::about_sum()),
        "practice" => (text::practice(), text::about_practice()),
        _ => {
            let mut sizes = ["3×3", "4×4", "5×5", "6×6", "7×7", "8×8"].into_iter();
            (
                crate::text::classic(),
                sizes.find(|size| size.get(..1) == preset.variant.get(..1)).unwrap_or(preset.variant),
            )
        }
    }
}
