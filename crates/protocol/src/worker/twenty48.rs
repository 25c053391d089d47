//! The coach of 2048. A board travels as a byte a cell: its tile's exponent, or 0.

use gezi_json::{Json, Object, array, numbers};
use gezi_rules::Direction;
use gezi_rules::twenty48::{Board, Setup, Tile};

use super::{Message, Reason, Task, argument, direction, json, list, number, parse_arguments};

/// Shares from 0 to 1 travel in millionths.
pub const WHOLE: u64 = 1_000_000;
/// A smaller loss is not worth the player's time.
pub const NOTABLE_LOSS: u64 = WHOLE / 1000;
/// Added to a move's direction if the player did not choose it.
const UNJUDGED: u8 = 8;
/// Not an answer: `worker.js` then fetches the [`Weights`], hands them over, and runs the task again.
pub const NEEDS_WEIGHTS: &str = r#"{"needs":"weights"}"#;

/// All that the engine learns of a game besides its boards, and so no seed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question {
    pub rows: u8,
    pub cols: u8,
    /// The JSON of the setup's table of new tiles.
    pub spawn: String,
    pub tiles_per_move: u64,
    /// How much to search for each move.
    pub nodes: u64,
}

impl Question {
    pub fn new(setup: &Setup, nodes: u64) -> Question {
        let pair = |&(tile, weight): &(Tile, u32)| numbers(&mut [tile.value(), weight.into()].into_iter());
        Question {
            rows: setup.grid.rows() as u8,
            cols: setup.grid.cols() as u8,
            spawn: array(&mut setup.spawn.iter().map(pair)),
            tiles_per_move: setup.tiles_per_move.into(),
            nodes,
        }
    }

    pub fn cells(&self) -> usize {
        usize::from(self.rows) * usize::from(self.cols)
    }

    fn write(&self) -> String {
        Object::new()
            .number("cols", self.cols.into())
            .number("rows", self.rows.into())
            .raw("spawn", &self.spawn)
            .number("tiles_per_move", self.tiles_per_move)
            .number("nodes", self.nodes)
            .finish()
    }

    fn read(arguments: &str) -> Result<Question, String> {
        let arguments = parse_arguments(arguments)?;
        let side = |name| argument(arguments, name, |side| number(side).filter(|&side: &u8| side > 0));
        let count = |name| argument(arguments, name, |count| count.as_u64().filter(|&count| count > 0));
        Ok(Question {
            rows: side("rows")?,
            cols: side("cols")?,
            spawn: argument(arguments, "spawn", |spawn| Some(spawn.text().into()))?,
            tiles_per_move: count("tiles_per_move")?,
            nodes: count("nodes")?,
        })
    }
}

/// Finds the best move on one board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Advise {
    pub question: Question,
    pub board: Vec<u8>,
}

