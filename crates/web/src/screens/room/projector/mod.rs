//! A room on the big screen. In the host's browser it has the host's controls too.

mod controls;
mod invitation;
mod leaders;
mod level_form;
mod places;
mod players;
mod podium;
mod rerun;
mod round_form;
mod text;

use crate::browser::element::{El, el};
use crate::browser::errand::Errand;
use crate::browser::time::{self, Timer};
use crate::browser::{call, document, root, supports};
use crate::language::{count, fill};
use crate::platform::{Fetch, open_stream};
use crate::play::{Context, failure, header};
use crate::screens::together::keyring;
use crate::ui::screen::{self, Opened, Screen};
use crate::ui::{dialog, icons, toast, widgets};
use crate::{route, text as shell};
use controls::Controls;
use gezi_client::room::{Audience, Host, Phase, RoomView, Round, Sighting};
use gezi_rules::{Record, Session};
use invitation::Invitation;
use leaders::Leaders;
use places::Places;
use podium::Podium;
use rerun::Rerun;
use std::rc::Rc;

const FULL_SCREEN: icons::Icon = "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5";

/// What fills the screen.
#[derive(Clone, Copy, PartialEq)]
enum Scene {
    Lobby,
    Countdown,
    /// It lasts until late moves have had their time.
    Race,
    Results,
}

impl Scene {
    fn of(room: &RoomView) -> Scene {
        match room.phase {
            Phase::Lobby => Scene::Lobby,
            Phase::Countdown => Scene::Countdown,
            Phase::Ended if room.settled => Scene::Results,
            Phase::Playing | Phase::Ended => Scene::Race,
        }
    }

    fn name(self) -> &'static str {
        ["lobby", "countdown", "race", "results"][self as usize]
    }
}

struct Projector {
    cx: Context,
    code: String,
    audience: Rc<Audience>,
    element: El,
    heading: El,
    clock: El,
    countdown: El,
    how_to: El,
    connection: El,
    invitation: Invitation,
    places: Places,
    leaders: Leaders,
    podium: Podium,
    rerun: Rerun,
    controls: Option<Controls>,
    room: Option<RoomView>,
    /// From this page's clock to the server's.
    offset: i64,
    next_second: Timer,
    /// A server that comes back may listen elsewhere, so each new connection asks again.
    address_request: Option<Errand>,
    _following: Errand,
}

pub async fn open(cx: Context, code: &str) -> Opened {
    let audience = Rc::new(Audience::new(&cx.client, Rc::new(Fetch), &keyring(cx), code));
    let (follower, title) = (audience.clone(), fill(text::room(), &[code]));
    let follow = async move {
        follower.follow(&open_stream, leaders::SHOWN, &|sighting| with(|projector| projector.see(sighting))).await;
    };
    let projector = Projector {
        cx,
        code: code.into(),
        element: el("main.projector").attr("data-scene", "none"),
        heading: widgets::heading(&title),
        clock: el("p.time-left").attr("role", "timer").attr("aria-label", text::time_left()),
        countdown: el("p.count"),
        how_to: el("p"),
        connection: el("p.connection").attr("role", "status").text(text::connecting()),
        invitation: Invitation::new(code),
        places: Places::new(),
        leaders: Leaders::new(),
        podium: Podium::new(),
        rerun: Rerun::new(),
        controls: Host::of(&cx.client, Rc::new(Fetch), &keyring(cx), code).map(|host| Controls::new(cx, host)),
        room: None,
        offset: 0,
        next_second: Timer::default(),
        address_request: None,
        _following: Errand::start(follow),
        audience,
    };
    projector.assemble();
    Opened { element: projector.element.clone(), title, screen: Box::new(projector) }
}

fn with(work: impl FnOnce(&mut Projector) + 'static) {
    screen::with(work);
}

/// Leaves the element alone if it says that already, which spares a layout and a screen reader's repetition.
fn put_text(element: &El, words: &str) {
    if element.text_content().as_deref() != Some(words) {
        element.set_text(words);
    }
}

async fn find_address(audience: Rc<Audience>) {
    let address = audience.address_for_others(&route::own_address()).await;
    with(|projector| projector.invitation.show_address(address));
}

fn toggle_full_screen() {
    match supports(&document(), "fullscreenElement") {
        true => call(&document(), "exitFullscreen"),
        false => call(&root(), "requestFullscreen"),
    };
}

fn opening(round: &Round) -> Option<Record> {
    Record::new(round.kind, round.setup.as_deref()?, 0).ok()
}

impl Projector {
    fn assemble(&self) {
        let tools = el("div.desk")
            .child(&widgets::icon_only("a", icons::BACK, shell::home()).attr("href", &route::to(&[])))
            .child(&header::language_switch(self.cx));
        if supports(&document(), "fullscreenEnabled") {
            tools.add(&widgets::icon_only("button", FULL_SCREEN, text::full_screen()).on_click(toggle_full_screen));
        }
        tools.add(&self.connection);
        if let Some(controls) = &self.controls {
            tools.add(&controls.element);
            self.places.on_pick(players::open_one);
        }
        let top = el("header").child(&self.heading).child(&self.clock).child(&self.invitation.brief);
        let countdown =
            el("div.countdown").child(&el("h2").text(text::get_ready())).child(&self.countdown).child(&self.how_to);
        let results = el("div.honours").child(&self.podium.element).child(&self.rerun.element);
        let scene = [&self.invitation.full, &countdown, &self.leaders.element, &results, &self.places.element];
        let scene = scene.into_iter().fold(el("div.scene"), El::child);
        [&tools, &top, &scene].into_iter().for_each(|part| self.element.add(part));
    }

