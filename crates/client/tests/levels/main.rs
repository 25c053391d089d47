//! The levels that a player has made or brought in.

mod bookmarks;
mod coaching;
mod collections;
mod drafts;
mod merging;
mod progress;
mod released;
mod reverse;
mod solutions;
mod sync;

use gezi_client::fake::{Browser, Tab, World};
use gezi_client::levels::{Collection, IfTaken, Level, Library, Saved, Solution, StoredDraft};
use gezi_client::{ActiveGame, StartingPoint, transfer};
use gezi_json::Json;
use gezi_rules::sokoban::{KIND, setup};
use gezi_rules::{Action, Record, Session};
use std::rc::Rc;

/// A player with one tab open. Each call waits for its answer.
struct Player {
    browser: Rc<Browser>,
    tab: Tab,
}

/// A corridor, which `n` steps and a push to the right solve.
fn board(n: usize) -> String {
    let wall = "#".repeat(n + 5);
    format!("{wall}\n#@{}$.#\n{wall}", " ".repeat(n))
}

/// A file without a title. Each level is a title, a [`board`] and the moves of its solutions.
fn file(levels: &[(&str, usize, &[&str])]) -> Collection {
    let mut lines = String::from("{}");
    for &(title, n, solutions) in levels {
        let mut level = Level::new(title, &board(n));
        solutions.iter().for_each(|&moves| level.add_solution(&Solution { title: String::new(), moves: moves.into() }));
        lines.extend(["\n", &level.json]);
    }
    Collection::from_lines(&lines)
}

fn moves_of(level: &Level) -> Vec<String> {
    level.solutions().into_iter().map(|solution| solution.moves).collect()
}

fn go(game: &mut ActiveGame, moves: &str) {
    for step in gezi_levels::read_moves(moves).unwrap() {
        game.play(Action::Go(step)).unwrap();
    }
    game.save();
}

impl Player {
    fn new() -> Player {
        Player::of(&Browser::new(&World::new(1)))
    }

    fn of(browser: &Rc<Browser>) -> Player {
        Player { browser: browser.clone(), tab: browser.open_tab() }
    }

    fn elsewhere(&self) -> Player {
        Player::of(&Browser::new(&self.browser.world))
    }

    fn reload(self) -> Player {
        self.browser.world.run_for(100);
        drop(self.tab);
        Player::of(&self.browser)
    }

    fn wait<T>(&self, work: impl Future<Output = T>) -> T {
        self.browser.world.finish(work)
    }

    fn library(&self) -> Library<'_> {
        Library::of(&self.tab.client)
    }

    fn add(&self, collection: &Collection) {
        self.wait(self.library().add(collection, "Pasted levels")).unwrap();
    }

    fn save(&self, title: &str, n: usize, if_taken: IfTaken) -> Saved {
        self.wait(self.library().save("My levels", title, &board(n), if_taken)).unwrap()
    }

    fn collections(&self) -> Vec<Collection> {
        let headings = self.wait(self.library().headings()).unwrap();
        headings.iter().map(|heading| self.collection(&heading.id)).collect()
    }

    fn collection(&self, id: &str) -> Collection {
        self.wait(self.library().collection(id)).unwrap().unwrap()
    }

    fn names(&self) -> Vec<String> {
        self.collections().iter().map(|collection| collection.heading.text("title")).collect()
    }

    fn titles(&self, id: &str) -> Vec<String> {
        self.collection(id).levels.iter().map(|level| level.text("title")).collect()
    }

    fn drafts(&self) -> Vec<StoredDraft> {
        self.wait(StoredDraft::all(&self.tab.client)).unwrap()
    }

    fn draw(&self, draft: &mut StoredDraft, rows: &str) {
        (draft.rows, draft.is_unsaved) = (rows.into(), true);
        draft.store(&self.tab.client);
        self.browser.world.run_for(10);
    }

    fn open(&self, board: &str) -> ActiveGame {
        let session = Session::replay(&Record::new(&KIND, &setup(board), 0).unwrap()).unwrap();
        self.wait(ActiveGame::open(&self.tab.client, StartingPoint::own(session))).unwrap()
    }

    fn export(&self) -> String {
        self.wait(transfer::export(&self.tab.client, "{}")).unwrap()
    }

    fn import(&self, export: &str) {
        self.wait(transfer::import(&self.tab.client, Json::parse_around_records(export).unwrap())).unwrap();
    }
}
