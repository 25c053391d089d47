//! The levels that the player has begun and not solved. A generated one is in no collection, so this is the way back to it.

use super::super::{catalogue, game, text};
use super::thumbnail::{pictured, thumbnail};
use crate::browser::element::{El, el};
use crate::language::count;
use crate::play::{Context, start};
use gezi_client::{NotRead, history};
use gezi_rules::Game;
use gezi_rules::sokoban::KIND;

/// The one that was last played comes first.
pub async fn list(cx: Context) -> Result<El, NotRead> {
    let (mut games, list) = (history::under_way(&cx.client, &KIND).await?, el("div.pictured"));
    while let Some(latest) = (0..games.len()).max_by_key(|&at| games[at].marks().time) {
        let saved = games.swap_remove(latest);
        let (level, id) = (game(saved.session()), saved.id().clone());
        let figures = count(text::solved_in(), &[level.moves().into(), level.pushes().into()]);
        let entry =
            pictured("button", &thumbnail(&level.board().to_string()), &catalogue::name(saved.session()), &figures);
        list.add(&entry.on_click(move || start::resume(cx, id.clone())));
    }
    if list.first_element_child().is_none() {
        list.add(&el("p.note").text(text::none_under_way()));
    }
    Ok(el("div.shelf").child(&list))
}
