//! The part of the API that the ranked flow uses, on a network that comes and goes.

use super::items::Items;
use super::world::World;
use crate::platform::{Http, Request, Response, Task};
use crate::ranked::Site;
use gezi_json::{Json, Object, array};
use gezi_protocol::{BoardId, daily_opening, is_puzzle};
use gezi_rules::{Record, Session, Status, sokoban};
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

const MAX_UNUSED: usize = 10;
const MAX_LATE_MS: usize = 20_000;

/// A game that the server has accepted.
#[derive(Clone, Debug)]
pub struct Score {
    pub player: u64,
    pub board: BoardId,
    pub record: Record,
    pub score: u64,
}

struct Ticket {
    player: u64,
    board: BoardId,
    opening: Record,
    game: Option<String>,
}

pub struct Server {
    world: World,
    pub is_away: Cell<bool>,
    /// One answer in so many is lost after the server has acted, or with 0 none.
    pub lost_answers: Cell<usize>,
    /// One request in so many fails on its way. Half of those arrive after all, up to 20 seconds later.
    pub lost_requests: Cell<usize>,
    /// One request in so many arrives a second time, as late as that.
    pub repeats: Cell<usize>,
    /// One answer in so many comes as late as that.
    pub late_answers: Cell<usize>,
    /// By ticket. A level's solution is its own ticket.
    pub scores: RefCell<BTreeMap<String, Score>>,
    /// Every request that has arrived.
    pub log: RefCell<Vec<Request>>,
    /// By player.
    pub items: RefCell<BTreeMap<u64, Items>>,
    /// The bytes that each player may sync.
    pub quota: Cell<usize>,
    tokens: RefCell<BTreeMap<String, u64>>,
    tickets: RefCell<BTreeMap<String, Ticket>>,
}

