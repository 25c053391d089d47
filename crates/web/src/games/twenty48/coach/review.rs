//! The screen that goes through a game's moves with the coach.

use super::super::commands::Twenty48Command;
use super::super::way_back::WayBack;
use super::super::{UI, analysis, game};
use super::advice;
use super::desk::Desk;
use super::moves::{self, MAX_MOVES, Move};
use super::playout::PlayOut;
use super::tutor::{self, Tutor};
use super::{chart, remarks, text};
use crate::browser::element::{El, el};
use crate::browser::spawn;
use crate::input::{Again, Key, Pointer, Source};
use crate::language::count;
use crate::play::coaching::Engine;
use crate::play::percent::{self, percent};
use crate::play::{self, Command, Context, Reviewed, failure, header};
use crate::ui::screen::{self, Opened, Screen};
use crate::ui::{icons, toast, widgets};
use crate::{route, text as shell};
use gezi_client::SavedGame;
use gezi_client::study::accuracy;
use gezi_client::study::drills::{self, Drill};
use gezi_client::study::lesson::{Input, Lesson, State};
use gezi_protocol::worker::{self, Advise, Findings, MovesDone, NOTABLE_LOSS, Verdict};
use gezi_rules::{Direction, Record, Session};

const NODES_A_MOVE: u64 = 12_000;

enum Mode {
    Browsing,
    PlayingOut(Box<PlayOut>),
    Retrying(Lesson),
}

struct Review {
    cx: Context,
    /// The player's own game, until what the review finds has been kept.
    own: Option<SavedGame>,
    session: Session,
    moves: Vec<Move>,
    first_number: u64,
    /// The move that is showing.
    at: usize,
    /// The move at which the player left for the analysis board or the drills.
    left_at: Option<usize>,
    mode: Mode,
    reviewer: Engine<worker::Review>,
    player: Engine<Advise>,
    findings: Option<Findings>,
    desk: Desk,
    tutor: Tutor,
    controls: El,
    chart: El,
    slider: El,
    costliest: El,
    retry: El,
}

pub fn open(cx: Context, game: Box<Reviewed>) -> Opened {
    let Reviewed { mut session, own } = *game;
    let mut moves = moves::lasting_moves(&session, own.as_ref().map(SavedGame::marks));
    if moves.is_empty() {
        return failure::open(shell::review(), text::nothing_to_review(), "");
    }
    let left_out = moves.drain(..moves.len().saturating_sub(MAX_MOVES)).len();
    if left_out > 0 {
        toast::tell(&count(text::only_the_last(), &[MAX_MOVES as u64]));
    }
    let mut reviewer = Engine::default();
    reviewer.ask(&moves::request(&mut session, &moves, NODES_A_MOVE), |MovesDone(done)| {
        control(move |review| review.show_progress(done as u64))
    });
    let slider = el("input").attr("type", "range").attr("aria-label", text::chart());
    let left_at = cx.trail.left_review.take().filter(|left| left.0 == route::fragment()).map(|left| left.1);
    let mut review = Review {
        cx,
        own,
        first_number: left_out as u64 + 1,
        at: left_at.unwrap_or(moves.len() - 1),
        left_at,
        mode: Mode::Browsing,
        reviewer,
        player: Engine::default(),
        findings: None,
        desk: Desk::new(&session, |way| control(move |review| review.choose(way))),
        tutor: Tutor::new(text::back_to_review(), |input| control(move |review| review.take(input))),
        controls: el("div.controls"),
        chart: el("div.outlook").attr("data-busy", ""),
        slider: slider.attr("max", &(moves.len() - 1).to_string()),
        costliest: el("div.costliest").attr("role", "group").attr("aria-label", text::costliest()),
        retry: el("button.primary").text(text::retry()).on_click(|| control(Review::retry)),
        session,
        moves,
    };
    review.go_to(review.at);
    review.show_progress(0);
    let title = [UI.name(), " · ", shell::review()].concat();
    Opened { element: review.lay_out(), title, screen: Box::new(review) }
}

fn control(work: impl FnOnce(&mut Review) + 'static) {
    screen::with(work);
}

