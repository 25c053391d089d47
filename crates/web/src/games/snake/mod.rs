//! Snake on the page.

mod animation;
mod art;
mod board;
mod commands;
mod controls;
mod custom;
pub(super) mod onlooker;
mod painter;
mod pictures;
mod pilot;
mod rules;
mod scene;
mod shape;
mod steering;
mod text;

use crate::language::Text;
use crate::parts;
use crate::play::{AddEntries, BoardView, Context, Extras, GameUi, GameView, Kit, built_in, chooser};
use crate::ui::screen::Fetched;
use commands::SnakeCommand;
use gezi_rules::snake::{KIND, Snake};
use gezi_rules::{Preset, Session};
use wasm_bindgen::UnwrapThrowExt;

pub const UI: &GameUi = &GameUi {
    kind: &KIND,
    name: text::name,
    how_to: text::how_to,
    score_name: crate::text::score,
    achievement_name: text::length,
    has_pad: true,
    waits_for_player: false,
    commands: SnakeCommand::ALL,
    view: &View,
    extras: Extras { upright_setup: Some(TALL), ..Extras::NONE },
};

/// The preset `tall` at its normal speed.
const TALL: &str = r#"{"cols":15,"rows":20}"#;

struct View;

fn game(session: &Session) -> &Snake {
    session.game_as().unwrap_throw()
}

pub(super) fn new_board() -> Box<dyn BoardView> {
    Box::new(board::Field::still())
}

impl GameView for View {
    fn showcase(&self) -> Session {
        built_in(&KIND, r#"{"cols":5,"rows":5,"body":[6,5,10,15,16,17,18,23,22,21]}"#, 5)
    }

    fn board(&self) -> Fetched<Box<dyn BoardView>> {
        Box::pin(lazy!(board_snake, new_board))
    }

    fn kit(&self) -> Fetched<Kit> {
        Box::pin(lazy!(game_snake, controls::kit))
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
    chooser::open_with_pictures(
        cx,
        UI,
        naming,
        pictures::of,
        &session,
        Some(|cx, session| custom::open(cx, game(session).setup())),
    );
}

fn custom_name(session: &Session) -> String {
    let setup = game(session).setup();
    let rules: [(_, Text, _); _] = [
        ("stones", text::stones, setup.stones.to_string()),
        ("portals", text::portals, setup.portals.to_string()),
        ("flip", text::flip, setup.flip.to_string()),
        ("wrap", text::wrap, setup.wrap.to_string()),
        ("fruits", text::fruits, setup.fruits.to_string()),
        ("start_ms", text::speed, setup.start_ms.to_string()),
    ];
    chooser::custom_name(session, setup.grid, &rules)
}

fn naming(preset: &Preset) -> (&'static str, &'static str) {
    let word = |id: &'static str| match id {
        "classic" => crate::text::classic(),
        "tall" => text::tall(),
        "slow" => crate::text::slow(),
        "normal" => crate::text::normal(),
        "fast" => crate::text::fast(),
        "maze" => text::maze(),
        "pillars" => text::pillars(),
        "courtyard" => text::courtyard(),
        "lanes" => text::lanes(),
        "gates" => text::gates(),
        _ => id,
    };
    match preset.family {
        "rush" => (text::rush(), text::about_rush()),
        "wrap" => (text::wrap(), text::about_wrap()),
        "stones" => (text::stones(), text::about_stones()),
        "portals" => (text::portals(), text::about_portals()),
        "flip" => (text::flip(), text::about_flip()),
        family => (word(family), word(preset.variant)),
    }
}
