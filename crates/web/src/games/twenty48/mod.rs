//! 2048 on the page.

mod board;
mod coach;
mod colours;
mod commands;
mod controls;
mod custom;
mod text;

use crate::browser::element::{El, el};
use crate::language::count;
use crate::parts;
use crate::play::{self, BoardView, Context, Controls, Extras, GameUi, GameView, Measure, Table, built_in, chooser};
use crate::ui::{icons, widgets};
use commands::Twenty48Command;
use gezi_rules::twenty48::{KIND, Tile, Twenty48};
use gezi_rules::{Preset, Session};
use wasm_bindgen::UnwrapThrowExt;

pub const UI: &GameUi = &GameUi {
    kind: &KIND,
    name: || "2048",
    how_to: text::how_to,
    score_name: crate::text::score,
    achievement_name: text::highest_tile,
    achievement: |session| (game(session).board().max_tile().map_or(0, Tile::value), game(session).made_target()),
    measure: Measure::SCORE,
    has_chance: true,
    has_clock: true,
    has_pad: false,
    waits_for_player: true,
    commands: Twenty48Command::ALL,
    view: &View,
    extras: Extras { review: Some(coach::review), add_settings, ..Extras::NONE },
};

struct View;

fn game(session: &Session) -> &Twenty48 {
    session.game_as().unwrap_throw()
}

impl GameView for View {
    fn showcase(&self) -> Session {
        built_in(&KIND, r#"{"board":[[0,2,8],[4,64,16],[128,512,2048]]}"#, 0)
    }

    fn board(&self) -> Box<dyn BoardView> {
        Box::new(board::Tiles::new())
    }

    fn controls(&self, _table: &mut Table) -> Box<dyn Controls> {
        Box::new(controls::Twenty48Controls::default())
    }

    fn setup_name(&self, session: &Session) -> String {
        let grid = game(session).board().grid();
        let custom = || count(crate::text::custom_size(), &[grid.cols() as u64, grid.rows() as u64]);
        chooser::preset_name(UI, naming, session).unwrap_or_else(custom)
    }

    fn choose(&self, cx: Context, session: &Session) {
        chooser::open(cx, UI, naming, session, Some(|cx, session| custom::open(cx, game(session).setup())));
    }

    fn add_to_menu(&self, menu: &El, table: &Table) {
        if !table.saved.has_ended() {
            play::add_command(menu, Twenty48Command::Hint, crate::text::hint());
            play::add_command(menu, Twenty48Command::Autoplay, crate::text::autoplay());
        }
    }
}

fn add_settings(dialog: &El) {
    let open = || parts::start(lazy!(settings, colours::open_dialog));
    dialog.add(&el("div.menu").child(&widgets::labelled("button", icons::GRID, text::colours()).on_click(open)));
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
