//! Past games of one game or one of its setups: figures, a chart, the best three and a list.

use crate::browser::element::{El, el};
use crate::browser::time::{self, Timer};
use crate::browser::{document, spawn};
use crate::language::count;
use crate::play::{Context, GameUi, failure, header};
use crate::ui::screen::{self, Opened, Screen};
use crate::ui::{icons, widgets};
use crate::{route, text};
use gezi_client::history::History;
use gezi_client::study::accuracy::{self, Accuracy};
use gezi_client::{Event, GameId, Outcome, Podium, SetupKey, Statistics};
use gezi_protocol::is_puzzle;
use gezi_rules::Session;
use std::collections::BinaryHeap;
use std::rc::Rc;

const PAGE: usize = 30;
const CHARTED: usize = 50;
/// A game in another tab saves with every move.
const REREAD_MS: u32 = 400;

/// A past game, and the name of its setup where the list mixes several.
type Entry = (Outcome, Rc<str>);

/// Builds the screen afresh when games have come from elsewhere, and leaves the player's place in the list alone otherwise.
struct Past {
    cx: Context,
    game: &'static GameUi,
    setup: SetupKey,
    /// The [`digest`] of what is on the screen.
    shown: u64,
    next_look: Timer,
}

impl Screen for Past {
    fn attention(&mut self, present: bool) {
        if present {
            self.next_look.set(REREAD_MS, || spawn(async { _ = look_again().await }));
        }
    }

    fn hear(&mut self, event: &Event) {
        self.attention(matches!(event, Event::Changed(_)) && !document().hidden());
    }
}

async fn look_again() -> Option<()> {
    let (cx, game, setup) = screen::with(|past: &mut Past| (past.cx, past.game, past.setup.clone()))?;
    let stored = digest(&History::load(&cx.client, game.kind, &setup).await.ok()?);
    screen::with(move |past: &mut Past| past.shown != stored)?.then(|| cx.reload())
}

/// It changes when a game comes, goes on or goes.
fn digest(history: &History) -> u64 {
    let outcomes = history.setups.iter().flat_map(|past| &past.outcomes);
    let figures = outcomes.flat_map(|outcome| [outcome.time, outcome.value().unwrap_or(0), outcome.ended.into()]);
    figures.fold(0, |digest: u64, figure| digest.wrapping_mul(31).wrapping_add(figure))
}

/// `selection` is a game's id or a setup's key.
pub async fn open(cx: Context, selection: &str) -> Opened {
    let game = cx.find_game(selection.split('/').next().unwrap_or("")).unwrap_or(cx.games[0]);
    let Ok(start) = crate::play::start::current(cx, game).await else { return failure::not_read(cx, None) };
    let setup = SetupKey::of(start.session());
    let Ok(history) = History::load(&cx.client, game.kind, &setup).await else { return failure::not_read(cx, None) };
    let Ok(accuracies) = accuracy::all(&cx.client).await else { return failure::not_read(cx, None) };
    let screen = Past { cx, game, setup, shown: digest(&history), next_look: Timer::default() };
    let History { setups: results, current } = history;
    let one_setup = results.iter().any(|past| *past.setup_key == *selection);
    let setups = el("select")
        .attr("aria-label", text::mode())
        .child(&el("option").attr("value", game.kind.id()).text(text::all_modes()));
    let mut entries = Vec::new();
    for past in results.into_iter().filter(|past| !past.outcomes.is_empty()) {
        let session =
            past.example.and_then(|record| Session::replay(&record).ok()).filter(|session| session.kind() == game.kind);
        let name = session.map_or(past.setup_key.to_string(), |session| game.view.setup_name(&session));
        let option = el("option").attr("value", &past.setup_key).text(&name);
        option.flag("selected", *past.setup_key == *selection);
        setups.add(&option);
        if !one_setup || *past.setup_key == *selection {
            let name: Rc<str> = if one_setup { "" } else { &name }.into();
            entries.extend(past.outcomes.into_iter().map(|outcome| (outcome, name.clone())));
        }
    }

    let heading = widgets::heading(text::history());
    // A game's menu opens the history of its setup.
    let header = match cx.trail.game.borrow().clone().filter(|_| selection.contains('/')) {
        Some(address) => header::below(&address, text::back_to_game(), &heading),
        None => header::below_home(&heading),
    };
    let element = el("main.sheet").child(&header).child(&header::game_tabs(cx, "history", game));
    if entries.iter().all(|entry| Some(&entry.0.id) == current.as_ref()) {
        element.add(&el("p.failure").text(text::no_games()));
    } else {
        element.add(&setups.clone().on("change", move |_| cx.replace(&route::to(&["history", &setups.value()]))));
        add_summary(&element, game, oldest_first(entries), current, one_setup, &accuracies);
    }
    Opened { element, title: text::history().into(), screen: Box::new(screen) }
}

/// A heap is far less code than a sort.
fn oldest_first(entries: Vec<Entry>) -> Vec<Entry> {
    let order: BinaryHeap<_> = entries.iter().enumerate().map(|(index, entry)| (entry.0.time, index)).collect();
    let mut entries: Vec<_> = entries.into_iter().map(Some).collect();
    order.into_sorted_vec().into_iter().filter_map(|(_, index)| entries[index].take()).collect()
}

