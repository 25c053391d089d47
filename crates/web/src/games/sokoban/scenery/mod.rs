//! What a level can be played without: its chapter's look and ending, a lively keeper, and the first lessons.
//! [`fetch`] is the way in; the rest is the part `scenery`.

mod actor;
mod backdrop;
mod lessons;
mod poses;
pub mod text;
mod textures;

use super::catalogue;
use super::controls::{SokobanControls, warehouse};
use crate::browser::spawn;
use crate::language::fill;
use crate::parts;
use crate::play::{self, PlayArea};
use gezi_rules::sokoban::Reach;

/// What the card says when a chapter's last level is solved.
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
    controls.ending = index.and_then(ending);
    controls.teacher = Some(Box::new(lessons::Lessons::new(area, index)));
    // The board outlasts a restart.
    if warehouse(area).actor.replace(Box::<actor::Panda>::default()).is_none() {
        backdrop::put_up(&area.stage.viewport.element, chapter);
        // A level of no chapter, like the first chapter's, is painted as it should be already.
        if let Some(chapter) = chapter.filter(|&chapter| chapter > 0) {
            warehouse(area).scene.texture = textures::OF_CHAPTER[chapter];
            area.stage.fit(area.active.session());
        }
    }
}

/// Only the last level of a chapter has one.
fn ending(index: usize) -> Option<Ending> {
    let mut chapters = gezi_levels::campaign().skip(index).map(|level| level.chapter);
    let chapter = chapters.next()?;
    let title = match chapters.next() {
        Some(next) if next == chapter => return None,
        Some(_) => fill(text::chapter_done(), &[catalogue::chapter_title(chapter)]),
        None => super::text::last_solved().into(),
    };
    Some(Ending { chapter, title, line: text::ENDINGS[chapter]() })
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeSet;

    #[test]
    fn each_chapter_ends_once_with_a_line_of_its_own() {
        let endings: Vec<_> =
            (0..gezi_levels::campaign().count()).filter_map(|index| Some((index, ending(index)?))).collect();
        assert!(endings.iter().map(|(index, ending)| (*index, ending.chapter)).eq((0..9).map(|n| (12 * n + 11, n))));
        let lines: BTreeSet<_> = endings.iter().map(|(_, ending)| ending.line).collect();
        assert_eq!(lines.len(), gezi_levels::chapters().count());
    }
}
