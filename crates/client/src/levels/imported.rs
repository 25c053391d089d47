//! Solutions from a file that the player has called their own. Their levels count as solved, but they are no games: they
//! earn no star and reach no leaderboard.

use super::lurd::{self, Lurd};
use super::shortened;
use crate::client::Client;
use crate::levels::notebook::{Notebook, Notebooks};
use crate::levels::{Level, NotChanged, Solution, fields};
use crate::rows::Batch;
use crate::storage::NotRead;
use gezi_json::quote;
use gezi_rules::sokoban::{KIND, setup};
use gezi_rules::{Record, Session};

const NOTEBOOK: &str = "imported-";
/// These name the solved levels, so that counting them reads no moves. There is one for each start of a content key.
const INDEX: &str = "solved-";
const INDEX_DIGITS: usize = 2;
const LEVELS_A_WRITE: usize = 200;
/// A line of a solution's notes in a file, in every language.
const NOT_OWN: &str = "Came with the level.";

/// The levels that have such a solution.
pub(crate) struct Solved(Notebooks);

impl Solved {
    pub async fn load(client: &Client) -> Result<Solved, NotRead> {
        Notebooks::read(client, INDEX).await.map(Solved)
    }

    pub fn contains(&self, content_key: &str) -> bool {
        self.0.has_note(index_of(content_key), content_key)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

fn index_of(content_key: &str) -> &str {
    content_key.get(..INDEX_DIGITS).unwrap_or(content_key)
}

fn notebook<'a>(client: &'a Client, content_key: &str) -> Notebook<'a> {
    Notebook::open(client, &[NOTEBOOK, content_key].concat())
}

/// The lists of moves that solve a level, apart from the optimiser's and those that an export has disowned.
fn claimable(level: &Level) -> impl Iterator<Item = Lurd> + use<> {
    let lists = level.solutions().into_iter().zip(fields::solutions(&level.json));
    let may_be_own = lists.filter(|(solution, list)| !shortened::is_marked(solution) && !is_disowned(list));
    let solutions: Vec<Solution> = may_be_own.map(|(solution, _)| solution).collect();
    let record = (!solutions.is_empty()).then(|| Record::new(&KIND, &setup(&level.text("board")), 0).ok());
    let start = record.flatten().and_then(|record| Session::replay(&record).ok());
    solutions.into_iter().filter_map(move |solution| Lurd::read(start.as_ref()?, &solution.moves))
}

/// Whether there is anything to ask the player about.
pub fn can_claim(levels: &[Level]) -> bool {
    levels.iter().any(|level| claimable(level).next().is_some())
}

/// Makes the levels' solutions the player's own. After a failure, doing it again adds the rest.
pub async fn claim(client: &Client, levels: &[Level]) -> Result<(), NotChanged> {
    for some in levels.chunks(LEVELS_A_WRITE) {
        let mut writes = Vec::new();
        for level in some {
            let (key, solutions) = (&level.content_key, claimable(level).collect::<Vec<_>>());
            if solutions.is_empty() {
                continue;
            }
            let notebook = notebook(client, key);
            let notes = notebook.notes().await.map_err(|NotRead| NotChanged::NotRead)?;
            writes.append(&mut lurd::keeping_best(&notebook, &notes, &solutions));
            writes.push(Notebook::open(client, &[INDEX, index_of(key)].concat()).putting(key, "{}"));
        }
        if !writes.is_empty() {
            client.storage().commit_now(Batch::of(writes)).await.map_err(NotChanged::NotStored)?;
            client.note_change();
        }
    }
    Ok(())
}

/// A level's best by moves, and its best by pushes if that is another.
pub async fn load(client: &Client, content_key: &str) -> Result<Vec<Lurd>, NotRead> {
    Ok(lurd::best_in(&notebook(client, content_key).notes().await?))
}

/// Those of each level, for a file.
pub(crate) async fn of_each(client: &Client, levels: &[Level]) -> Result<Vec<Vec<Solution>>, NotRead> {
    let notebooks = Notebooks::read(client, NOTEBOOK).await?;
    let for_a_file = |solution: &Lurd| Solution { title: solution.title(), moves: solution.letters().into() };
    let of_level = |level: &Level| lurd::best_in(&notebooks.notes(&level.content_key)).iter().map(for_a_file).collect();
    Ok(levels.iter().map(of_level).collect())
}

/// Notes on a level's lists of moves that they came with it, unless they are among the player's `own`.
pub(crate) fn disown_the_rest(level: &mut Level, own: &[Solution]) {
    let noted = |list: &String| {
        let (moves, notes) = (fields::text(list, "moves"), fields::text(list, "notes"));
        if is_disowned(list) || own.iter().any(|own| own.moves == moves) {
            return list.clone();
        }
        fields::with(list, "notes", &quote([&notes, "\n", NOT_OWN].concat().trim_start_matches('\n')))
    };
    let lists = fields::solutions(&level.json);
    if !lists.is_empty() {
        level.set_lists(lists.iter().map(noted).collect());
    }
}

fn is_disowned(list: &str) -> bool {
    fields::text(list, "notes").split('\n').any(|line| line == NOT_OWN)
}