impl Review {
    fn lay_out(&self) -> El {
        let cx = self.cx;
        let title = widgets::titles(UI.name(), &[shell::review(), " · ", &UI.view.setup_name(&self.session)].concat());
        let close = widgets::icon_only("button", icons::CLOSE, shell::close()).on_click(|| cx.close_review(UI.kind));
        let step = |symbol, label, by| {
            widgets::icon_only("button", symbol, label).on_click(move || control(move |review| review.step(by)))
        };
        let timeline = el("div.transport")
            .child(&step(icons::BACK, shell::step_back(), -1))
            .child(&self.chart)
            .child(&step(icons::FORWARD, shell::step_forward(), 1));
        let play_on = el("button.chip")
            .text(shell::play_on())
            .on_click(move || control(move |review| play::start::play_on(cx, &review.session)));
        let analyse =
            widgets::icon_only("button.chip", Command::from(Twenty48Command::Analyse).icon(), text::analyse_position())
                .on_click(|| control(Review::analyse));
        let actions = el("div.actions").child(&self.retry).child(&play_on).child(&analyse);
        let to_drills = el("a.to-drills")
            .attr("href", &route::to(&[UI.kind.id(), super::DRILLS.name]))
            .text(text::to_drills())
            .on_click(|| control(Review::leave_for_drills));
        self.controls.add(&el("div.browsing").child(&timeline).child(&self.costliest).child(&actions));
        self.controls.add(&el("div.retrying").child(&self.tutor.element).child(&to_drills));
        self.desk.lay_out(&header::below_home(&title).child(&close), &self.controls)
    }

    fn show_progress(&self, done: u64) {
        self.desk.say(text::reviewing(), &count(text::reviewed(), &[done, self.moves.len() as u64]));
        self.chart.style_number("--share", done as f64 / self.moves.len() as f64);
    }

    fn finish(&mut self, findings: Findings) {
        advice::mention_missing_weights(findings.weights_failed);
        self.chart.flag("data-busy", false);
        self.chart.add(&el("div").markup(&chart::draw(&findings)));
        let scrub = |review: &mut Review| drop(review.go_to(review.slider.value().parse().unwrap_or(0)));
        self.chart.add(&self.slider.clone().on("input", move |_| control(scrub)));
        let mistakes = moves::mistakes(&findings);
        mistakes.iter().for_each(|&index| self.costliest.add(&self.chip(&findings, index)));
        if mistakes.is_empty() {
            let has_own = self.moves.iter().any(Move::is_judged);
            self.costliest.add(&el("p.note").text(if has_own { text::no_mistakes() } else { text::no_own_moves() }));
        }
        self.keep(&findings);
        let accuracy = findings.accuracy.map(percent::of_accuracy);
        self.findings = Some(findings);
        let words = self.go_to(self.left_at.or(mistakes.first().copied()).unwrap_or(self.at));
        toast::announce(&[text::accuracy(), " ", accuracy.as_deref().unwrap_or("–"), ". ", &words].concat());
    }

    fn chip(&self, findings: &Findings, index: usize) -> El {
        let is_turning_point = findings.turning_point == Some(index);
        let cost = ["−", &percent(findings.verdicts[index].loss(self.moves[index].played))].concat();
        let chip = el("button.chip")
            .attr("data-index", &index.to_string())
            .child(&el("span").text(&count(text::move_number(), &[self.first_number + index as u64])))
            .child(&el("b").text(if is_turning_point { text::turning_point() } else { &cost }));
        chip.flag("data-turning", is_turning_point);
        chip.on_click(move || control(move |review| toast::announce(&review.go_to(index))))
    }

    /// Stores the accuracy and the drills of the player's own game, unless the coach was weaker than usual.
    fn keep(&mut self, findings: &Findings) {
        let Some(own) = self.own.take().filter(|_| !findings.weights_failed) else { return };
        let (client, share) = (&self.cx.client, findings.accuracy);
        let mistakes = moves::drills(&mut self.session, &self.moves, findings);
        spawn(async move {
            let kept = async {
                if let Some(share) = share {
                    accuracy::keep(client, &own, share).await?;
                }
                drills::add(client, mistakes).await
            };
            if kept.await.is_err() {
                toast::warn(text::not_kept());
            }
        });
    }

    fn keep_place(&self) {
        self.cx.trail.left_review.set(Some((route::fragment(), self.at)));
    }

    fn leave_for_drills(&mut self) {
        self.keep_place();
        WayBack::leave_here(self.cx);
    }

    fn analyse(&mut self) {
        self.keep_place();
        analysis::open(self.cx, game(&self.session));
    }

    fn step(&mut self, by: isize) {
        toast::announce(&self.go_to(self.at.saturating_add_signed(by)));
    }

    fn verdict(&self) -> Option<&Verdict> {
        self.findings.as_ref()?.verdicts.get(self.at)
    }

    fn is_mistake(&self) -> bool {
        let shown = &self.moves[self.at];
        shown.is_judged() && self.verdict().is_some_and(|verdict| verdict.loss(shown.played) >= NOTABLE_LOSS)
    }