/// The `current` game counts for the best scores, but is no past game.
fn add_summary(
    page: &El,
    game: &'static GameUi,
    mut entries: Vec<Entry>,
    current: Option<GameId>,
    one_setup: bool,
    accuracies: &[Accuracy],
) {
    let is_past = |entry: &Entry| Some(&entry.0.id) != current.as_ref();
    let outcomes: Vec<_> = entries.iter().filter(|entry| is_past(entry)).map(|entry| &entry.0).collect();
    let statistics = Statistics::of(&outcomes, time::timestamp(), time::zone_ms());
    let podium = Podium::of(entries.iter().map(|entry| &entry.0));
    // Different puzzles have nothing to compare.
    let comparable = one_setup || !is_puzzle(game.kind);
    let figures = el("dl.figures.many");
    for (label, value) in [
        (text::games_played(), Some(outcomes.len() as u64)),
        (text::wins(), Some(statistics.wins)),
        (text::best(), podium.best().filter(|_| comparable)),
        (text::average(), statistics.average.filter(|_| comparable)),
        ((game.achievement_name)(), statistics.best_detail.filter(|_| comparable)),
        (text::win_streak(), Some(statistics.longest_win_streak).filter(|_| !is_puzzle(game.kind))),
        (text::day_streak(), Some(statistics.day_streak)),
    ] {
        value.iter().for_each(|value| figures.add(&widgets::figure(label, &value.to_string())));
    }
    page.add(&figures);
    if comparable {
        add_chart(page, &outcomes, measure(game));
    }
    super::accuracy::add_chart(page, &mut entries.iter().map(|entry| &entry.0), accuracies);
    if !podium.places.is_empty() && comparable {
        let list = el("ol.games.ranked");
        let entry = |place: &Outcome| entries.iter().find(|entry| entry.0.id == place.id);
        podium.places.iter().filter_map(entry).for_each(|entry| list.add(&row(game, entry, entry.0.earned())));
        page.add(&el("h2").text(text::top_three()));
        page.add(&list);
    }
    page.add(&el("h2").text(text::recent_games()));
    entries.retain(is_past);
    add_list(page, game, entries);
}

/// What a game's results are compared by.
fn measure(game: &GameUi) -> &'static str {
    if is_puzzle(game.kind) { text::moves() } else { text::score() }
}

fn add_chart(page: &El, outcomes: &[&Outcome], measure: &str) {
    let latest: Vec<u64> = outcomes.iter().rev().filter_map(|outcome| outcome.earned()).take(CHARTED).collect();
    let Some(highest) = latest.iter().copied().max().filter(|_| latest.len() > 1) else { return };
    let caption = [measure, " · ", &count(text::chart_caption(), &[latest.len() as u64, highest])].concat();
    let bars = el("div.chart").attr("aria-hidden", "true");
    for &value in latest.iter().rev() {
        let bar = el("i").attr("title", &value.to_string());
        bar.style_number("--share", value as f64 / highest.max(1) as f64);
        bars.add(&bar);
    }
    page.add(&el("figure").child(&bars).child(&el("figcaption.note").text(&caption)));
}

/// Newest first, a page at a time.
fn add_list(page: &El, game: &'static GameUi, entries: Vec<Entry>) {
    let (list, more) = (el("ol.games"), el("button.chip").text(text::show_more()));
    page.add(&list);
    page.add(&more);
    let button = more.clone();
    let add_page = move || {
        let shown = list.child_element_count() as usize;
        entries.iter().rev().skip(shown).take(PAGE).for_each(|entry| list.add(&row(game, entry, entry.0.value())));
        button.flag("hidden", shown + PAGE >= entries.len());
    };
    add_page();
    more.on_click(add_page);
}

fn row(game: &GameUi, (outcome, setup): &Entry, value: Option<u64>) -> El {
    let headline = value.map_or("–".into(), |value| value.to_string());
    let detail = [(game.achievement_name)(), " ", &outcome.detail.to_string()].concat();
    let tags = [
        (!setup.is_empty(), &**setup),
        (outcome.won, text::won()),
        (!outcome.ended, text::abandoned()),
        (outcome.daily, text::daily()),
        (outcome.assisted && value == outcome.value(), text::assisted()),
        (value != outcome.value(), if outcome.assisted { text::before_help() } else { text::before_undo() }),
    ];
    let (first, second) = (el("span.parts"), el("span.parts.note"));
    tags.iter().filter(|tag| tag.0).for_each(|tag| first.add(&el("span").text(tag.1)));
    [detail, time::local(outcome.time)].iter().for_each(|part| second.add(&el("span").text(part)));
    let words = el("span.past-game").child(&first).child(&second);
    el("li").child(
        &el("a")
            .attr("href", &route::to(&["replay", &outcome.id]))
            .child(&el("span.headline").child(&el("b").text(&headline)).child(&el("span.note").text(measure(game))))
            .child(&words)
            .child(&icons::icon(icons::PLAY)),
    )
}
