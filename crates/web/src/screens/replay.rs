//! Watching a record.

use crate::browser::element::{El, el};
use crate::browser::time;
use crate::input::{Again, Key, Pointer, Source};
use crate::play::stage::Stage;
use crate::play::{self, Context, header};
use crate::ui::icons::{self, Icon};
use crate::ui::screen::{self, Opened, Screen};
use crate::ui::viewport::Viewport;
use crate::ui::{toast, widgets};
use crate::{route, text};
use gezi_client::{GameId, achievement};
use gezi_json::Json;
use gezi_protocol::is_puzzle;
use gezi_rules::{Direction, Record, Session, Status};

const SPEEDS: [(f64, &str); 5] = [(1.0, "1×"), (2.0, "2×"), (4.0, "4×"), (16.0, "16×"), (0.5, "½×")];
/// After a stall, at most this much of the replay is skipped.
const MAX_CATCH_UP_MS: f64 = 100.0;

struct Replay {
    cx: Context,
    session: Session,
    stage: Stage,
    figures: El,
    slider: El,
    toggle: El,
    speed_button: El,
    play_on: El,
    /// The id of the stored game, if it can be resumed.
    unfinished: Option<GameId>,
    is_sealed: bool,
    speed: usize,
    /// While it plays: when the next step is due.
    due: Option<f64>,
}

/// Where a record comes from.
pub enum Provenance {
    Link,
    History { id: GameId, is_unfinished: bool },
    Leaderboard { player: String, board_address: String },
}

/// A puzzle's solution is there to be followed. Any other game shows its result first, and so does a link that a player shared.
fn opens_at_start(session: &Session, provenance: &Provenance) -> bool {
    match provenance {
        Provenance::Link => {
            session.opening().meta().and_then(|meta| Json::parse(meta).ok()?.get_bool("from_start")) == Some(true)
        }
        _ => is_puzzle(session.kind()) && session.game().status() == Status::Won,
    }
}

/// A ranked game that has not ended `is_sealed`: there is no link to it, no copy of it and no coach.
pub async fn open(cx: Context, mut session: Session, provenance: Provenance, is_sealed: bool) -> Opened {
    if opens_at_start(&session, &provenance) {
        session.seek(0);
    }
    let game = cx.game_of(session.kind());
    let Some(board) = game.view.board().await else { return play::failure::not_loaded(cx) };
    let title = [game.name(), " · ", text::replay()].concat();
    // A narrow screen cuts the end off.
    let mut variant = [text::replay(), " · "].concat();
    if session.opening().is_assisted() {
        variant.extend([text::assisted(), " · "]);
    }
    variant += &game.view.setup_name(&session);
    let header = match &provenance {
        Provenance::Leaderboard { player, board_address } => {
            header::below(board_address, text::leaderboard(), &widgets::titles(player, &variant))
        }
        Provenance::History { .. } => header::below(
            &route::to(&["history", game.kind.id()]),
            text::history(),
            &widgets::titles(game.name(), &variant),
        ),
        Provenance::Link => header::below_home(&widgets::titles(game.name(), &variant)),
    };
    let slider = el("input")
        .attr("type", "range")
        .attr("aria-label", text::position())
        .attr("max", &session.steps().len().to_string())
        .on("input", |_| control(|replay| replay.jump(replay.slider.input().value().parse().unwrap_or(0))));
    let button = |symbol: Icon, label, work: fn(&mut Replay)| {
        widgets::icon_only("button", symbol, label).on_click(move || control(work))
    };
    let replay = Replay {
        cx,
        stage: Stage::new(game, board, &session),
        figures: el("dl.figures"),
        toggle: button(icons::PLAY, text::play(), Replay::toggle),
        speed_button: el("button.round")
            .on_click(|| control(|replay| replay.speed = (replay.speed + 1) % SPEEDS.len())),
        play_on: el("button.primary").on_click(|| control(|replay| replay.play_on())),
        unfinished: match &provenance {
            Provenance::History { id, is_unfinished: true } => Some(id.clone()),
            _ => None,
        },
        is_sealed,
        speed: 0,
        due: None,
        slider,
        session,
    };
    let transport = el("div.transport")
        .child(&button(icons::BACK, text::step_back(), |replay| replay.step(-1)))
        .child(&replay.toggle)
        .child(&button(icons::FORWARD, text::step_forward(), |replay| replay.step(1)))
        .child(&replay.speed_button);
    let hint = el("div.hint").child(&el("p.unseen").attr("id", "hint").text(text::replay_help())).child(&replay.slider);
    if game.extras.review.is_some() && !is_sealed {
        hint.add(
            &widgets::labelled("button.tool", icons::TREND, text::review()).on_click(move || review(cx, &provenance)),
        );
    }
    if !is_sealed {
        header.add(&widgets::icon_only("button", icons::SHARE, text::share()).on_click(move || share(cx)));
    }
    replay.play_on.flag("hidden", is_sealed && replay.unfinished.is_none());
    let element = el("main.play.replay.swipes")
        .attr("data-game", game.kind.id())
        .child(&header)
        .child(&replay.figures)
        .child(&replay.stage.viewport.element)
        .child(&hint)
        .child(&el("div.controls").child(&transport).child(&replay.play_on));
    replay.refresh_buttons();
    Opened { element, title, screen: Box::new(replay) }
}

