//! The winner's game, played again and again beside the podium.

use super::{text, with};
use crate::browser::element::{El, el};
use crate::browser::errand::Errand;
use crate::browser::time;
use crate::play::{BoardView, Context};
use crate::text as shell;
use crate::ui::{appearance, icons, screen};
use gezi_client::room::Audience;
use gezi_rules::Session;
use std::rc::Rc;

/// A longer game is sped up to take this long.
const LONGEST_MS: f64 = 25_000.0;
/// The first and the last position stay for so long.
const REST_MS: f64 = 2500.0;
/// After a stall, at most this much is skipped.
const MAX_CATCH_UP_MS: f64 = 100.0;

pub struct Rerun {
    pub element: El,
    frame: El,
    toggle: El,
    /// The round and its winner's id, with the request for their game.
    wanted: Option<((u64, String), Errand)>,
    game: Option<(Box<dyn BoardView>, Session)>,
    /// While it plays: when the next step is due.
    due: Option<f64>,
}

impl Rerun {
    pub fn new() -> Rerun {
        let frame = el("div.frame").attr("aria-hidden", "true");
        let toggle =
            el("button.round").on_click(|| with(|projector| projector.rerun.play(projector.rerun.due.is_none())));
        let caption = el("div.caption").child(&el("h2").text(text::winning_game())).child(&toggle);
        let element = el("div.rerun").attr("hidden", "").child(&caption).child(&frame);
        Rerun { element, frame, toggle, wanted: None, game: None, due: None }
    }

    pub fn show(&mut self, cx: Context, audience: &Rc<Audience>, winner: Option<(u64, String)>) {
        if self.wanted.as_ref().map(|(winner, _)| winner) == winner.as_ref() {
            return;
        }
        (self.game, self.due) = (None, None);
        self.frame.clear();
        self.element.flag("hidden", true);
        self.wanted = winner.map(|winner| {
            let (audience, round) = (audience.clone(), winner.0);
            let fetch = async move {
                let Some(session) = audience.winning_game(round).await else { return };
                let Some(board) = cx.game_of(session.kind()).view.board().await else { return };
                with(|projector| projector.rerun.begin(board, session));
            };
            (winner, Errand::start(fetch))
        });
    }

    /// With reduced motion it shows the last position, until somebody asks for more.
    fn begin(&mut self, mut board: Box<dyn BoardView>, mut session: Session) {
        let moves_by_itself = appearance::motion() > 0.0;
        if moves_by_itself {
            session.seek(0);
        }
        board.show(&session, 0);
        self.frame.add(&el("div.picture").child(board.element()));
        self.element.flag("hidden", false);
        self.game = Some((board, session));
        self.fit();
        self.play(moves_by_itself);
    }

    fn play(&mut self, on: bool) {
        self.due = on.then(|| time::now() + 500.0);
        let (symbol, label) = if on { (icons::PAUSE, shell::pause()) } else { (icons::PLAY, shell::play()) };
        self.toggle.clear();
        self.toggle.clone().attr("aria-label", label).attr("title", label).add(&icons::icon(symbol));
        screen::request_frame();
    }

    pub fn fit(&mut self) {
        let area = self.frame.get_bounding_client_rect();
        self.game.iter_mut().for_each(|(board, session)| board.fit(session, area.width(), area.height()));
    }

    pub fn frame(&mut self, now: f64) -> bool {
        let Some((board, session)) = &mut self.game else { return false };
        if let Some(due) = self.due.filter(|&due| now >= due).map(|due| due.max(now - MAX_CATCH_UP_MS)) {
            let (from, length) = (session.cursor(), session.steps().len());
            let step_ms = board.step_ms(session).min(LONGEST_MS / length as f64);
            let steps = ((now - due) / step_ms) as usize + 1;
            session.seek(if from == length { 0 } else { from + steps });
            board.show(session, usize::from(session.cursor() == from + 1));
            let rests = session.cursor() == 0 || session.cursor() == length;
            self.due = Some(if rests { now + REST_MS } else { due + steps as f64 * step_ms });
        }
        board.frame(session, now) || self.due.is_some()
    }
}
