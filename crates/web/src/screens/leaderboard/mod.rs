//! The leaderboard screen. Its address is `BOARD/PERIOD/PAGE`, where a game's id stands for its current mode or level.

mod entries;
mod membership;

use crate::browser::element::{El, el};
use crate::browser::{spawn, time};
use crate::language::{Text, count};
use crate::leaderboard::account::Account;
use crate::leaderboard::api::{self, Failure};
use crate::leaderboard::boards::{self, BY_MOVES, BY_PUSHES};
use crate::leaderboard::text;
use crate::play::{Context, Place, header};
use crate::ui::screen::{self, Opened, Screen};
use crate::ui::{icons, widgets};
use crate::{route, text as shell};
use gezi_json::Json;
use gezi_rules::contest;

const PAGE: u64 = 20;
const PERIODS: [(&str, Text); 3] = [("today", text::today), ("week", text::this_week), ("all", text::all_time)];
const MEASURES: [(&str, Text); 2] = [(BY_MOVES, text::fewest_moves), (BY_PUSHES, text::fewest_pushes)];

#[derive(Clone, PartialEq)]
struct View {
    board: String,
    period: &'static str,
    /// How many entries come before the page. Without it, the page around the player.
    offset: Option<u64>,
}

struct Leaderboard {
    cx: Context,
    view: View,
    measures: El,
    periods: El,
    results: El,
    membership: El,
    /// The name that `membership` shows.
    member: Option<String>,
}

impl Screen for Leaderboard {
    fn stored_elsewhere(&mut self, key: &str) {
        if key.starts_with(crate::leaderboard::STORAGE_PREFIX) {
            refresh();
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
    let game = contest::game(board).and_then(|game| cx.find_game(game.id())).unwrap_or(cx.games[0]);
    let (place, date) = (Place::current(game).await, boards::date(board));
    let mut choices = boards::choices(&place, date.unwrap_or(time::today())).await;
    let board = match date {
        Some(date) if !board.ends_with(BY_PUSHES) => boards::daily(game, date),
        _ if api::is_id(board) && board.contains('-') => board.into(),
        _ => boards::of(&place).unwrap_or_else(|| choices[0].0.clone()),
    };
    let listed = boards::stem(&board).map_or(board.clone(), |stem| [stem, BY_MOVES].concat());
    if choices.iter().all(|(id, _)| *id != listed) {
        choices.push((listed.clone(), text::linked_board().into()));
    }
    let view = View {
        board,
        period: PERIODS.iter().find(|known| known.0 == period).map_or("all", |known| known.0),
        offset: (page != "me").then(|| page.parse::<u32>().map_or(0, |page| u64::from(page.max(1) - 1) * PAGE)),
    };
    let screen = Leaderboard {
        cx,
        view,
        measures: chips(text::ranked_by(), &MEASURES, |view, measure| {
            view.board = [boards::stem(&view.board).unwrap_or(""), measure].concat();
        }),
        periods: chips(text::period(), &PERIODS, |view, period| view.period = period),
        results: el("div.stack").child(&el("p.note").text(text::loading())),
        membership: el("div.stack").child(&membership::section()),
        member: Account::current().map(|account| account.name),
    };
    let back = match date {
        Some(date) => route::daily(game.kind, date),
        None => route::to(&[game.kind.id()]),
    };
    let header = header::below(cx, &back, shell::back_to_game(), &widgets::heading(shell::leaderboard()));
    let element = el("main.sheet.boards").child(&header).child(&screen.membership).child(&header::game_tabs(
        cx,
        "leaderboard",
        game,
    ));
    for part in [&chooser(&choices, &listed), &screen.measures, &screen.periods, &screen.results] {
        element.add(part);
    }
    element.add(&el("p.note").text(text::verified()));
    screen.show_choices();
    spawn(async {
        // By then the screen is showing.
        crate::browser::time::sleep(0).await;
        refresh();
        membership::check_name().await;
    });
    Opened { element, title: shell::leaderboard().into(), screen: Box::new(screen) }
}

fn chooser(choices: &[(String, String)], chosen: &str) -> El {
    let select = el("select").attr("aria-label", text::board());
    for (id, name) in choices {
        let option = el("option").attr("value", id).text(name);
        option.flag("selected", id == chosen);
        select.add(&option);
    }
    select.clone().on("change", move |_| {
        let chosen = select.value();
        change(|view| {
            let by_pushes = view.board.ends_with(BY_PUSHES);
            view.board = chosen;
            if let Some(stem) = boards::stem(&view.board).filter(|_| by_pushes) {
                view.board = [stem, BY_PUSHES].concat();
            }
        });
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
        route::rewrite(&route::to(&["leaderboard", board, period, &page]));
        screen.show_choices();
    });
    refresh();
}

/// Reads the board again, if the screen is showing.
pub fn refresh() {
    spawn(async {
        let Some(view) = screen::with(|screen: &mut Leaderboard| {
            screen.cx.trail.board.replace(Some(route::fragment()));
            screen.show_membership();
            screen.view.clone()
        }) else {
            return;
        };
        let period = if boards::date(&view.board).is_some() { "all" } else { view.period };
        let account = Account::current();
        let page = match view.offset {
            None if account.is_some() => "around=me".into(),
            offset => format!("offset={}", offset.unwrap_or(0)),
        };
        match api::get(account.as_ref(), &format!("boards/{}?period={period}&limit={PAGE}&{page}", view.board)).await {
            Err(Failure::SignedOut) if account.is_some() => refresh(),
            answer => drop(screen::with(move |screen: &mut Leaderboard| {
                if screen.view == view {
                    screen.show_results(answer.as_ref().map(api::Answer::json));
                }
            })),
        }
    });
}

impl Leaderboard {
    fn show_choices(&self) {
        let board = &self.view.board;
        self.measures.flag("hidden", boards::stem(board).is_none());
        self.periods.flag("hidden", boards::date(board).is_some());
        let press = |chips: &El, value: &str, pressed| {
            chips.find(&["[value='", value, "']"].concat()).inspect(|chip| chip.set_bool("aria-pressed", pressed));
        };
        MEASURES.iter().for_each(|(measure, _)| press(&self.measures, measure, board.ends_with(measure)));
        PERIODS.iter().for_each(|(period, _)| press(&self.periods, period, *period == self.view.period));
    }

    fn show_membership(&mut self) {
        let member = Account::current().map(|account| account.name);
        if self.member != member {
            self.member = member;
            self.membership.clear();
            self.membership.add(&membership::section());
        }
    }

    fn show_results(&self, answer: Result<Json, &Failure>) {
        let had_focus = self.results.find(":focus").is_some();
        self.results.clear();
        match answer {
            Ok(page) => self.add_page(page),
            Err(failure) => {
                self.results.add(&el("p.error").attr("role", "alert").text(&text::failure(failure)));
                self.results.add(&el("button.chip").text(shell::load_again()).on_click(refresh));
            }
        }
        self.results.find("a, button").filter(|_| had_focus).iter().for_each(El::take_focus);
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
