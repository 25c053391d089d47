//! The screen that goes through a game's moves with the coach.

use super::super::UI;
use super::advice::{self, percent, word};
use super::moves::{self, MAX_MOVES, Move};
use super::{chart, text};
use crate::browser::element::{El, el};
use crate::input::{Again, Key, Pointer, Source};
use crate::language::{count, fill};
use crate::play::coaching::{Engine, Overlay};
use crate::play::stage::Stage;
use crate::play::{self, Context, failure, header};
use crate::text as shell;
use crate::ui::screen::{self, Opened, Screen};
use crate::ui::{icons, toast, widgets};
use gezi_protocol::worker::{self, Findings, MovesDone};
use gezi_rules::{Direction, Record, Session};

const NODES_A_MOVE: u64 = 12_000;

struct Review {
    session: Session,
    moves: Vec<Move>,
    /// The move that is showing.
    at: usize,
    engine: Engine<worker::Review>,
    findings: Option<Findings>,
    stage: Stage,
    overlay: Overlay,
    figures: El,
    words: El,
    chart: El,
    slider: El,
    costliest: El,
}

pub fn open(cx: Context, session: Session) -> Opened {
    let mut moves = moves::lasting_moves(&session);
    if moves.is_empty() {
        return failure::open(shell::review(), text::nothing_to_review(), "");
    }
    if moves.len() > MAX_MOVES {
        moves.drain(..moves.len() - MAX_MOVES);
        toast::tell(&count(text::only_the_last(), &[MAX_MOVES as u64]));
    }
    let review = Review::start(session, moves);
    let title = [UI.name(), " · ", shell::review()].concat();
    Opened { element: review.lay_out(cx), title, screen: Box::new(review) }
}

fn control(work: impl FnOnce(&mut Review) + 'static) {
    screen::with(work);
}

impl Review {
    fn start(mut session: Session, moves: Vec<Move>) -> Review {
        let mut engine = Engine::default();
        engine.ask(&moves::request(&mut session, &moves, NODES_A_MOVE), |MovesDone(done)| {
            control(move |review| review.show_progress(done as u64))
        });
        let stage = Stage::new(UI, super::super::new_board(), &session);
        let slider = el("input")
            .attr("type", "range")
            .attr("aria-label", text::chart())
            .attr("max", &(moves.len() - 1).to_string());
        let mut review = Review {
            at: moves.len() - 1,
            findings: None,
            overlay: Overlay::on(&stage),
            figures: el("dl.figures"),
            words: el("p").attr("id", "hint"),
            chart: el("div.outlook").attr("data-busy", ""),
            costliest: el("div.costliest").attr("role", "group").attr("aria-label", text::costliest()),
            session,
            moves,
            engine,
            stage,
            slider,
        };
        review.go_to(review.at);
        review.show_progress(0);
        review
    }

    fn lay_out(&self, cx: Context) -> El {
        let title = widgets::titles(UI.name(), &[shell::review(), " · ", &UI.view.setup_name(&self.session)].concat());
        let step = |symbol, label, by| {
            widgets::icon_only("button", symbol, label).on_click(move || control(move |review| review.step(by)))
        };
        let transport = el("div.transport").child(&step(icons::BACK, shell::step_back(), -1)).child(&step(
            icons::FORWARD,
            shell::step_forward(),
            1,
        ));
        let play_on = el("button.primary")
            .text(shell::play_on())
            .on_click(move || control(move |review| play::start::play_on(cx, &review.session)));
        let close = widgets::icon_only("button", icons::CLOSE, shell::close()).on_click(|| cx.close_review(UI.kind));
        el("main.play.replay.review.swipes")
            .attr("data-game", UI.kind.id())
            .child(&header::below_home(&title).child(&close))
            .child(&self.figures)
            .child(&self.stage.viewport.element)
            .child(&el("div.hint").child(&self.words))
            .child(&el("div.controls").child(&self.chart).child(&self.costliest).child(&transport).child(&play_on))
    }

    fn say(&self, words: &str, detail: &str) {
        self.words.set_text(words);
        self.words.add(&el("span.progress").text(detail));
    }

    fn show_progress(&self, done: u64) {
        self.say(text::reviewing(), &count(text::reviewed(), &[done, self.moves.len() as u64]));
        self.chart.style_number("--share", done as f64 / self.moves.len() as f64);
    }

