//! The leaderboard screen. Its address is `BOARD/PERIOD/PAGE`, where a game's id stands for its current mode or level.

mod choices;
mod entries;
mod membership;

use crate::browser::element::{El, el};
use crate::browser::spawn;
use crate::browser::time::{self, Timer};
use crate::language::{Text, count};
use crate::play::ranked::{leaderboards, text};
use crate::play::{self, Context, failure, header};
use crate::ui::screen::{self, Opened, Screen};
use crate::ui::{icons, widgets};
use crate::{route, text as shell};
use gezi_client::ranked::{Answer, Failure};
use gezi_client::{Event, StartingPoint};
use gezi_json::Json;
use gezi_protocol::{BoardId, ContestId, Measure};

const PAGE: u64 = 20;
const PERIODS: [(&str, Text); 3] = [("today", text::today), ("week", text::this_week), ("all", text::all_time)];
const MEASURES: [(&str, Text); 2] = [("moves", text::fewest_moves), ("pushes", text::fewest_pushes)];
/// Several games that waited arrive within this time, and need only one look at the board.
const SETTLE_MS: u32 = 150;
/// How often a board is asked for again while the server is away.
const RETRY_MS: u32 = 5000;

#[derive(Clone, PartialEq)]
struct View {
    board: BoardId,
    period: &'static str,
    /// How many entries come before the page. Without it, the page around the player.
    offset: Option<u64>,
}

struct Leaderboard {
    cx: Context,
    view: View,
    /// Where the player has come from.
    start: StartingPoint,
    measures: El,
    periods: El,
    results: El,
    /// What `results` shows.
    shown: Option<(View, Result<Answer, Failure>)>,
    membership: El,
    /// The name that `membership` shows.
    member: Option<String>,
    /// Says why the player's last game is not on the board.
    advice: El,
    next_look: Timer,
}

impl Screen for Leaderboard {
    fn hear(&mut self, event: &Event) {
        if matches!(event, Event::RanksChanged | Event::SignedOut) {
            self.show_membership();
            self.next_look.set(SETTLE_MS, refresh);
        }
    }
}

pub async fn open(cx: Context, path: &str) -> Opened {
    let [board, period, page] = {
        let mut parts = path.split('/');
        [(); 3].map(|()| parts.next().unwrap_or(""))
    };
    if board == entries::REPLAY {
        return entries::open_replay(cx, period).await;
    }
    let game = cx.find_game(board.split('-').next().unwrap_or("")).unwrap_or(cx.games[0]);
    let asked = BoardId::parse(board).or_else(|| Some(ContestId::parse(board)?.board()));
    let asked = asked.filter(|_| board != game.kind.id());
    let date = asked.as_ref().and_then(BoardId::date);
    let Ok(mut start) = play::start::current(cx, game).await else { return failure::not_read(cx, None) };
    let mut choices = choices::of(cx, &start, date.unwrap_or(time::today())).await;
    let board = asked.or_else(|| leaderboards(cx).board_of(&start)).unwrap_or_else(|| choices[0].0.clone());
    let listed = board.by(Measure::Moves);
    if choices.iter().all(|(id, _)| *id != listed) {
        choices.push((listed.clone(), text::linked_board().into()));
    }
    if let Some(date) = date
        && let Ok(Ok(daily)) =
            gezi_protocol::daily_opening(game.kind, date).map(|day| gezi_rules::Session::replay(&day))
    {
        start = StartingPoint::daily(daily, date);
    }
    let view = View {
        board,
        period: PERIODS.iter().find(|known| known.0 == period).map_or("all", |known| known.0),
        offset: (page != "me").then(|| page.parse::<u32>().map_or(0, |page| u64::from(page.max(1) - 1) * PAGE)),
    };
    let screen = Leaderboard {
        cx,
        view,
        start,
        measures: chips(text::ranked_by(), &MEASURES, |view, measure| {
            view.board = view.board.by(if measure == "moves" { Measure::Moves } else { Measure::Pushes });
        }),
        periods: chips(text::period(), &PERIODS, |view, period| view.period = period),
        results: el("div.stack").child(&el("p.note").text(text::loading())),
        shown: None,
        membership: el("div.stack").child(&membership::section(cx)),
        member: leaderboards(cx).account().map(|account| account.name),
        advice: el("div.row.advice").attr("hidden", ""),
        next_look: Timer::default(),
    };
    let back = match date {
        Some(date) => route::daily(game.kind, date),
        None => route::to(&[game.kind.id()]),
    };
    let header = header::below(&back, shell::back_to_game(), &widgets::heading(shell::leaderboard()));
    let element = el("main.sheet.boards").child(&header).child(&screen.membership).child(&screen.advice);
    element.add(&header::game_tabs(cx, "leaderboard", game));
    for part in [&chooser(&choices, &listed), &screen.measures, &screen.periods, &screen.results] {
        element.add(part);
    }
    element.add(&el("p.note").text(text::verified()));
    screen.show_choices();
    // By then the screen is showing.
    screen.next_look.set(0, refresh);
    spawn(membership::check_name(cx));
    Opened { element, title: shell::leaderboard().into(), screen: Box::new(screen) }
}

