//! Sokoban on the page.

mod art;
mod board;
mod catalogue;
mod commands;
mod controls;
mod daily;
mod editor;
mod library;
mod scene;
mod scenery;
mod solver;
mod study;
mod text;

pub use library::offered::offered_levels;
pub use library::sets::{level_set, level_sets};
pub use library::thumbnail::thumbnail;

use crate::language::count;
use crate::play::{AddEntries, BoardView, Context, Extras, GameUi, GameView, Kit, Page, built_in};
use crate::settings::Choice;
use crate::ui::screen::{Fetched, Opened};
use commands::SokobanCommand;
use gezi_protocol::Date;
use gezi_rules::Session;
use gezi_rules::sokoban::{BoardError, KIND, Sokoban, setup};
use wasm_bindgen::UnwrapThrowExt;

pub const UI: &GameUi = &GameUi {
    kind: &KIND,
    name: text::name,
    how_to: text::how_to,
    score_name: text::crates_home,
    achievement_name: text::pushes,
    has_pad: true,
    waits_for_player: true,
    commands: SokobanCommand::ALL,
    view: &View,
    extras: Extras {
        listen: library::listen,
        pages: &[Page { name: "editor", open: open_editor }],
        review: None,
        choices: &[&WARN_WHEN_STUCK, &TURN_WIDE_LEVELS],
        add_settings: Extras::NONE.add_settings,
        first_level: Some(first_level),
        upright_setup: None,
        daily_level: Some(daily_level),
        is_draft: catalogue::is_draft,
        has_board,
        par: catalogue::par,
    },
};

struct View;

const WARN_WHEN_STUCK: Choice = Choice::switch("sokoban.warn", text::warn_when_stuck, true);
const TURN_WIDE_LEVELS: Choice = Choice::switch("sokoban.turn", text::turn_wide_levels, true);

/// Why rows are not a level, in the player's language.
pub fn explain(error: &BoardError) -> String {
    match *error {
        BoardError::Players(0) => text::needs_keeper().into(),
        BoardError::Players(keepers) => count(text::too_many_keepers(), &[keepers as u64]),
        BoardError::NoBox => text::needs_crate().into(),
        BoardError::Unbalanced { boxes, goals } => count(text::unbalanced(), &[boxes as u64, goals as u64]),
        BoardError::Open { row, col } => count(text::wall_open(), &[row as u64, col as u64]),
        BoardError::Character { row, col } => count(text::unknown_symbol(), &[row as u64, col as u64]),
        BoardError::TooLarge => text::too_large().into(),
        _ => error.to_string(),
    }
}

fn game(session: &Session) -> &Sokoban {
    session.game_as().unwrap_throw()
}

pub(super) fn new_board() -> Box<dyn BoardView> {
    Box::new(board::Warehouse::new())
}

impl GameView for View {
    fn showcase(&self) -> Session {
        built_in(&KIND, &setup("#####\n#@  #\n# $.#\n#* ##\n#####"), 0)
    }

    fn board(&self) -> Fetched<Box<dyn BoardView>> {
        Box::pin(lazy!(board_sokoban, new_board))
    }

    fn kit(&self) -> Fetched<Kit> {
        Box::pin(lazy!(game_sokoban, controls::kit))
    }

    fn menu(&self) -> Fetched<AddEntries> {
        Box::pin(lazy!(menu, controls::menu_entries))
    }

    fn setup_name(&self, session: &Session) -> String {
        catalogue::name(session)
    }

    fn choose(&self, cx: Context, session: &Session) {
        library::open_picker(cx, session);
    }
}

/// The site's own levels have boards, and a player's have none.
fn has_board(level: &Session) -> bool {
    let is_sites = |id: String| id == catalogue::CAMPAIGN || id.starts_with(gezi_client::ranked::HOST_PREFIX);
    catalogue::in_campaign(level).is_some() || catalogue::Position::of(level).is_some_and(|at| is_sites(at.collection))
}

fn first_level() -> Session {
    built_in(&KIND, &setup(gezi_levels::campaign().next().unwrap_throw().board), 0)
}

fn daily_level(date: Date) -> Fetched<Session> {
    Box::pin(async move { lazy!(daily, daily::start, date).await? })
}

fn open_editor(cx: Context) -> Fetched<Opened> {
    Box::pin(lazy!(levels, async editor::open, cx))
}