    fn see(&mut self, sighting: Sighting) {
        put_text(&self.connection, if sighting == Sighting::CutOff { text::cut_off() } else { "" });
        self.element.flag("data-cut-off", sighting == Sighting::CutOff);
        match sighting {
            Sighting::Room(room, offset) => {
                self.offset = offset;
                self.address_request.get_or_insert_with(|| Errand::start(find_address(self.audience.clone())));
                self.show(*room);
            }
            Sighting::CutOff => self.address_request = None,
            Sighting::Gone => {
                dialog::close();
                screen::show(failure::open(text::gone(), &fill(text::gone_why(), &[&self.code]), ""));
            }
        }
    }

    fn show(&mut self, room: RoomView) {
        let (scene, before) = (Scene::of(&room), self.room.take());
        let number = |room: &RoomView| room.round.as_ref().map(|round| round.number);
        if before.as_ref().is_none_or(|before| number(before) != number(&room) || before.title != room.title) {
            self.name_round(&room);
            self.leaders.start(room.round.as_ref().and_then(opening));
        }
        self.element.set("data-scene", scene.name());
        self.element.flag("data-crowd", room.standings.len() > places::MOST_RANKED);
        self.invitation.show_lock(room.locked);
        self.places.show(&room, scene);
        if scene == Scene::Race {
            self.leaders.show(&room);
        }
        let winner = room.standings.first().filter(|first| scene == Scene::Results && first.score > 0);
        self.podium.show(&room, scene == Scene::Results);
        self.rerun.show(self.cx, &self.audience, number(&room).zip(winner.map(|winner| winner.id.clone())));
        self.controls.iter().for_each(|controls| controls.show(&room));
        if before.is_some_and(|before| Scene::of(&before) != scene) {
            toast::announce(&match (scene, winner) {
                (Scene::Results, Some(winner)) => fill(text::winner_is(), &[&winner.name]),
                (Scene::Results, None) => text::nobody_scored().into(),
                (Scene::Race, _) => text::go().into(),
                _ => text::get_ready().into(),
            });
        }
        self.room = Some(room);
        self.tick();
    }

    fn name_round(&self, room: &RoomView) {
        let Some(round) = &room.round else {
            return self.heading.set_text(if room.title.is_empty() { text::lobby() } else { &room.title });
        };
        let game = self.cx.game_of(round.kind);
        let mode = match opening(round).and_then(|record| Session::replay(&record).ok()) {
            Some(session) => game.view.setup_name(&session),
            None if round.levels == Some(1) => text::one_level().into(),
            None => count(text::levels_in_round(), &[round.levels.unwrap_or(0)]),
        };
        self.heading.clear();
        self.heading.add(&el("span").text(&[&count(text::round(), &[round.number]), " · ", game.name(), " "].concat()));
        self.heading.add(&el("small").text(&mode));
        self.how_to.set_text((game.how_to)());
    }

    /// Shows the time, which runs on while the server is out of reach, and waits for its next second.
    fn tick(&mut self) {
        let Some((phase, round)) = self.room.as_ref().and_then(|room| Some((room.phase, room.round.as_ref()?))) else {
            return;
        };
        let now = (time::now() as u64).saturating_add_signed(self.offset);
        let until_start = round.starts_at.saturating_sub(now);
        let left = if phase == Phase::Ended { 0 } else { round.ends_at.saturating_sub(now.max(round.starts_at)) };
        let seconds = left.div_ceil(1000);
        put_text(&self.clock, &if left == 0 { text::time_up().into() } else { time::stopwatch(seconds * 1000) });
        self.clock.set(
            "data-left",
            if left == 0 {
                "none"
            } else if seconds <= 10 {
                "little"
            } else {
                "plenty"
            },
        );
        let number = if until_start == 0 { text::go().into() } else { until_start.div_ceil(1000).to_string() };
        if self.countdown.text_content().as_ref() != Some(&number) {
            // A new element starts its animation afresh.
            self.countdown.clear();
            self.countdown.add(&el("span").text(&number));
        }
        if left > 0 {
            let wait = if until_start > 0 { until_start } else { left } % 1000;
            self.next_second.set(wait as u32 + 5, || with(Projector::tick));
        }
    }
}

impl Screen for Projector {
    fn fit(&mut self) {
        self.leaders.paint();
        self.rerun.fit();
    }

    fn frame(&mut self, now: f64) -> bool {
        self.rerun.frame(now)
    }

    fn is_between_games(&self) -> bool {
        self.room.as_ref().is_none_or(|room| matches!(Scene::of(room), Scene::Lobby | Scene::Results))
    }
}