    /// Shows the position before a move, and gives the coach's words on it.
    fn go_to(&mut self, index: usize) -> String {
        self.switch_to(Mode::Browsing);
        self.at = index.min(self.moves.len() - 1);
        let shown = self.moves[self.at];
        self.session.seek(shown.cursor);
        self.desk.show(&self.session, 0);
        self.slider.input().set_value(&self.at.to_string());
        let accuracy = self.findings.as_ref().and_then(|findings| findings.accuracy);
        self.desk.set_figure(text::accuracy(), &accuracy.map_or("–".into(), percent::of_accuracy));
        self.desk.offer(text::play_out(), self.verdict(), true, None);
        self.retry.set_bool("aria-disabled", !self.is_mistake());
        let Some((findings, verdict)) = self.findings.as_ref().zip(self.verdict()) else { return String::new() };
        if shown.is_judged() && verdict.loss(shown.played) > 0 {
            self.desk.point(verdict.best, "best");
            self.desk.point(shown.played, "played");
        } else {
            self.desk.point(shown.played, "best");
        }
        let number = self.first_number + self.at as u64;
        let (words, detail) = remarks::on(number, shown, verdict, findings.turning_point == Some(self.at));
        self.slider.set("aria-valuetext", &words);
        for index in moves::mistakes(findings) {
            if let Some(chip) = self.costliest.find(&format!("[data-index='{index}']")) {
                chip.set_bool("aria-pressed", index == self.at);
            }
        }
        self.desk.say(&words, &detail)
    }

    fn switch_to(&mut self, mode: Mode) {
        let is_retrying = matches!(mode, Mode::Retrying(_));
        self.controls.flag("data-retrying", is_retrying);
        // The button that had the focus has just been hidden.
        if matches!(std::mem::replace(&mut self.mode, mode), Mode::Retrying(_)) != is_retrying {
            self.desk.take_focus();
        }
    }

    /// The position that shows, apart from its game.
    fn drill(&self) -> Option<Drill> {
        Some(Drill::new(game(&self.session), self.moves[self.at].played, self.verdict()?.clone()))
    }

    fn dealt_afresh(&self) -> Option<Session> {
        self.drill()?.start(self.cx.client.storage().clock().random())
    }

    /// One of the four moves was pressed.
    fn choose(&mut self, way: Direction) {
        match &self.mode {
            Mode::Retrying(_) => self.take(Input::Play(way)),
            Mode::PlayingOut(play_out) if play_out.first == way => self.step(0),
            _ => {
                let slides = game(&self.session).board().slid(way).is_some();
                let Some(position) = self.dealt_afresh().filter(|_| slides) else { return };
                let play_out = PlayOut::start(position, way, &mut self.desk, &mut self.player);
                self.switch_to(Mode::PlayingOut(Box::new(play_out)));
                self.desk.offer(text::play_out(), self.verdict(), true, Some(way));
            }
        }
    }

    fn retry(&mut self) {
        if let Some(lesson) = Lesson::new(self.drill().filter(|_| self.is_mistake()).into_iter().collect()) {
            self.switch_to(Mode::Retrying(lesson));
            self.draw_lesson();
        }
    }

    fn take(&mut self, input: Input) {
        if let Mode::Retrying(lesson) = &mut self.mode
            && lesson.allows(input)
        {
            lesson.take(input);
            if lesson.state() == State::Finished { self.step(0) } else { self.draw_lesson() }
        }
    }

    fn draw_lesson(&mut self) {
        if let (Some(position), Mode::Retrying(lesson)) = (self.dealt_afresh(), &self.mode) {
            toast::announce(&self.tutor.draw(lesson, position, &mut self.desk));
        }
    }

    fn is_retrying(&self) -> bool {
        matches!(self.mode, Mode::Retrying(_))
    }
}

impl Screen for Review {
    fn fit(&mut self) {
        self.desk.fit(&self.session);
        // The answer may have come before the screen showed.
        screen::request_frame();
    }

    fn frame(&mut self, _now: f64) -> bool {
        if let Mode::PlayingOut(play_out) = &mut self.mode {
            play_out.frame(&mut self.desk, &mut self.player);
        }
        let Some(answer) = self.reviewer.answer() else { return false };
        // Its memory is no longer needed.
        self.reviewer = Engine::default();
        match answer {
            Some(findings) => self.finish(findings),
            None => drop(self.desk.say(text::review_failed(), "")),
        }
        false
    }

    fn direction(&mut self, direction: Direction, source: Source) -> Again {
        if !self.is_retrying() {
            self.step(play::stage::stride(direction));
            return Again::WhileHeld;
        }
        if source == Source::Player {
            self.take(Input::Play(direction));
        }
        Again::Once
    }

    fn key(&mut self, key: &Key) -> bool {
        match key.name.as_str() {
            "escape" if !matches!(self.mode, Mode::Browsing) => self.step(0),
            _ if self.is_retrying() => return tutor::input_of(key).map(|input| self.take(input)).is_some(),
            "home" => self.step(isize::MIN),
            "end" => self.step(isize::MAX),
            "r" => self.retry(),
            _ => return false,
        }
        true
    }

    fn pointer(&mut self, pointer: &Pointer) -> bool {
        !pointer.on_button && !self.is_retrying()
    }

    fn is_between_games(&self) -> bool {
        false
    }

    fn record(&self) -> Option<Record> {
        Some(self.session.record())
    }
}