/// A status and a body, or a status and the code of a refusal.
type Reply = Result<(u16, Object), (u16, &'static str)>;

impl Server {
    pub fn new(world: &World) -> Rc<Server> {
        let (is_away, lost_answers, scores, log, tokens, tickets, items) = Default::default();
        Rc::new(Server {
            world: world.clone(),
            is_away,
            lost_answers,
            lost_requests: Cell::new(0),
            repeats: Cell::new(0),
            late_answers: Cell::new(0),
            scores,
            log,
            tokens,
            tickets,
            items,
            quota: Cell::new(usize::MAX),
        })
    }

    pub fn site(self: &Rc<Self>) -> Site {
        Site { http: Box::new(self.clone()), account_note: "player/".into(), host_presets: Vec::new() }
    }

    /// As when the account is deleted on another device.
    pub fn forget_tokens(&self) {
        self.tokens.take();
    }

    /// As when another device gives them back.
    pub fn void_unused_tickets(&self) {
        self.tickets.borrow_mut().retain(|name, ticket| ticket.board.date().is_some() || self.is_used(name));
    }

    fn is_used(&self, ticket: &str) -> bool {
        self.scores.borrow().contains_key(ticket)
    }

    fn delay(&self) -> Task<()> {
        self.world.sleep(self.world.below(MAX_LATE_MS) as u64)
    }

    /// Nobody waits for the answer.
    fn deliver_late(self: &Rc<Self>, request: &Request) {
        let (this, delay) = (self.clone(), self.delay());
        let (path, token, body) = (request.path.clone(), request.token.clone(), request.body.clone());
        let copy = Request { method: request.method, path, token, body };
        drop(self.world.elsewhere(async move {
            delay.await;
            drop(this.answer(&copy));
        }));
    }

    fn answer(&self, request: &Request) -> Reply {
        let body = Json::parse_around_records(request.body.as_deref().unwrap_or("{}")).unwrap();
        let field = |name| body.get_string(name).unwrap_or_default();
        let player = || {
            request.token.as_ref().and_then(|token| self.tokens.borrow().get(token).copied()).ok_or((401, "bad_token"))
        };
        match (request.method, &request.path.split('/').collect::<Vec<_>>()[..]) {
            ("POST", ["players"]) => Ok(self.sign_in(self.world.new_id())),
            ("POST", ["sessions"]) => {
                Ok(self.sign_in(field("recovery_code").parse().map_err(|_| (401, "bad_recovery_code"))?))
            }
            ("DELETE", ["sessions", "current"]) => {
                self.tokens.borrow_mut().retain(|token, _| Some(token) != request.token.as_ref());
                Ok((204, Object::new()))
            }
            ("POST", ["tickets"]) => {
                self.issue(player()?, BoardId::parse(&field("board")).ok_or((404, "no_such_board"))?)
            }
            ("GET", ["tickets"]) => {
                let unused = self.unused(player()?);
                Ok((200, Object::new().raw("tickets", &array(&mut unused.iter().map(|name| self.json(name).finish())))))
            }
            ("DELETE", ["tickets", name]) => {
                self.check_ticket(player()?, name, None)?;
                (!self.is_used(name)).then(|| self.tickets.borrow_mut().remove(*name)).ok_or((409, "ticket_used"))?;
                Ok((204, Object::new()))
            }
            ("PUT", ["tickets", name, "game"]) => {
                self.check_ticket(player()?, name, Some(field("game")))?;
                let mut tickets = self.tickets.borrow_mut();
                let claim = &mut tickets.get_mut(*name).unwrap().game;
                (claim.is_some() || !self.is_used(name))
                    .then(|| *claim = Some(field("game")))
                    .ok_or((409, "ticket_used"))?;
                Ok((204, Object::new()))
            }
            ("POST", ["scores"]) => self.submit(player()?, body),
            (method, ["sync"]) => {
                let (mut items, mark) = (self.items.borrow_mut(), self.world.random());
                let items = items.entry(player()?).or_default();
                let answer = if method == "PUT" {
                    Some(items.choose(body, mark))
                } else {
                    items.exchange(body, mark, self.quota.get())
                };
                Ok((200, answer.ok_or((409, "own_quota"))?))
            }
            _ => Err((404, "no_such_route")),
        }
    }

    fn sign_in(&self, player: u64) -> (u16, Object) {
        let token = self.world.random().to_string();
        self.tokens.borrow_mut().insert(token.clone(), player);
        let account = Object::new().number("id", player).string("name", "Ada").string("token", &token);
        (201, account.string("recovery_code", &player.to_string()))
    }

    fn unused(&self, player: u64) -> Vec<String> {
        let tickets = self.tickets.borrow();
        tickets
            .iter()
            .filter(|(name, ticket)| ticket.player == player && !self.is_used(name))
            .map(|(name, _)| name.clone())
            .collect()
    }

    fn json(&self, name: &str) -> Object {
        let ticket = &self.tickets.borrow()[name];
        let json = Object::new()
            .string("ticket", name)
            .string("board", ticket.board.as_str())
            .bool("used", self.is_used(name));
        ticket.game.iter().fold(json.raw("record", &ticket.opening.to_json()), |json, game| json.string("game", game))
    }

    fn check_ticket(&self, player: u64, name: &str, game: Option<String>) -> Result<(), (u16, &'static str)> {
        match self.tickets.borrow().get(name) {
            None => Err((404, "no_such_ticket")),
            Some(ticket) if ticket.player != player => Err((403, "not_your_ticket")),
            Some(ticket) if ticket.game.is_some() && game.is_some() && ticket.game != game => Err((409, "ticket_used")),
            Some(_) => Ok(()),
        }
    }

    fn issue(&self, player: u64, board: BoardId) -> Reply {
        let kind = board.game();
        let (name, opening) = match board.date() {
            Some(date) if date != World::today() => return Err((409, "daily_closed")),
            Some(date) if is_puzzle(kind) => {
                let setup = sokoban::setup(gezi_levels::daily(date.day_of_year()).board);
                (format!("{player}-{}", board.as_str()), Record::new(kind, &setup, 0))
            }
            Some(date) => (format!("{player}-{}", board.as_str()), daily_opening(kind, date)),
            None => {
                let preset = kind.presets().into_iter().find(|preset| BoardId::preset(kind, preset) == board);
                let setup = preset.ok_or((404, "no_such_board"))?.setup;
                (format!("{:08}", self.world.new_id()), Record::new(kind, &setup, self.world.random()))
            }
        };
        if self.tickets.borrow().contains_key(&name) {
            return Ok((200, self.json(&name)));
        }
        (self.unused(player).len() < MAX_UNUSED).then_some(()).ok_or((409, "too_many_tickets"))?;
        self.tickets.borrow_mut().insert(name.clone(), Ticket { player, board, opening: opening.unwrap(), game: None });
        Ok((201, self.json(&name)))
    }

    fn submit(&self, player: u64, body: Json) -> Reply {
        let record = Record::from_json(body.get("record").unwrap().text()).unwrap();
        let session = Session::replay(&record).map_err(|_| (422, "bad_record"))?;
        let (name, board) = match body.get_string("ticket") {
            Some(name) => {
                self.check_ticket(player, &name, body.get_string("game"))?;
                let ticket = &self.tickets.borrow()[&name];
                (is_puzzle(record.kind()) || record.seed() == ticket.opening.seed())
                    .then_some(())
                    .ok_or((422, "wrong_game"))?;
                (name, ticket.board.clone())
            }
            None => {
                let board = BoardId::parse(&body.get_string("board").unwrap()).unwrap();
                (format!("{player}-{}-{}", board.as_str(), record.actions()), board)
            }
        };
        if board.is_puzzle() && session.game().status() != Status::Won {
            return Err((422, "not_solved"));
        }
        if self.scores.borrow().get(&name).is_some_and(|earlier| !record.extends(earlier.record.actions())) {
            return Err((409, "ticket_used"));
        }
        self.scores.borrow_mut().insert(name, Score { player, board, record, score: session.game().score() });
        Ok((201, Object::new().number("rank", 1)))
    }
}

impl Http for Rc<Server> {
    fn send(&self, request: Request) -> Task<Result<Response, String>> {
        let this = self.clone();
        self.world.elsewhere(async move {
            let travel = || this.world.sleep(1 + this.world.below(40) as u64);
            travel().await;
            let is_lost = this.world.one_in(this.lost_requests.get());
            if this.world.one_in(if is_lost { 2 } else { this.repeats.get() }) {
                this.deliver_late(&request);
            }
            if is_lost || this.is_away.get() {
                return Err("TypeError: Failed to fetch".into());
            }
            let (status, body) =
                this.answer(&request).unwrap_or_else(|(status, code)| (status, Object::new().string("code", code)));
            this.log.borrow_mut().push(request);
            travel().await;
            if this.world.one_in(this.late_answers.get()) {
                this.delay().await;
            }
            if this.world.one_in(this.lost_answers.get()) {
                return Err("TypeError: Failed to fetch".into());
            }
            Ok(Response { status, body: body.finish(), retry_after: 0 })
        })
    }
}
