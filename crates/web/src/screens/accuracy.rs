//! The history's chart of how accurately the reviewed games were played.

use crate::browser::element::{El, el};
use crate::browser::time;
use crate::language::fill;
use crate::play::percent;
use gezi_client::Outcome;
use gezi_client::study::accuracy::Accuracy;
use gezi_protocol::worker::WHOLE;

const CHARTED: usize = 50;

texts! {
    title: "Accuracy of reviewed games", "复盘对局的准确率";
    caption: "Latest {0} · average {1} · best {2}", "最近 {0} · 平均 {1} · 最高 {2}";
}

/// `games` are oldest first. Nothing is added unless one of them has been reviewed.
pub fn add_chart(page: &El, games: &mut dyn DoubleEndedIterator<Item = &Outcome>, accuracies: &[Accuracy]) {
    let reviewed = |game: &Outcome| Some((game.time, accuracies.iter().find(|it| it.game == game.id)?.share));
    let latest: Vec<(u64, u64)> = games.rev().filter_map(reviewed).take(CHARTED).collect();
    let shares = || latest.iter().map(|game| game.1);
    let Some(best) = shares().max() else { return };
    let bars = el("div.chart").attr("role", "list").attr("aria-label", title());
    for &(played, share) in latest.iter().rev() {
        let words = [time::local(played), percent::of_accuracy(share)].join(": ");
        let bar = el("i").attr("role", "listitem").attr("title", &words).child(&el("span.unseen").text(&words));
        bar.style_number("--share", share as f64 / WHOLE as f64);
        bars.add(&bar);
    }
    let figures = [latest[0].1, shares().sum::<u64>() / latest.len() as u64, best].map(percent::of_accuracy);
    let caption = fill(caption(), &figures.each_ref().map(String::as_str));
    page.add(&el("h2").text(title()));
    page.add(&el("figure").child(&bars).child(&el("figcaption.note").text(&caption)));
}
