//! Named positions of a Sokoban level. Level files carry them as saved games.

use crate::client::Client;
use crate::game::SavedGame;
use crate::levels::notebook::{Note, Notebook, Notebooks};
use crate::levels::{Collection, fields};
use crate::storage::NotRead;
use gezi_json::{Json, Object};
use gezi_rules::sokoban::{KIND, setup};
use gezi_rules::{Record, Session, Status, fingerprint};

/// For one level.
pub const MAX_BOOKMARKS: usize = 50;
/// With those that can be redone.
pub const MAX_BOOKMARK_MOVES: usize = 50_000;
const MAX_TITLE_CHARS: usize = 100;
const NOTEBOOKS: &str = "bookmarks-";
/// How programs title a saved game, which need not mark its position.
const SAVED_GAME_WORDS: [&str; 3] = ["saved game", "snapshot", "存档"];

#[derive(Clone, Debug, PartialEq)]
pub struct Bookmark {
    pub title: String,
    /// What its file said about it.
    notes: String,
    /// LURD, with the moves that can be redone.
    moves: String,
    /// How many of them are made.
    position: usize,
    /// It comes from a file or a helped game.
    is_assisted: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NotAdded {
    NoMoves,
    TooLong,
    TooMany,
    NotRead,
}

/// The bookmarks of one level.
pub struct Bookmarks<'a>(Notebook<'a>);

impl Bookmark {
    /// Where a game stands.
    pub fn of(game: &SavedGame, title: &str) -> Bookmark {
        Bookmark {
            title: title.into(),
            notes: String::new(),
            moves: game.session().write_actions(0..usize::MAX),
            position: game.session().cursor(),
            is_assisted: game.marks().assisted,
        }
    }

    pub fn is_assisted(&self) -> bool {
        self.is_assisted
    }

    /// Its moves after an opening, with the cursor at its position. `None` if the rules refuse them.
    pub fn replay(&self, opening: &Record) -> Option<Session> {
        let mut session = Session::replay(&opening.clone().with_actions(&*self.moves)).ok()?;
        session.seek(self.position);
        Some(session)
    }

    /// Reads a note or a file's list of moves. It is assisted unless it says otherwise.
    fn read(json: &str) -> Option<Bookmark> {
        let json = Json::parse(json).ok()?;
        let is_plain = |moves: &String| moves.bytes().all(|byte| byte.is_ascii_alphabetic());
        let moves = json.get_string("moves").filter(|moves| moves.len() <= MAX_BOOKMARK_MOVES).filter(is_plain)?;
        Some(Bookmark {
            title: json.get_string("title").unwrap_or_default(),
            notes: json.get_string("notes").unwrap_or_default(),
            position: json.get_u64("position").unwrap_or(u64::MAX).min(moves.len() as u64) as usize,
            is_assisted: json.get_bool("assisted") != Some(false),
            moves,
        })
    }

    fn as_saved_game(&self) -> Object {
        let json = Object::new().string("title", &self.title);
        let json = if self.notes.is_empty() { json } else { json.string("notes", &self.notes) };
        json.string("moves", &self.moves).number("position", self.position as u64)
    }

    /// A helped bookmark never takes the place of the player's own, nor the other way round.
    fn name(&self) -> String {
        fingerprint(&[&*self.moves, &self.position.to_string(), if self.is_assisted { "?" } else { "" }].concat())
    }
}

impl<'a> Bookmarks<'a> {
    pub fn of(client: &'a Client, content_key: &str) -> Self {
        Bookmarks(Notebook::open(client, &[NOTEBOOKS, content_key].concat()))
    }

    /// Those with fewer moves made come first.
    pub async fn all(&self) -> Result<Vec<Bookmark>, NotRead> {
        Ok(in_order(&self.0.notes().await?))
    }

    /// One that is there already only takes the title.
    pub async fn add(&self, bookmark: &Bookmark) -> Result<(), NotAdded> {
        let all = self.all().await.map_err(|NotRead| NotAdded::NotRead)?;
        match bookmark.moves.len() {
            0 => return Err(NotAdded::NoMoves),
            moves if moves > MAX_BOOKMARK_MOVES => return Err(NotAdded::TooLong),
            _ if all.len() >= MAX_BOOKMARKS && all.iter().all(|other| other.name() != bookmark.name()) => {
                return Err(NotAdded::TooMany);
            }
            _ => self.rename(bookmark, &bookmark.title),
        }
        Ok(())
    }

