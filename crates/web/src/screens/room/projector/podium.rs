//! The first three of a round.

use super::places::{self, name_tag, put_name};
use super::text;
use crate::browser::element::{El, el};
use gezi_client::room::{RoomView, Standing};

pub struct Podium {
    pub element: El,
    /// Building it again would repeat its entrance.
    shown: Option<Vec<Standing>>,
}

impl Podium {
    pub fn new() -> Podium {
        Podium { element: el("div.rostrum"), shown: None }
    }

    pub fn show(&mut self, room: &RoomView, is_final: bool) {
        let first = is_final.then(|| room.standings.iter().take(3).filter(|it| it.score > 0).cloned().collect());
        if self.shown == first {
            return;
        }
        self.shown = first;
        self.element.clear();
        match self.shown.as_deref() {
            None => {}
            Some([]) => self.element.add(&el("p").text(text::nobody_scored())),
            Some(first) => {
                let steps = first.iter().map(|standing| step(room, standing));
                self.element
                    .add(&steps.fold(el("ol").attr("aria-label", text::podium()), |list, step| list.child(&step)));
            }
        }
    }
}

fn step(room: &RoomView, standing: &Standing) -> El {
    let (name, rank) = (name_tag(), standing.rank.to_string());
    put_name(&name, &standing.name);
    let block = el("div").attr("data-rank", &rank).child(&el("b").text(&rank));
    el("li").child(&name).child(&block.child(&el("span").text(&places::score(room, standing))))
}