fn chooser(choices: &[(BoardId, String)], chosen: &BoardId) -> El {
    let select = el("select").attr("aria-label", text::board());
    for (id, name) in choices {
        let option = el("option").attr("value", id.as_str()).text(name);
        option.flag("selected", id == chosen);
        select.add(&option);
    }
    select.clone().on("change", move |_| {
        let Some(chosen) = BoardId::parse(&select.value()) else { return };
        change(move |view| view.board = chosen.by(view.board.measure()));
    })
}

fn chips(name: &str, options: &[(&'static str, Text)], choose: fn(&mut View, &'static str)) -> El {
    let chips = el("div.chips.tabs").attr("role", "group").attr("aria-label", name);
    for &(value, label) in options {
        let chip = widgets::chip(label(), false).attr("value", value);
        chips.add(&chip.on_click(move || change(move |view| choose(view, value))));
    }
    chips
}

/// Shows another view, from its first page unless `edit` says otherwise.
fn change(edit: impl FnOnce(&mut View) + 'static) {
    screen::with(|screen: &mut Leaderboard| {
        screen.view.offset = Some(0);
        edit(&mut screen.view);
        let View { board, period, offset } = &screen.view;
        let page = offset.map_or("me".into(), |offset| (offset / PAGE + 1).to_string());
        route::rewrite(&route::to(&["leaderboard", board.as_str(), period, &page]));
        screen.show_choices();
    });
    refresh();
}

/// Reads the board again, if the screen is showing.
fn refresh() {
    spawn(async {
        let Some((cx, view, start)) = screen::with(|screen: &mut Leaderboard| {
            screen.cx.trail.board.replace(Some(route::fragment()));
            screen.next_look.cancel();
            (screen.cx, screen.view.clone(), screen.start.clone())
        }) else {
            return;
        };
        let (boards, board) = (leaderboards(cx), view.board.as_str());
        let period = if view.board.date().is_some() { "all" } else { view.period };
        let page = match view.offset {
            None if boards.account().is_some() => "around=me".into(),
            offset => format!("offset={}", offset.unwrap_or(0)),
        };
        let status = boards.status_in(&start).await.ok().flatten();
        let answer = boards.get(&format!("boards/{board}?period={period}&limit={PAGE}&{page}")).await;
        screen::with(move |screen: &mut Leaderboard| {
            if screen.view == view {
                choices::advise(&screen.advice, cx, &start, &view.board, status);
                screen.receive(answer);
            }
        });
    });
}

impl Leaderboard {
    fn show_choices(&self) {
        let board = &self.view.board;
        self.measures.flag("hidden", !board.is_puzzle());
        self.periods.flag("hidden", board.date().is_some());
        let press = |chips: &El, value: &str, pressed| {
            chips.find(&["[value='", value, "']"].concat()).inspect(|chip| chip.set_bool("aria-pressed", pressed));
        };
        MEASURES.iter().for_each(|(measure, _)| press(&self.measures, measure, board.as_str().ends_with(measure)));
        PERIODS.iter().for_each(|(period, _)| press(&self.periods, period, *period == self.view.period));
    }

    fn show_membership(&mut self) {
        let member = leaderboards(self.cx).account().map(|account| account.name);
        if self.member != member {
            self.member = member;
            self.membership.clear();
            self.membership.add(&membership::section(self.cx));
        }
    }

    fn receive(&mut self, answer: Result<Answer, Failure>) {
        let was_away = matches!(self.shown, Some((_, Err(Failure::Away(_)))));
        match answer {
            Err(Failure::Away(seconds)) => self.next_look.set(RETRY_MS.max(seconds.saturating_mul(1000)), refresh),
            // Games may have waited for the server too.
            Ok(_) if was_away => leaderboards(self.cx).try_again(),
            _ => {}
        }
        let next = Some((self.view.clone(), answer));
        if next != self.shown {
            let is_another_view = self.shown.as_ref().is_none_or(|shown| shown.0 != self.view);
            self.shown = next;
            self.show_results(is_another_view);
        }
    }

    fn show_results(&self, is_another_view: bool) {
        let had_focus = self.results.find(":focus").is_some();
        self.results.clear();
        match self.shown.as_ref().map(|shown| &shown.1) {
            Some(Ok(page)) => self.add_page(page.json()),
            Some(Err(failure)) => {
                self.results.add(&el("p.error").attr("role", "alert").text(&text::failure(failure)));
                self.results.add(&el("button.chip").text(shell::load_again()).on_click(refresh));
            }
            None => {}
        }
        // A browser scrolls what takes the focus into the middle of the window.
        let mine = self.results.find("[data-mine]").filter(|_| is_another_view && self.view.offset.is_none());
        mine.or_else(|| self.results.find("a, button").filter(|_| had_focus)).iter().for_each(El::take_focus);
    }

    fn add_page(&self, page: Json) {
        let (total, listed) = (page.get_u64("total").unwrap_or(0), page.get("entries").and_then(Json::items));
        let listed: Vec<_> = listed.into_iter().flatten().collect();
        if let Some(rank) = page.get("me").and_then(|me| me.get_u64("rank")) {
            let row = el("div.row").child(&el("p").child(&el("b").text(&count(text::rank_of(), &[rank, total]))));
            if listed.iter().all(|entry| entry.get_bool("mine") != Some(true)) {
                row.add(&el("button.chip").text(text::near_me()).on_click(|| change(|view| view.offset = None)));
            }
            self.results.add(&row);
        }
        if total == 0 {
            return self.results.add(&el("p.vacant").text(text::nobody_yet()));
        }
        entries::add_list(&self.results, &self.view.board, &listed);
        let before = listed.first().and_then(|first| first.get_u64("rank")).map_or(total, |rank| rank.max(1) - 1);
        let end = before + listed.len() as u64;
        if before > 0 || end < total {
            let turn = |symbol, label, offset: Option<u64>| {
                let button = widgets::icon_only("button", symbol, label);
                button.flag("disabled", offset.is_none());
                button.on_click(move || change(move |view| view.offset = offset))
            };
            let pager = el("div.row.pager")
                .child(&turn(icons::BACK, text::previous_page(), before.checked_sub(1).map(|at| at / PAGE * PAGE)))
                .child(&el("p.note").text(&count(text::page_range(), &[(before + 1).min(end), end, total])))
                .child(&turn(icons::FORWARD, text::next_page(), (end < total).then_some(end / PAGE * PAGE)));
            self.results.add(&pager);
        }
    }
}
