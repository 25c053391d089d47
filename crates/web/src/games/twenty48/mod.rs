//! 2048 on the page.

mod analysis;
mod board;
mod coach;
mod colours;
mod commands;
mod controls;
mod custom;
mod feel;
pub(super) mod onlooker;
mod text;
mod way_back;

use crate::browser::element::{El, el};
use crate::language::Text;
use crate::parts;
use crate::play::{AddEntries, BoardView, Context, Extras, GameUi, GameView, Kit, built_in, chooser};
use crate::ui::screen::Fetched;
use crate::ui::{icons, widgets};
use commands::Twenty48Command;
use gezi_rules::twenty48::{KIND, Twenty48};
use gezi_rules::{Preset, Session};
use wasm_bindgen::UnwrapThrowExt;

pub const UI: &GameUi = &GameUi {
    kind: &KIND,
    name: || "2048",
    how_to: text::how_to,
    score_name: crate::text::score,
    achievement_name: text::highest_tile,
    has_pad: false,
    waits_for_player: true,
    commands: Twenty48Command::ALL,
    view: &View,
    extras: Extras {
        pages: &[analysis::PAGE, coach::DRILLS],
        review: Some(coach::review),
        add_settings,
        ..Extras::NONE
    },
};

struct View;

fn game(session: &Session) -> &Twenty48 {
    session.game_as().unwrap_throw()
}

pub(super) fn new_board() -> Box<dyn BoardView> {
    Box::new(board::Tiles::new())
}

impl GameView for View {
    fn showcase(&self) -> Session {
        built_in(&KIND, r#"{"board":[[0,2,8],[4,64,16],[128,512,2048]]}"#, 0)
    }

    fn board(&self) -> Fetched<Box<dyn BoardView>> {
        Box::pin(lazy!(board_2048, new_board))
    }

    fn kit(&self) -> Fetched<Kit> {
        Box::pin(lazy!(game_2048, controls::kit))
    }

    fn menu(&self) -> Fetched<AddEntries> {
        Box::pin(lazy!(menu, controls::menu_entries))
    }

    fn setup_name(&self, session: &Session) -> String {
        chooser::preset_name(UI, naming, session).unwrap_or_else(|| custom_name(session))
    }

    fn choose(&self, cx: Context, session: &Session) {
        parts::start(lazy!(custom, open_chooser, cx, session.restarted()));
    }
}

fn open_chooser(cx: Context, session: Session) {
    chooser::open(cx, UI, naming, &session, Some(|cx, session| custom::open(cx, game(session).setup())));
}

fn custom_name(session: &Session) -> String {
    let setup = game(session).setup();
    let rules: [(_, Text, _); _] = [
        ("undos", text::undos, setup.undos.map_or("null".into(), |undos| undos.to_string())),
        ("hammers", text::hammers, setup.hammers.to_string()),
        ("target", text::target, setup.target.to_string()),
        ("tiles_per_move", text::tiles_per_move, setup.tiles_per_move.to_string()),
        ("start_tiles", text::start_tiles, setup.start_tiles.to_string()),
    ];
    chooser::custom_name(session, setup.grid, &rules)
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
