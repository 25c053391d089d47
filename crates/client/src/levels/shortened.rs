//! The solutions that the optimiser has made. They are no games, so they set no best, earn no star and reach no leaderboard.

use super::lurd::{self, Lurd};
use crate::client::Client;
use crate::levels::notebook::{Notebook, Notebooks};
use crate::levels::{Collection, Solution};
use crate::rows::Batch;
use crate::storage::NotRead;

const NOTEBOOK: &str = "shortened-";
/// It is in the title of such a solution in a file, in every language. The titles from `gezi optimize` have it too.
const MARK: &str = " (shortened ";

fn notebook<'a>(client: &'a Client, content_key: &str) -> Notebook<'a> {
    Notebook::open(client, &[NOTEBOOK, content_key].concat())
}

/// A level's best by moves, and its best by pushes if that is another.
pub async fn load(client: &Client, content_key: &str) -> Result<Vec<Lurd>, NotRead> {
    Ok(lurd::best_in(&notebook(client, content_key).notes().await?))
}

/// Keeps a solution if it is the level's best by moves or by pushes.
pub async fn keep(client: &Client, content_key: &str, solution: Lurd) -> Result<(), NotRead> {
    let notebook = notebook(client, content_key);
    let writes = lurd::keeping_best(&notebook, &notebook.notes().await?, &[solution]);
    if !writes.is_empty() {
        client.storage().commit(Batch::of(writes));
        client.note_change();
    }
    Ok(())
}

/// Adds them to the levels, for a file.
pub async fn add_to(client: &Client, collection: &mut Collection) -> Result<(), NotRead> {
    let notebooks = Notebooks::read(client, NOTEBOOK).await?;
    for level in &mut collection.levels {
        for solution in lurd::best_in(&notebooks.notes(&level.content_key)) {
            let title = [&solution.title(), MARK, "by Gezi)"].concat();
            level.add_solution(&Solution { title, moves: solution.letters().into() });
        }
    }
    Ok(())
}

/// Whether a file says that the optimiser made this solution.
pub fn is_marked(solution: &Solution) -> bool {
    solution.title.contains(MARK)
}
