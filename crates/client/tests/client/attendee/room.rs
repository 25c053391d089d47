//! A room with one player and one round, on a network that comes and goes.

use gezi_client::fake::World;
use gezi_client::platform::{Http, Request, Response, Task};
use gezi_json::{Json, Object};
use gezi_rules::{GameKind, Record, Session, Status, sokoban};
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

/// The server's clock is so far ahead of the phone's.
const AHEAD_MS: u64 = 3_600_000;
pub const COUNTDOWN_MS: u64 = 4000;
pub const ROUND_MS: u64 = 60_000;

pub struct Room {
    world: World,
    kind: &'static GameKind,
    setup: String,
    starts_at: u64,
    /// Requests hang, as when the Wi-Fi goes.
    pub is_away: Cell<bool>,
    pub loses_answers: Cell<bool>,
    pub has_removed_player: Cell<bool>,
    pub requests: Cell<usize>,
    /// With the highest `seq` of each.
    pub games: RefCell<BTreeMap<u64, (Session, u64)>>,
    pub solved: RefCell<Vec<u64>>,
}

pub struct Network(pub Rc<Room>);

impl Room {
    /// The countdown starts now. Sokoban has this level three times.
    pub fn new(world: &World, kind: &'static GameKind, setup: &str) -> Rc<Room> {
        let (is_away, loses_answers, has_removed_player, requests, games, solved) = Default::default();
        let (world, setup, starts_at) = (world.clone(), setup.into(), world.timestamp() + AHEAD_MS + COUNTDOWN_MS);
        Rc::new(Room {
            world,
            kind,
            setup,
            starts_at,
            is_away,
            loses_answers,
            has_removed_player,
            requests,
            games,
            solved,
        })
    }

    pub fn now(&self) -> u64 {
        self.world.timestamp() + AHEAD_MS
    }

    pub fn actions(&self, game: u64) -> String {
        self.games.borrow()[&game].0.record().actions().into()
    }

    fn answer(&self, request: &Request) -> (u16, Object) {
        let body = Json::parse(request.body.as_deref().unwrap_or("{}")).unwrap();
        let (ends_at, has_levels) = (self.starts_at + ROUND_MS, self.kind == &sokoban::KIND);
        let state = ["countdown", "playing", "ended"]
            [[self.starts_at, ends_at].iter().filter(|&&time| time <= self.now()).count()];
        match request.path.rsplit('/').next().unwrap() {
            "players" => (201, Object::new().number("id", 1).string("token", "secret")),
            _ if self.has_removed_player.get() => (401, Object::new().string("code", "bad_token")),
            "me" => {
                let me = Object::new().string("state", state).number("round", 1).string("game", self.kind.id());
                let me = me.number("now", self.now()).number("starts_at", self.starts_at).number("ends_at", ends_at);
                let me = me.string("name", "Ada").number("rank", 1).number("score", 0).number("players", 1);
                (200, if has_levels { me.number("levels", 3) } else { me })
            }
            "games" if state != "playing" => (409, Object::new().string("code", "not_playing")),
            "games" => {
                let index = body.get_u64(if has_levels { "level" } else { "try" }).unwrap();
                let opening =
                    Session::replay(&Record::new(self.kind, &self.setup, if has_levels { 0 } else { index }).unwrap());
                let record = self.games.borrow_mut().entry(index).or_insert((opening.unwrap(), 0)).0.record();
                (200, Object::new().number("game", index).raw("record", &record.to_json()))
            }
            _ => self.take_moves(body, self.now() > ends_at + 2000),
        }
    }

    fn take_moves(&self, body: Json, is_late: bool) -> (u16, Object) {
        let (id, from) = (body.get_u64("game").unwrap(), body.get_u64("from").unwrap() as usize);
        let mut games = self.games.borrow_mut();
        let (game, highest) = games.get_mut(&id).unwrap();
        let length = Object::new().number("length", game.cursor() as u64);
        if is_late || from > game.cursor() {
            return (409, length.string("code", if is_late { "round_over" } else { "gap" }));
        }
        let actions = game.write_actions(0..from) + &body.get_string("actions").unwrap();
        let sent = Session::replay(&game.record().with_actions(actions)).unwrap();
        match body.get_u64("seq") {
            Some(seq) if seq > *highest => (*game, *highest) = (sent, seq),
            None if sent.steps().starts_with(game.steps()) => *game = sent,
            None if !game.steps().starts_with(sent.steps()) => return (409, length.string("code", "changed")),
            _ => {}
        }
        self.solved.borrow_mut().extend((game.game().status() == Status::Won).then_some(id));
        (200, Object::new().number("length", game.cursor() as u64))
    }
}

impl Http for Network {
    fn send(&self, request: Request) -> Task<Result<Response, String>> {
        let room = self.0.clone();
        Box::pin(async move {
            room.requests.update(|requests| requests + 1);
            room.world.sleep(if room.is_away.get() { 600_000 } else { 20 }).await;
            let (status, body) = room.answer(&request);
            room.world.sleep(20).await;
            let is_lost = room.loses_answers.get() && room.world.one_in(2);
            if is_lost { Err("lost".into()) } else { Ok(Response { status, body: body.finish(), retry_after: 0 }) }
        })
    }
}
