//! Where a player waits: in the lobby, through the countdown, and with a round's result.

use super::{menu, text};
use crate::browser::element::{El, el};
use crate::browser::time::Timer;
use crate::language::{count, fill};
use crate::play::{Context, Cue, header};
use crate::screens::together;
use crate::ui::screen::{self, Opened, Screen};
use crate::ui::{dialog, icons, toast, widgets};
use crate::{route, text as shared};
use gezi_client::room::{Attendee, Outlook, Stage, Standing, Trouble, Watch};

pub struct Lounge {
    cx: Context,
    attendee: Attendee,
    heading: El,
    card: El,
    shown: Card,
    timer: Timer,
    _watch: Watch,
}

#[derive(Default, PartialEq)]
struct Card {
    /// For the style sheet.
    mood: &'static str,
    above: String,
    large: String,
    lines: Vec<String>,
    /// A rank, a name and a score each.
    leaders: Vec<[String; 3]>,
    own_name: String,
    warning: String,
}

pub fn open(cx: Context, attendee: Attendee) -> Opened {
    let (title, card) = (fill(text::room(), &[attendee.code()]), el("div.seat"));
    let (heading, own) = (widgets::heading(&title), attendee.clone());
    let menu = widgets::icon_only("button", icons::MENU, shared::menu()).on_click(move || menu::open(cx, &own));
    let element = el("main.sheet.lounge").child(&header::below_home(&heading).child(&menu)).child(&card);
    if attendee.stage() == Stage::Gone {
        together::keyring(cx).forget_seat(attendee.code());
        menu.remove();
        element.add(&el("a.primary").attr("href", &route::to(&["room"])).text(text::another_room()));
    } else if let Some(link) = menu::way_to_host(cx, &attendee, "a.primary") {
        element.add(&link);
    }
    let (shown, timer) = Default::default();
    let mut lounge = Lounge { cx, _watch: attendee.watch(), attendee, heading, card, shown, timer };
    lounge.draw();
    Opened { element, title, screen: Box::new(lounge) }
}

impl Screen for Lounge {
    fn fit(&mut self) {
        self.show();
    }

    fn is_between_games(&self) -> bool {
        !matches!(self.attendee.stage(), Stage::Countdown | Stage::Dealing)
    }
}

impl Lounge {
    pub fn show(&mut self) {
        match self.attendee.stage() {
            Stage::Playing { .. } => {
                self.cx.feedback.give(Cue::Go);
                dialog::close();
                self.cx.reload();
            }
            Stage::Gone if self.shown.mood != "gone" => self.cx.reload(),
            _ => self.draw(),
        }
    }

    fn draw(&mut self) {
        let outlook = self.attendee.outlook();
        if let Some(outlook) = outlook.as_ref().filter(|outlook| !outlook.title.is_empty()) {
            self.heading.set_text(&outlook.title);
        }
        let mut card = self.describe(outlook.as_ref());
        if self.attendee.trouble() == Some(Trouble::CutOff) {
            card.warning = text::cut_off().into();
        }
        if card == self.shown {
            return;
        }
        if (&card.above, &card.large) != (&self.shown.above, &self.shown.large) {
            toast::announce(&[&card.above, " ", &card.large].concat());
            card.large
                .parse()
                .into_iter()
                .filter(|_| card.mood == "countdown")
                .for_each(|n| self.cx.feedback.give(Cue::Count(n)));
        }
        self.card.clear();
        self.card.set("data-mood", card.mood);
        if card.mood == "won" {
            self.card.add(&icons::icon(icons::TROPHY));
        }
        self.card.add(&el("p.above").text(&card.above));
        self.card.add(&el("p.large").child(&el("bdi").text(&card.large)));
        card.lines.iter().for_each(|line| self.card.add(&el("p").text(line)));
        if !card.leaders.is_empty() {
            let list = el("ol.leaders").attr("aria-label", shared::top_three());
            for [rank, name, score] in &card.leaders {
                list.add(
                    &el(if *name == card.own_name { "li.mine" } else { "li" })
                        .child(&el("b").text(rank))
                        .child(&el("bdi").text(name))
                        .child(&el("span").text(score)),
                );
            }
            self.card.add(&list);
        }
        self.card.add(&el("p.error").attr("role", "status").text(&card.warning));
        self.shown = card;
    }

    fn describe(&self, outlook: Option<&Outlook>) -> Card {
        let card = |mood, above: &str, large: &str, lines| Card {
            mood,
            above: above.into(),
            large: large.into(),
            lines,
            ..Card::default()
        };
        let (stage, round) = (self.attendee.stage(), outlook.and_then(|outlook| outlook.round.as_ref()));
        match (stage, outlook, round) {
            (Stage::Gone, ..) => card("gone", text::gone(), "", vec![text::games_kept().into()]),
            (Stage::Lobby, Some(outlook), _) => {
                let players = count(text::players_here(), &[outlook.players]);
                card("lobby", text::you_are_in(), &outlook.name, vec![text::waiting_for_host().into(), players])
            }
            (Stage::Countdown, _, Some(round)) => {
                let (left, game) = (round.starts_at.saturating_sub(self.attendee.now()), self.cx.game_of(round.kind));
                self.timer.set((left % 1000) as u32 + 1, || _ = screen::with(Lounge::show));
                let scoring = if round.levels.is_some() { text::levels_count() } else { text::best_counts() };
                let above = fill(text::round_of(), &[&round.number.to_string(), game.name()]);
                card(
                    "countdown",
                    &above,
                    &left.div_ceil(1000).to_string(),
                    vec![(game.how_to)().into(), scoring.into()],
                )
            }
            (Stage::Results, Some(outlook), Some(round)) => self.results(outlook, round.number, round.levels.is_some()),
            (Stage::Dealing, ..) => card("waiting", text::dealing(), "", Vec::new()),
            _ => card("waiting", text::connecting(), "", Vec::new()),
        }
    }

    fn results(&self, outlook: &Outlook, round: u64, has_levels: bool) -> Card {
        if !outlook.settled || self.attendee.is_behind() {
            return Card {
                mood: "waiting",
                above: text::time_is_up().into(),
                lines: vec![text::counting().into()],
                ..Card::default()
            };
        }
        let mut lines =
            vec![count(if has_levels { text::levels_solved() } else { text::your_score() }, &[outlook.score])];
        lines.extend(outlook.total.filter(|_| round > 1).map(|(rank, points)| count(text::overall(), &[rank, points])));
        lines.push(text::stay_for_more().into());
        let (late, late_in) = self.attendee.late_moves();
        let scorers = outlook.leaders.iter().filter(|leader| leader.score > 0);
        Card {
            mood: if outlook.rank == 1 && outlook.score > 0 { "won" } else { "ended" },
            above: fill(text::round_of(), &[&round.to_string(), &outlook.name]),
            large: if outlook.score > 0 {
                count(text::place_of(), &[outlook.rank, outlook.players])
            } else {
                text::no_score().into()
            },
            lines,
            own_name: outlook.name.clone(),
            leaders: scorers.map(|it| [it.rank.to_string(), it.name.clone(), figures(it)]).collect(),
            warning: if late_in == round { count(text::late_moves(), &[late as u64]) } else { String::new() },
        }
    }
}

/// In Sokoban the pushes explain the order.
fn figures(standing: &Standing) -> String {
    standing
        .pushes
        .map_or(standing.score.to_string(), |pushes| count(text::levels_and_pushes(), &[standing.score, pushes]))
}
