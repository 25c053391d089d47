//! What a level can be played without: its chapter's look and ending, a lively keeper, and the first lessons.
//! [`fetch`] is the way in; the rest is the part `scenery`.

mod actor;
mod backdrop;
mod lessons;
mod poses;
pub mod text;
mod textures;

use super::controls::{SokobanControls, warehouse};
use super::{catalogue, library};
use crate::browser::element::el;
use crate::browser::spawn;
use crate::language::fill;
use crate::parts;
use crate::play::{self, Context, PlayArea};
use crate::ui::widgets;
use gezi_client::levels::{Progress, content_key};
use gezi_rules::sokoban::Reach;

/// What the card says when all of a chapter's levels are solved.
pub struct Ending {
    pub chapter: usize,
    pub title: String,
    pub line: &'static str,
}

pub trait Teacher {
    /// Called after each input. `chosen` is the crate that was tapped.
    fn follow(&mut self, area: &PlayArea, chosen: Option<&Reach>, by_tap: bool);
}

/// Dresses the game on the play screen as soon as the part is there. If it never comes, the game stays plain.
pub fn fetch() {
    spawn(async {
        if parts::fetch("scenery").await {
            lazy!(scenery, arrive).await;
        }
    });
}

fn arrive() {
    play::with_controls(dress);
}

fn dress(controls: &mut SokobanControls, area: &mut PlayArea) {
    let place = catalogue::in_campaign(area.opening());
    let chapter =
        place.map(|(_, level)| level).or_else(|| catalogue::showpiece(area.opening())).map(|level| level.chapter);
    let index = place.map(|(index, _)| index);
    if index.is_some() {
        spawn(prepare_ending(area.cx));
    }
    controls.teacher = Some(Box::new(lessons::Lessons::new(area, index)));
    // The board outlasts a restart.
    if warehouse(area).actor.replace(Box::<actor::Panda>::default()).is_none() {
        offer_shortening(area);
        backdrop::put_up(&area.stage.viewport.element, chapter);
        // A level of no chapter, like the first chapter's, is painted as it should be already.
        if let Some(chapter) = chapter.filter(|&chapter| chapter > 0) {
            warehouse(area).scene.texture = textures::OF_CHAPTER[chapter];
            area.stage.fit(area.active.session());
        }
    }
}

/// At the foot of the card of a solved level. A room allows no help.
fn offer_shortening(area: &PlayArea) {
    let screen = area.stage.viewport.element.within(".play:not([data-room])");
    let Some(links) = screen.and_then(|screen| screen.find(".card-links")) else { return };
    let cx = area.cx;
    let shorten = move || play::session().into_iter().for_each(|current| library::open_shortener(cx, current));
    let name = library::words::shorten_mine();
    let button = widgets::labelled("button.standing.shorten", library::SCISSORS, name).attr("aria-label", name);
    links.add(&button.child(&el("span.brief").text(library::words::shorten())).on_click(shorten));
}

/// If storage does not answer, the level ends like any other.
async fn prepare_ending(cx: Context) {
    let Ok(progress) = Progress::load(&cx.client).await else { return };
    play::with_controls(move |controls: &mut SokobanControls, area| {
        let was_solved = |board: &str| progress.is_solved_apart_from(&content_key(board), area.saved().id());
        controls.ending = catalogue::in_campaign(area.opening()).and_then(|(index, _)| ending(index, &was_solved));
    });
}

/// The level that completes a chapter has its ending. After that, its last level has.
fn ending(index: usize, was_solved: &dyn Fn(&str) -> bool) -> Option<Ending> {
    let mut onward = gezi_levels::campaign().skip(index);
    let (level, next) = (onward.next()?, onward.next());
    let chapter = level.chapter;
    let is_missing = |other: gezi_levels::Level| other.chapter == chapter && other != level && !was_solved(other.board);
    let is_last = next.is_none_or(|next| next.chapter != chapter);
    if gezi_levels::campaign().any(is_missing) || (was_solved(level.board) && !is_last) {
        return None;
    }
    let title = match next {
        Some(_) => fill(text::chapter_done(), &[catalogue::chapter_title(chapter)]),
        None => super::text::last_solved().into(),
    };
    Some(Ending { chapter, title, line: text::ENDINGS[chapter]() })
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeSet;

    /// The levels that have an ending, for a player who has solved all but some.
    fn endings(unsolved: &[usize]) -> Vec<(usize, Ending)> {
        let boards: Vec<_> = gezi_levels::campaign().map(|level| level.board).collect();
        let was_solved = |board: &str| unsolved.iter().all(|&index| boards[index] != board);
        (0..boards.len()).filter_map(|index| Some((index, ending(index, &was_solved)?))).collect()
    }

    #[test]
    fn each_chapter_ends_once_with_a_line_of_its_own() {
        let endings = endings(&[]);
        assert!(endings.iter().map(|(index, ending)| (*index, ending.chapter)).eq((0..9).map(|n| (12 * n + 11, n))));
        let lines: BTreeSet<_> = endings.iter().map(|(_, ending)| ending.line).collect();
        assert_eq!(lines.len(), gezi_levels::chapters().count());
    }

    #[test]
    fn a_chapter_ends_with_whichever_level_completes_it() {
        let first = |unsolved| endings(unsolved)[0].0;
        assert_eq!([first(&[4]), first(&[11]), first(&[4, 11]), first(&[4, 5, 12])], [4, 11, 23, 12]);
    }
}
