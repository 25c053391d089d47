//! The screen on which mistakes from the player's own games come back.

use super::super::UI;
use super::super::text::drills as name;
use super::super::way_back::WayBack;
use super::desk::Desk;
use super::text;
use super::tutor::{self, Tutor};
use crate::browser::element::{El, el};
use crate::input::{Again, Key, Source};
use crate::language::count;
use crate::play::{Context, failure};
use crate::route;
use crate::text as shell;
use crate::ui::screen::{self, Opened, Plain, Screen};
use crate::ui::{toast, widgets};
use gezi_client::study::drills;
use gezi_client::study::lesson::{Grade, Input, Lesson, State};
use gezi_rules::{Direction, Record, Session};

const DRILLS_A_ROUND: usize = 10;

struct Drills {
    cx: Context,
    back: WayBack,
    lesson: Lesson,
    /// How many were due at the start, in this round or a later one.
    due: usize,
    position: Session,
    desk: Desk,
    tutor: Tutor,
    controls: El,
}

pub async fn open(cx: Context) -> Opened {
    let Ok(mut round) = drills::due(&cx.client).await else { return failure::not_read(cx, None) };
    let (back, due) = (WayBack::take(cx), round.len());
    round.truncate(DRILLS_A_ROUND);
    let Some((position, lesson)) = Lesson::new(round).and_then(|lesson| Some((lesson.drill().start(0)?, lesson)))
    else {
        let history = el("a.primary").attr("href", &route::to(&["history", UI.kind.id()])).text(shell::history());
        return notice(&back, text::no_drills(), text::about_drills(), &history);
    };
    let (desk, tutor) = (Desk::new(&position, |way| take(Input::Play(way))), Tutor::new(text::next_drill(), take));
    let controls = el("div.controls").child(&tutor.element);
    let element = desk.lay_out(&back.header(&widgets::titles(UI.name(), name())), &controls);
    let mut screen = Drills { cx, back, lesson, due, position, desk, tutor, controls };
    screen.draw();
    Opened { element, title: title(), screen: Box::new(screen) }
}

fn title() -> String {
    [UI.name(), " · ", name()].concat()
}

fn notice(back: &WayBack, words: &str, detail: &str, way_on: &El) -> Opened {
    let message = el("div.failure").child(&el("p").text(words)).child(&el("p.note").text(detail)).child(way_on);
    let element = el("main.sheet").child(&back.header(&widgets::heading(name()))).child(&message);
    Opened { element, title: title(), screen: Box::new(Plain) }
}

fn take(input: Input) {
    screen::with(move |drills: &mut Drills| drills.take(input));
}

impl Drills {
    fn take(&mut self, input: Input) {
        if !self.lesson.allows(input) {
            return;
        }
        if let Some((drill, grade)) = self.lesson.take(input) {
            drills::record(&self.cx.client, drill, grade);
        }
        toast::announce(&if self.lesson.state() == State::Finished { self.sum_up() } else { self.draw() });
    }

    fn draw(&mut self) -> String {
        let Some(position) = self.lesson.drill().start(self.cx.client.storage().clock().random()) else {
            return String::new();
        };
        self.desk.change_board(&position);
        self.position = position.clone();
        let (number, total) = self.lesson.place();
        self.desk.set_figure(text::drill(), &count("{0}/{1}", &[number as u64, total as u64]));
        self.controls.find(".note").inspect(El::remove);
        let fate = match self.lesson.grade() {
            None => text::first_try_counts(),
            Some(Grade::Passed) => text::drill_passed(),
            Some(Grade::Missed) => text::drill_comes_back(),
        };
        self.controls.add(&el("p.note").text(fate));
        [&self.tutor.draw(&self.lesson, position, &mut self.desk), fate].join(" ")
    }

    fn sum_up(&self) -> String {
        let (cx, passed) = (self.cx, self.lesson.passed());
        let words = count(text::round_result(), &[passed as u64, self.lesson.place().1 as u64]);
        let (detail, way_on) = match self.due - passed {
            0 => (
                text::no_drills().into(),
                el("a.primary").attr("href", &route::to(&[UI.kind.id()])).text(shell::play()),
            ),
            left => {
                let back = self.back.clone();
                let again = el("button.primary").text(text::next_round()).on_click(move || {
                    back.hand_on(cx);
                    cx.reload();
                });
                (count(text::drills_left(), &[left as u64]), again)
            }
        };
        let summary = notice(&self.back, &words, &detail, &way_on.attr("data-autofocus", ""));
        // This screen is at work, and must not be replaced under its own feet.
        crate::browser::spawn(async { screen::show(summary) });
        [words, detail].join(" ")
    }
}

impl Screen for Drills {
    fn fit(&mut self) {
        self.desk.fit(&self.position);
    }

    fn direction(&mut self, direction: Direction, source: Source) -> Again {
        if source == Source::Player {
            self.take(Input::Play(direction));
        }
        Again::Once
    }

    fn key(&mut self, key: &Key) -> bool {
        tutor::input_of(key).map(|input| self.take(input)).is_some()
    }

    fn is_between_games(&self) -> bool {
        false
    }

    fn record(&self) -> Option<Record> {
        Some(self.position.record())
    }
}