    pub fn rename(&self, bookmark: &Bookmark, title: &str) {
        self.put(&Bookmark { title: title.chars().take(MAX_TITLE_CHARS).collect(), ..bookmark.clone() });
    }

    pub fn remove(&self, bookmark: &Bookmark) {
        self.0.remove(&bookmark.name());
    }

    fn put(&self, bookmark: &Bookmark) {
        self.0.put(&bookmark.name(), &bookmark.as_saved_game().bool("assisted", bookmark.is_assisted).finish());
    }
}

/// Adds the levels' bookmarks to their lists of moves, for a file.
pub async fn add_saved_games_to(client: &Client, collection: &mut Collection) -> Result<(), NotRead> {
    let notebooks = Notebooks::read(client, NOTEBOOKS).await?;
    for level in &mut collection.levels {
        let bookmarks = in_order(&notebooks.notes(&level.content_key));
        if !bookmarks.is_empty() {
            let saved_games = bookmarks.iter().map(|bookmark| bookmark.as_saved_game().finish());
            level.set_lists(fields::solutions(&level.json).into_iter().chain(saved_games).collect());
        }
    }
    Ok(())
}

/// A file's saved games on their way to being bookmarks, each with its level's content key.
pub(crate) struct SavedGames(Vec<(String, Bookmark)>);

impl SavedGames {
    /// A list of moves stays with its level if it solves it, or if it cannot be a bookmark.
    pub async fn take_from(client: &Client, collection: &mut Collection) -> Result<SavedGames, NotRead> {
        let mut taken = Vec::new();
        for level in &mut collection.levels {
            let lists = fields::solutions(&level.json);
            if !lists.iter().any(|list| is_saved_game(list)) {
                continue;
            }
            let Ok(opening) = Record::new(&KIND, &setup(&level.text("board")), 0) else { continue };
            let (mut known, mut left) = (Bookmarks::of(client, &level.content_key).all().await?, Vec::new());
            for list in lists {
                let read = is_saved_game(&list).then(|| Bookmark::read(&list)).flatten();
                let checked = read.and_then(|bookmark| Some((solves(&bookmark, &opening)?, bookmark)));
                let Some((solves, bookmark)) = checked.filter(|(solves, _)| !solves || has_position(&list)) else {
                    left.push(list);
                    continue;
                };
                if !known.iter().any(|other| (&other.moves, other.position) == (&bookmark.moves, bookmark.position)) {
                    if known.len() >= MAX_BOOKMARKS {
                        left.push(list);
                        continue;
                    }
                    taken.push((level.content_key.clone(), Bookmark { is_assisted: true, ..bookmark.clone() }));
                    known.push(bookmark.clone());
                }
                if solves && left.iter().all(|other| fields::text(other, "moves") != bookmark.moves) {
                    left.push(fields::with(&list, "position", "null"));
                }
            }
            level.set_lists(left);
        }
        Ok(SavedGames(taken))
    }

    pub fn keep(self, client: &Client) {
        self.0.iter().for_each(|(content_key, bookmark)| Bookmarks::of(client, content_key).put(bookmark));
    }
}

fn in_order(notes: &[Note]) -> Vec<Bookmark> {
    let read = |note: &Note| Bookmark::read(&note.json).filter(|bookmark| bookmark.name() == note.name);
    let mut all: Vec<Bookmark> = notes.iter().filter_map(read).collect();
    all.sort_by_key(|bookmark| bookmark.position);
    all
}

fn has_position(list: &str) -> bool {
    Json::parse(list).is_ok_and(|list| list.get_u64("position").is_some())
}

fn is_saved_game(list: &str) -> bool {
    let title = fields::text(list, "title").to_ascii_lowercase();
    has_position(list) || SAVED_GAME_WORDS.iter().any(|word| title.contains(word))
}

/// `None` if the rules refuse a move.
fn solves(bookmark: &Bookmark, opening: &Record) -> Option<bool> {
    Some(Session::replay(&opening.clone().with_actions(&*bookmark.moves)).ok()?.game().status() == Status::Won)
}