fn review(cx: Context, provenance: &Provenance) {
    match provenance {
        Provenance::History { id, .. } => cx.open_review(id),
        _ => whole_record().iter().for_each(|record| cx.open_review(record.to_link().trim_start_matches("#/"))),
    }
}

fn share(cx: Context) {
    if let Some(record) = whole_record() {
        play::share::open(cx, record, None);
    }
}

fn whole_record() -> Option<Record> {
    screen::with(|replay: &mut Replay| {
        replay.session.opening().clone().with_actions(replay.session.write_actions(0..usize::MAX))
    })
}

fn control(work: fn(&mut Replay)) {
    screen::with(move |replay: &mut Replay| {
        work(replay);
        replay.refresh_buttons();
    });
}

impl Replay {
    fn toggle(&mut self) {
        if self.due.take().is_some() {
            return;
        }
        if self.session.cursor() == self.session.steps().len() {
            self.seek(0);
        }
        self.due = Some(time::now() + 300.0);
        screen::request_frame();
    }

    fn step(&mut self, by: isize) {
        self.jump(self.session.cursor().saturating_add_signed(by));
    }

    fn jump(&mut self, cursor: usize) {
        self.due = None;
        toast::announce(&self.seek(cursor));
    }

    fn seek(&mut self, cursor: usize) -> String {
        let from = self.session.cursor();
        self.session.seek(cursor);
        self.refresh_position();
        self.stage.show(&self.session, usize::from(self.session.cursor() == from + 1))
    }

    /// At its last move, an unfinished game goes on as itself. A sealed one has no other way on.
    fn resumable(&self) -> Option<&GameId> {
        self.unfinished.as_ref().filter(|_| self.is_sealed || self.session.cursor() == self.session.steps().len())
    }

    fn play_on(&self) {
        match self.resumable() {
            Some(id) => play::start::resume(self.cx, id.clone()),
            None => play::start::play_on(self.cx, &self.session),
        }
    }

    fn refresh_position(&self) {
        let (session, game) = (&self.session, self.cx.game_of(self.session.kind()));
        self.slider.input().set_value(&session.cursor().to_string());
        self.figures.clear();
        self.figures.add(&widgets::figure((game.score_name)(), &session.game().score().to_string()));
        self.figures.add(&widgets::figure(text::moves(), &session.game().moves().to_string()));
        self.figures.add(&widgets::figure((game.achievement_name)(), &achievement(session).0.to_string()));
    }

    fn refresh_buttons(&self) {
        let (symbol, label) =
            if self.due.is_some() { (icons::PAUSE, text::pause()) } else { (icons::PLAY, text::play()) };
        self.toggle.clear();
        self.toggle.clone().attr("aria-label", label).attr("title", label).add(&icons::icon(symbol));
        let speed = SPEEDS[self.speed].1;
        self.speed_button.clone().attr("aria-label", &[text::speed(), " ", speed].concat()).set_text(speed);
        self.play_on.set_text(if self.resumable().is_some() { text::resume_game() } else { text::play_on() });
        self.play_on.flag("disabled", self.due.is_none() && self.session.game().status() != Status::Playing);
        self.refresh_position();
    }
}

impl Screen for Replay {
    fn fit(&mut self) {
        self.stage.fit(&self.session);
    }

    fn frame(&mut self, now: f64) -> bool {
        if let Some(due) = self.due.filter(|&due| now >= due).map(|due| due.max(now - MAX_CATCH_UP_MS)) {
            let step_ms = self.stage.board.step_ms(&self.session) / SPEEDS[self.speed].0;
            let steps = ((now - due) / step_ms) as usize + 1;
            self.seek(self.session.cursor() + steps);
            self.due = (self.session.cursor() < self.session.steps().len()).then_some(due + steps as f64 * step_ms);
            if self.due.is_none() {
                self.refresh_buttons();
            }
        }
        self.stage.board.frame(&self.session, now) || self.due.is_some()
    }

    fn direction(&mut self, direction: Direction, _source: Source) -> Again {
        self.step(play::stage::stride(direction));
        self.refresh_buttons();
        Again::WhileHeld
    }

    fn key(&mut self, key: &Key) -> bool {
        match key.name.as_str() {
            " " if !key.repeated => self.toggle(),
            "home" => self.jump(0),
            "end" => self.jump(usize::MAX),
            _ => return false,
        }
        self.refresh_buttons();
        true
    }

    fn viewport(&mut self) -> Option<&mut Viewport> {
        Some(&mut self.stage.viewport)
    }

    fn pointer(&mut self, pointer: &Pointer) -> bool {
        self.stage.viewport.pointer(pointer, true) || !pointer.on_button
    }

    fn attention(&mut self, present: bool) {
        if !present && self.due.take().is_some() {
            self.refresh_buttons();
        }
    }

    fn is_between_games(&self) -> bool {
        self.due.is_none()
    }

    fn record(&self) -> Option<Record> {
        Some(self.session.record())
    }
}
