//! One try or level of a round: what the player has played, and how much of that the server has.

use crate::game::{SavedGame, achievement};
use crate::key::GameId;
use crate::start::StartingPoint;
use gezi_json::{Json, Object};
use gezi_protocol::is_puzzle;
use gezi_rules::{Record, Session, Status};

/// Keeps a request small after a long time without a network.
const ACTIONS_A_REQUEST: usize = 2000;

pub struct Attempt {
    pub round: u64,
    /// The try or the level, from 0.
    pub index: u64,
    /// The server's id for it, as JSON.
    pub id: String,
    pub start: StartingPoint,
    pub has_ended: bool,
    /// A level stays solved, whatever is played in it later.
    pub is_solved: bool,
    pub is_assisted: bool,
    /// The server has other moves for it, or refuses these, so nothing more is sent.
    pub is_refused: bool,
    /// The moves that count, up to its cursor.
    line: Session,
    /// How many of those the server is known to have.
    counted: usize,
    /// The game whose earlier moves are in the line already.
    followed: Option<GameId>,
    /// A solution that the player left before it was sent.
    unsent_solution: Option<Session>,
}

/// Moves on their way to the server.
pub struct Parcel {
    pub from: usize,
    pub to: usize,
    pub actions: String,
}

impl Attempt {
    /// `opening` has no actions.
    pub fn new(round: u64, index: u64, id: &str, opening: &Record) -> Option<Attempt> {
        let line = Session::replay(opening).ok()?;
        Some(Attempt {
            round,
            index,
            id: id.into(),
            start: StartingPoint::link(line.clone()),
            has_ended: false,
            is_solved: false,
            is_assisted: false,
            is_refused: false,
            line,
            counted: 0,
            followed: None,
            unsent_solution: None,
        })
    }

    pub fn read(json: Json) -> Option<Attempt> {
        let opening = Record::from_json(json.get("record")?.text()).ok()?;
        let attempt = Attempt::new(json.get_u64("round")?, json.get_u64("index")?, json.get("id")?.text(), &opening)?;
        let unsent_solution =
            json.get_string("solution").and_then(|moves| Session::replay(&opening.with_actions(moves)).ok());
        Some(Attempt { is_solved: json.get_bool("solved")?, unsent_solution, ..attempt })
    }

    pub fn to_json(&self) -> String {
        let json = Object::new().number("round", self.round).number("index", self.index).raw("id", &self.id);
        let json = self
            .unsent_solution
            .iter()
            .fold(json, |json, solution| json.string("solution", solution.record().actions()));
        json.bool("solved", self.is_solved).raw("record", &self.line.opening().to_json()).finish()
    }

    pub fn is_level(&self) -> bool {
        is_puzzle(self.line.kind())
    }

    pub fn length(&self) -> usize {
        self.line.cursor()
    }

    pub fn score(&self) -> u64 {
        self.line.game().score()
    }

    /// Another tab may have taken the game another way, which may be the one that the server has.
    pub fn expect_any_game(&mut self) {
        (self.followed, self.is_refused) = (None, false);
    }

    /// What its [JSON](Self::to_json) has that can change.
    pub fn summary(&self) -> (bool, Option<usize>) {
        (self.is_solved, self.unsent_solution.as_ref().map(Session::cursor))
    }

    pub fn follow(&mut self, game: &SavedGame) {
        let (session, marks) = (game.session(), game.marks());
        let fair = if marks.assisted { marks.helped_at.min(session.cursor()) } else { session.cursor() };
        let (steps, known) = (&session.steps()[..fair], &self.line.steps()[..self.length()]);
        // Only a level's moves can be taken back, so a long game is not compared again at each move.
        let only_grows = !self.is_level() && self.followed.as_ref() == Some(game.id()) && known.len() <= steps.len();
        let common = if only_grows {
            known.len()
        } else {
            known.iter().zip(steps).take_while(|(known, step)| known.action == step.action).count()
        };
        let is_best =
            self.unsent_solution.as_ref().is_none_or(|earlier| achievement(&self.line).0 < achievement(earlier).0);
        if common < known.len() && self.holds_solution() && self.counted < known.len() && is_best {
            self.unsent_solution = Some(self.line.clone());
        }
        self.line.seek(common);
        steps[common..].iter().for_each(|step| _ = self.line.play(step.action));
        self.counted = self.counted.min(common);
        (self.followed, self.has_ended, self.is_assisted) = (Some(game.id().clone()), game.has_ended(), marks.assisted);
        self.is_solved |= self.holds_solution();
    }

    fn holds_solution(&self) -> bool {
        self.is_level() && self.line.game().status() == Status::Won
    }

    pub fn has_news(&self) -> bool {
        !self.is_refused && (self.counted < self.length() || self.unsent_solution.is_some())
    }

    pub fn parcel(&self) -> Parcel {
        let (line, from, to) = match &self.unsent_solution {
            Some(solution) => (solution, 0, solution.cursor()),
            None => (&self.line, self.counted, self.length().min(self.counted + ACTIONS_A_REQUEST)),
        };
        Parcel { from, to, actions: line.write_actions(from..to) }
    }

    /// The server has taken a parcel. The player may have undone some of it meanwhile.
    pub fn acknowledge(&mut self, parcel: &Parcel) {
        let holds =
            |line: &Session| parcel.to <= line.cursor() && line.write_actions(parcel.from..parcel.to) == parcel.actions;
        if self
            .unsent_solution
            .take_if(|solution| parcel.from == 0 && parcel.to == solution.cursor() && holds(solution))
            .is_some()
        {
            self.counted = 0;
        } else if self.counted == parcel.from && holds(&self.line) {
            self.counted = parcel.to;
        }
    }

    /// The server has fewer moves than it was thought to.
    pub fn start_over(&mut self) {
        self.counted = 0;
    }

    /// How many moves the round has missed, if the server has so many. In a level only a solution matters.
    pub fn missed(&self, length: usize) -> usize {
        match &self.unsent_solution {
            Some(solution) => solution.cursor(),
            None if self.is_level() && (!self.holds_solution() || length == self.length()) => 0,
            None if self.is_level() => self.length() - self.counted,
            None => self.length().saturating_sub(length),
        }
    }
}
