//! Sokoban on the page.

mod art;
mod board;
mod catalogue;
mod controls;
mod daily;
mod editor;
mod library;
mod scene;
mod solver;
mod text;

pub use library::offered::{is_offered, offered_levels};

use super::{BoardView, Fetched, GameUi, Measure, built_in};
use crate::app::Opened;
use crate::browser::element::El;
use crate::date::Date;
use crate::language::count;
use crate::play::{Command, Controls, Table};
use crate::settings::Choice;
use crate::ui::{dialog, icons, widgets};
use crate::{parts, screens};
use gezi_rules::sokoban::{BoardError, KIND, Sokoban, setup};
use gezi_rules::{GameKind, Session, Status};
use solver::Question;
use wasm_bindgen::UnwrapThrowExt;

pub struct Ui;

static WARN_WHEN_STUCK: Choice = Choice::switch("sokoban.warn", text::warn_when_stuck, true);
static TURN_WIDE_LEVELS: Choice = Choice::switch("sokoban.turn", text::turn_wide_levels, true);

/// Why rows are not a level, in the player's language.
fn explain(error: &BoardError) -> String {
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
        built_in(&KIND, &setup(gezi_levels::campaign().next().unwrap_throw().board), 0)
    }

    fn board(&self) -> Box<dyn BoardView> {
        Box::new(board::Warehouse::new())
    }

    fn controls(&self, table: &mut Table) -> Box<dyn Controls> {
        Box::new(controls::Keeper::new(table))
    }

    fn commands(&self) -> &'static [Command] {
        &[Command::Undo, Command::Redo, Command::UndoPush, Command::Rewind, Command::Hint]
    }

    fn setup_name(&self, session: &Session) -> String {
        catalogue::name(session)
    }

    fn choose(&self, session: &Session) {
        library::open_picker(session);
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

    fn listen(&self) {
        library::listen();
    }

    fn pages(&self) -> &'static [&'static str] {
        &["editor"]
    }

    fn open_page(&self, _name: &'static str) -> Fetched<Opened> {
        Box::pin(lazy!(levels, async editor::open))
    }

    fn add_to_menu(&self, menu: &El, table: &Table) {
        for (icon, label, question) in [
            (icons::QUESTION, text::can_be_solved(), Question::Solvable),
            (icons::PLAY, text::show_solution(), Question::Solution),
        ] {
            if matches!(question, Question::Solution) || !table.saved.has_ended() {
                menu.add(&widgets::labelled("button", icon, label).on_click(move || {
                    dialog::close();
                    solver::ask(question);
                }));
            }
        }
        let (start, rows) = (table.place.start().clone(), game(table.session()).level().to_string());
        let solutions = move || {
            crate::play::session().into_iter().for_each(|current| library::open_solutions(start.clone(), current))
        };
        menu.add(&widgets::labelled("button", icons::CHECK, text::solutions()).on_click(solutions));
        let edit = move || parts::start(lazy!(levels, async editor::edit, rows.clone()));
        menu.add(&widgets::labelled("button", icons::PENCIL, text::edit_copy()).on_click(edit));
    }

    fn add_settings(&self, dialog: &El) {
        [&WARN_WHEN_STUCK, &TURN_WIDE_LEVELS]
            .into_iter()
            .for_each(|choice| dialog.add(&screens::settings::row(choice)));
    }

    fn daily(&self, date: Date) -> Fetched<Session> {
        Box::pin(async move { lazy!(daily, daily::start, date).await? })
    }

    fn daily_result(&self, session: &Session, assisted: bool) -> Option<String> {
        daily::result(session, assisted)
    }

    fn has_chance(&self) -> bool {
        false
    }
}