    fn finish(&mut self, findings: Findings) {
        advice::mention_missing_weights(findings.weights_failed);
        self.chart.flag("data-busy", false);
        self.chart.add(&el("div").markup(&chart::draw(&findings)));
        let scrub = |review: &mut Review| drop(review.go_to(review.slider.value().parse().unwrap_or(0)));
        self.chart.add(&self.slider.clone().on("input", move |_| control(scrub)));
        let first_number = u64::from(self.session.game().moves()) + 1 - self.at as u64;
        for &index in &findings.costliest {
            let name = el("span").text(&count(text::move_number(), &[first_number + index as u64]));
            let cost = el("b").text(&["−", &percent(findings.verdicts[index].loss)].concat());
            let chip = el("button.chip").attr("data-index", &index.to_string()).child(&name).child(&cost);
            self.costliest.add(&chip.on_click(move || control(move |review| toast::announce(&review.go_to(index)))));
        }
        if findings.costliest.is_empty() {
            self.costliest.add(&el("p.note").text(text::no_mistakes()));
        }
        let (worst, accuracy) = (findings.costliest.first().copied(), findings.accuracy.map(percent));
        self.findings = Some(findings);
        let words = self.go_to(worst.unwrap_or(self.at));
        toast::announce(&[text::accuracy(), " ", accuracy.as_deref().unwrap_or("–"), ". ", &words].concat());
    }

    fn step(&mut self, by: isize) {
        toast::announce(&self.go_to(self.at.saturating_add_signed(by)));
    }

    /// Shows the position before a move, and gives the coach's words on it.
    fn go_to(&mut self, index: usize) -> String {
        self.at = index.min(self.moves.len() - 1);
        let Move { cursor, played } = self.moves[self.at];
        self.session.seek(cursor);
        self.stage.show(&self.session, 0);
        self.slider.input().set_value(&self.at.to_string());
        let verdict = self.findings.as_ref().map(|findings| &findings.verdicts[self.at]);
        let share = |share: Option<u64>| share.map_or("–".into(), percent);
        self.figures.clear();
        for (name, value) in [
            (text::accuracy(), share(self.findings.as_ref().and_then(|findings| findings.accuracy))),
            (text::outlook(), share(verdict.map(|verdict| verdict.outlook))),
            (shell::score(), self.session.game().score().to_string()),
        ] {
            self.figures.add(&widgets::figure(name, &value));
        }
        let Some(verdict) = verdict else { return String::new() };
        let number = (self.session.game().moves() + 1).to_string();
        self.overlay.0.clear();
        let (words, cost) = if verdict.best == played || verdict.loss == 0 {
            advice::add_arrow(&self.overlay, played, "best");
            (fill(text::was_best(), &[&number, word(played)]), String::new())
        } else {
            advice::add_arrow(&self.overlay, verdict.best, "best");
            advice::add_arrow(&self.overlay, played, "played");
            let cost = if verdict.loss < 1000 { "< 0.1%".into() } else { percent(verdict.loss) };
            (fill(text::was_worse(), &[&number, word(played), word(verdict.best)]), fill(text::cost(), &[&cost]))
        };
        self.say(&words, &cost);
        self.slider.set("aria-valuetext", &words);
        for index in self.findings.iter().flat_map(|findings| &findings.costliest) {
            if let Some(chip) = self.costliest.find(&format!("[data-index='{index}']")) {
                chip.set_bool("aria-pressed", *index == self.at);
            }
        }
        [words, cost].join(" ")
    }
}

impl Screen for Review {
    fn fit(&mut self) {
        self.stage.fit(&self.session);
        // The answer may have come before the screen showed.
        screen::request_frame();
    }

    fn frame(&mut self, _now: f64) -> bool {
        let Some(answer) = self.engine.answer() else { return false };
        // Its memory is no longer needed.
        self.engine = Engine::default();
        match answer {
            Some(findings) => self.finish(findings),
            None => self.say(text::review_failed(), ""),
        }
        false
    }

    fn direction(&mut self, direction: Direction, _source: Source) -> Again {
        self.step(play::stage::stride(direction));
        Again::WhileHeld
    }

    fn key(&mut self, key: &Key) -> bool {
        match key.name.as_str() {
            "home" => self.step(isize::MIN),
            "end" => self.step(isize::MAX),
            _ => return false,
        }
        true
    }

    fn pointer(&mut self, pointer: &Pointer) -> bool {
        !pointer.on_button
    }

    fn is_between_games(&self) -> bool {
        false
    }

    fn record(&self) -> Option<Record> {
        Some(self.session.record())
    }
}