impl Advise {
    pub fn new(question: Question, board: &Board) -> Advise {
        Advise { question, board: exponents(board).collect() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Advice {
    pub best: Direction,
    /// A share for each direction. `None` where nothing slides.
    pub outlook: [Option<u64>; 4],
    /// Each worker says once that it has to do without the weights.
    pub weights_failed: bool,
}

impl Task for Advise {
    const NAME: &'static str = "advise";
    type Progress = ();
    type Answer = Advice;

    fn arguments(&self) -> String {
        self.question.write()
    }

    fn bytes(&self) -> &[u8] {
        &self.board
    }

    fn read(arguments: &str, board: Vec<u8>) -> Result<Self, String> {
        let question = Question::read(arguments)?;
        if board.len() == question.cells() { Ok(Advise { question, board }) } else { Err("not one board".into()) }
    }
}

impl Message for Advice {
    fn write(&self) -> String {
        Object::new()
            .bool("weights_failed", self.weights_failed)
            .number("best", self.best as u64)
            .raw("outlook", &array(&mut self.outlook.into_iter().map(share_or_null)))
            .finish()
    }

    fn read(text: &str) -> Option<Self> {
        let answer = json(text)?;
        Some(Advice {
            best: direction(answer.get("best")?)?,
            outlook: list(answer.get("outlook")?, |share| Some(share.as_u64()))?.try_into().ok()?,
            weights_failed: answer.get_bool("weights_failed")?,
        })
    }
}

/// Judges the moves of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Review {
    question: Question,
    /// For each move, the board before it and then its direction.
    moves: Vec<u8>,
}

impl Review {
    /// With no moves yet.
    pub fn new(question: Question) -> Review {
        Review { question, moves: Vec::new() }
    }

    pub fn push(&mut self, before: &Board, played: Direction, is_judged: bool) {
        self.moves.extend(exponents(before).chain([played as u8 | if is_judged { 0 } else { UNJUDGED }]));
    }

    pub fn question(&self) -> &Question {
        &self.question
    }

    /// Each move with the board before it, and whether it is judged.
    pub fn moves(&self) -> impl Iterator<Item = (&[u8], Direction, bool)> {
        self.moves.chunks_exact(self.question.cells() + 1).map_while(|bytes| {
            let (&played, board) = bytes.split_last()?;
            Some((board, *Direction::ALL.get(usize::from(played & !UNJUDGED))?, played & UNJUDGED == 0))
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MovesDone(pub usize);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Findings {
    /// A share. `None` if no move was a choice.
    pub accuracy: Option<u64>,
    /// One for each move.
    pub verdicts: Vec<Verdict>,
    /// Places in `verdicts`, worst first.
    pub costliest: Vec<usize>,
    /// The place at which a sound position first went wrong.
    pub turning_point: Option<usize>,
    pub nodes: u64,
    pub ms: u64,
    /// As in [`Advice`].
    pub weights_failed: bool,
}

/// What the coach makes of the four moves on one board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// A share for each direction. `None` where nothing slides.
    pub outlooks: [Option<u64>; 4],
    pub best: Direction,
    /// Where the move played was a mistake, what speaks against each direction. Otherwise empty.
    pub reasons: Vec<Option<Reason>>,
}

impl Verdict {
    /// How the game stands before the move.
    pub fn outlook(&self) -> u64 {
        self.outlooks[self.best as usize].unwrap_or(0)
    }

    /// How much of that a move gives away.
    pub fn loss(&self, direction: Direction) -> u64 {
        self.outlook().saturating_sub(self.outlooks[direction as usize].unwrap_or(0))
    }

    pub fn reason(&self, direction: Direction) -> Option<Reason> {
        *self.reasons.get(direction as usize)?
    }

    /// JSON, which drills store too.
    pub fn write(&self) -> String {
        let outlooks = array(&mut self.outlooks.into_iter().map(share_or_null));
        let reasons = array(&mut self.reasons.iter().map(|reason| reason.map_or("null".into(), Reason::write)));
        array(&mut [(self.best as u8).to_string(), outlooks, reasons].into_iter())
    }

    pub fn read(json: Json) -> Option<Verdict> {
        let mut parts = json.items()?;
        Some(Verdict {
            best: direction(parts.next()?)?,
            outlooks: list(parts.next()?, |share| Some(share.as_u64()))?.try_into().ok()?,
            reasons: parts.next()?.items()?.take(Direction::ALL.len()).map(Reason::read).collect(),
        })
    }
}

impl Task for Review {
    const NAME: &'static str = "review";
    type Progress = MovesDone;
    type Answer = Findings;

    fn arguments(&self) -> String {
        self.question.write()
    }

    fn bytes(&self) -> &[u8] {
        &self.moves
    }

    fn read(arguments: &str, moves: Vec<u8>) -> Result<Self, String> {
        let review = Review { question: Question::read(arguments)?, moves };
        let sound = review.moves().count();
        if sound * (review.question.cells() + 1) == review.moves.len() {
            Ok(review)
        } else {
            Err(format!("move {} is not a board and a direction", sound + 1))
        }
    }
}

impl Message for MovesDone {
    fn write(&self) -> String {
        self.0.to_string()
    }

    fn read(text: &str) -> Option<Self> {
        number(json(text)?).map(MovesDone)
    }
}

impl Message for Findings {
    fn write(&self) -> String {
        Object::new()
            .bool("weights_failed", self.weights_failed)
            .raw("accuracy", &share_or_null(self.accuracy))
            .raw("costliest", &numbers(&mut self.costliest.iter().map(|&index| index as u64)))
            .raw("turning_point", &share_or_null(self.turning_point.map(|index| index as u64)))
            .number("nodes", self.nodes)
            .number("ms", self.ms)
            .raw("verdicts", &array(&mut self.verdicts.iter().map(Verdict::write)))
            .finish()
    }

    fn read(text: &str) -> Option<Self> {
        let answer = json(text)?;
        let verdicts = list(answer.get("verdicts")?, Verdict::read)?;
        Some(Findings {
            accuracy: answer.get("accuracy")?.as_u64(),
            costliest: list(answer.get("costliest")?, |index| number(index).filter(|&index| index < verdicts.len()))?,
            turning_point: number(answer.get("turning_point")?).filter(|&index| index < verdicts.len()),
            verdicts,
            nodes: answer.get_u64("nodes")?,
            ms: answer.get_u64("ms")?,
            weights_failed: answer.get_bool("weights_failed")?,
        })
    }
}

/// Starts the coach with these weights. If they are unsound, the task fails and the coach does without.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights {
    pub file: Vec<u8>,
}

impl Task for Weights {
    const NAME: &'static str = "weights";
    type Progress = ();
    type Answer = ();

    fn bytes(&self) -> &[u8] {
        &self.file
    }

    fn read(_: &str, file: Vec<u8>) -> Result<Self, String> {
        Ok(Weights { file })
    }
}

fn exponents(board: &Board) -> impl Iterator<Item = u8> {
    board.grid().cells().map(|cell| board.tile(cell).map_or(0, Tile::exponent))
}

fn share_or_null(share: Option<u64>) -> String {
    share.map_or("null".into(), |share| share.to_string())
}
