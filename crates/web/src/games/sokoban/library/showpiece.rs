//! The larger level that closes each chapter.

use super::super::catalogue::{self, SHOWPIECES};
use super::super::scenery::text as words;
use super::super::text;
use super::thumbnail::thumbnail;
use crate::browser::element::{El, el};
use crate::play::{self, Context};
use gezi_json::Object;
use gezi_levels::{Level, showpieces};
use gezi_rules::Record;
use gezi_rules::sokoban::{KIND, setup};

pub fn play(cx: Context, chapter: usize) {
    record(chapter).iter().for_each(|record| play::choose(cx, record));
}

/// The first download lacks the showpieces, so the record says all that the play screen shows of one.
fn record(chapter: usize) -> Option<Record> {
    let level = showpieces().nth(chapter)?;
    let meta = Object::new().string("title", level.title_en).string("title_zh", level.title_zh);
    let meta = meta.string("collection", SHOWPIECES).number("index", chapter as u64);
    let meta = meta.number("count", showpieces().count() as u64).number("par", level.par.into());
    Record::new(&KIND, &setup(level.board), 0).ok()?.with_meta(&meta.finish()).ok()
}

/// It takes a whole row of the shelf.
pub fn card(level: &Level) -> El {
    let name = el("b").text(&[text::showpiece(), " · ", catalogue::title(level)].concat());
    el("button.level.showpiece")
        .attr("data-showpiece", &level.chapter.to_string())
        .child(&thumbnail(level.board))
        .child(&el("span.about-showpiece").child(&name).child(&el("span").text(words::IDEAS[level.chapter]())))
}

#[cfg(test)]
mod tests {
    use super::*;
    use gezi_rules::Session;

    #[test]
    fn a_showpiece_brings_its_par_and_its_title_along() {
        for level in showpieces() {
            let session = Session::replay(&record(level.chapter).unwrap()).unwrap();
            assert_eq!(
                (catalogue::showpiece(&session), catalogue::par(&session)),
                (Some(level), Some(level.par.into()))
            );
            assert_eq!(catalogue::name(&session), level.title_en);
        }
    }
}
