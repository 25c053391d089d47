//! Each of the worker's messages, against its text on the wire and back.

use std::fmt::Debug;

use gezi_protocol::worker::*;
use gezi_rules::Direction::{Down, Left, Right, Up};
use gezi_rules::twenty48::Twenty48;
use gezi_rules::{GameKind, Record, Session, snake, twenty48};

const QUESTION: &str = r#"{"cols":4,"rows":3,"spawn":[[2,9],[4,1]],"tiles_per_move":1,"nodes":500}"#;
const EXPONENTS: [u8; 12] = [1, 0, 0, 0, 0, 3, 4, 0, 0, 0, 0, 11];

#[track_caller]
fn request<T: Task + Debug + PartialEq>(task: T, name: &str, arguments: &str, bytes: &[u8]) {
    assert_eq!((T::NAME, task.arguments().as_str(), task.bytes()), (name, arguments, bytes));
    assert_eq!(T::read(arguments, bytes.into()), Ok(task));
    let cause = "a \"cause\"\nof its own";
    assert_eq!(read_answer::<T>(&failure_text(cause)).err(), Some(Failure::Refused(cause.into())));
    for text in ["", "[", NEEDS_WEIGHTS] {
        assert_eq!(read_answer::<T>(text).err(), Some(Failure::Unreadable(text.into())));
    }
}

#[track_caller]
fn message<M: Message + Debug + PartialEq>(message: M, text: &str) {
    assert_eq!(message.write(), text);
    assert_eq!(M::read(text), Some(message));
}

fn start(kind: &'static GameKind, setup: &str) -> Session {
    Session::replay(&Record::new(kind, setup, 7).unwrap()).unwrap()
}

fn question_and_board() -> (Question, twenty48::Board) {
    let session = start(&twenty48::KIND, r#"{"board":[[2,0,0,0],[0,8,16,0],[0,0,0,2048]],"spawn":[[2,9],[4,1]]}"#);
    let game: &Twenty48 = session.game_as().unwrap();
    (Question::new(game.setup(), 500), game.board().clone())
}

#[test]
fn read_levels() {
    request(ReadLevels { file: vec![0xff, b'#'] }, "read_levels", "{}", b"\xff#");
    let broken = vec![
        BrokenLevel { index: 1, line: 4, board: Some("#\n@".into()) },
        BrokenLevel { index: 3, line: 9, board: None },
    ];
    message(
        FileContent::Levels {
            collection: "{}\n{\"a\":1}\n".into(),
            broken,
            doubts: vec![FileDoubt { line: 7, guess: Guess::Rule }],
        },
        concat!(
            r##"{"problems":[{"index":1,"line":4,"board":"#\n@"},{"index":3,"line":9}],"doubts":[{"line":7,"guess":2}]}"##,
            "\n{}\n{\"a\":1}\n"
        ),
    );
    let maps = vec![NumericMap { cells: vec![0, 7], width: Some(2) }, NumericMap { cells: vec![1], width: None }];
    message(FileContent::Maps(maps), r#"{"maps":[{"cells":[0,7],"width":2},{"cells":[1]}]}"#);
    for (reason, fields) in [
        (FileRefusal::TooLarge, r#""kind":"bytes","line":0"#),
        (FileRefusal::TooManyLines, r#""kind":"lines","line":0"#),
        (FileRefusal::TooManyLevels { line: 1 }, r#""kind":"levels","line":1"#),
        (FileRefusal::TooManyCells { line: 2 }, r#""kind":"cells","line":2"#),
        (FileRefusal::TooDeep { line: 3 }, r#""kind":"depth","line":3"#),
        (
            FileRefusal::NotANumber { line: 4, cell: 5, text: "x".into() },
            r#""cell":5,"text":"x","kind":"number","line":4"#,
        ),
    ] {
        message(FileContent::Refused { reason, cause: "no".into() }, &format!(r#"{{"error":"no",{fields}}}"#));
    }
}

#[test]
fn write_levels() {
    let task = WriteLevels { format: "sok".into(), collection: "{}\n{}".into() };
    request(task, "write_levels", r#"{"format":"sok"}"#, b"{}\n{}");
    message(LevelFile { text: "格\n".into() }, r#"{"text":"格\n"}"#);
}

#[test]
fn solve() {
    request(Solve { board: "@$.".into(), seconds: 60 }, "solve", r#"{"board":"@$.","seconds":60}"#, &[]);
    message(SearchProgress { ms: 250, positions: 9 }, r#"{"ms":250,"positions":9}"#);
    for (finding, text) in [
        (
            Finding::Solved { steps: vec![Up, Down, Left, Right], pushes: 2 },
            r#"{"ms":5,"status":"solved","steps":"UDLR","pushes":2}"#,
        ),
        (Finding::Unsolvable, r#"{"ms":5,"status":"unsolvable"}"#),
        (Finding::GaveUp, r#"{"ms":5,"status":"gave_up"}"#),
    ] {
        message(SearchResult { finding, ms: 5 }, text);
    }
}

#[test]
fn shorten() {
    let task = Shorten { board: "@$.".into(), steps: vec![Right], for_pushes: true, seconds: 9 };
    request(task, "shorten", r#"{"board":"@$.","steps":"R","for_pushes":true,"seconds":9}"#, &[]);
    message(Shortened { steps: vec![Up, Left], pushes: 1, ms: 5 }, r#"{"ms":5,"steps":"UL","pushes":1}"#);
}

#[test]
fn generate() {
    request(Generate { difficulty: 5, seed: 12 }, "generate", r#"{"difficulty":5,"seed":12}"#, &[]);
    message(
        NewLevel { board: "@$.".into(), steps: vec![Right], pushes: 1 },
        r#"{"board":"@$.","steps":"R","pushes":1}"#,
    );
}

#[test]
fn advise() {
    let (question, board) = question_and_board();
    request(Advise::new(question, &board), "advise", QUESTION, &EXPONENTS);
    message(
        Advice { best: Left, outlook: [Some(0), None, Some(WHOLE), Some(7)], weights_failed: true },
        r#"{"weights_failed":true,"best":2,"outlook":[0,null,1000000,7]}"#,
    );
}

#[test]
fn review() {
    let (question, board) = question_and_board();
    let mut review = Review::new(question);
    review.push(&board, Right, true);
    review.push(&board, Down, false);
    assert_eq!(review.moves().collect::<Vec<_>>(), [(&EXPONENTS[..], Right, true), (&EXPONENTS[..], Down, false)]);
    request(review, "review", QUESTION, &[&EXPONENTS[..], &[3], &EXPONENTS, &[9]].concat());
    message(MovesDone(17), "17");
    let reasons = vec![None, Some(Reason::MissedMerge { tile: 64 })];
    for (accuracy, written) in [(None, "null"), (Some(5), "5")] {
        let verdicts =
            vec![Verdict { best: Right, outlooks: [None, Some(1), None, Some(8)], reasons: reasons.clone() }];
        message(
            Findings {
                accuracy,
                verdicts,
                costliest: vec![0],
                turning_point: Some(0),
                nodes: 6,
                ms: 7,
                weights_failed: false,
            },
            &format!(
                r#"{{"weights_failed":false,"accuracy":{written},"costliest":[0],"turning_point":0,"nodes":6,"ms":7,"verdicts":[[3,[null,1,null,8],[null,{{"missed_merge":[64]}}]]]}}"#
            ),
        );
    }
}

#[test]
fn every_reason_keeps_its_name_and_figures() {
    for (reason, written) in [
        (Reason::Risk { moves: 1, chance: 3, otherwise: 2 }, r#"{"risk":[1,3,2]}"#),
        (Reason::LeavesCorner { tile: 64, kept_out: 3 }, r#"{"leaves_corner":[64,3]}"#),
        (Reason::ForcedOut { tile: 64, chance: 3, otherwise: 2 }, r#"{"forced_out":[64,3,2]}"#),
        (Reason::MissedMerge { tile: 64 }, r#"{"missed_merge":[64]}"#),
        (Reason::Wedged { tile: 2, among: 64 }, r#"{"wedged":[2,64]}"#),
        (Reason::Parted { tile: 64 }, r#"{"parted":[64]}"#),
        (Reason::MissedCorner { tile: 64 }, r#"{"missed_corner":[64]}"#),
        (Reason::Cramped { empty: 1, otherwise: 3 }, r#"{"cramped":[1,3]}"#),
    ] {
        assert_eq!(reason.write(), written);
        assert_eq!(Reason::read(gezi_json::Json::parse(written).unwrap()), Some(reason));
    }
}

#[test]
fn route() {
    let setup = r#"{"cols":6,"rows":5,"fruits":1,"wrap":true,"obstacles":[0],"body":[9,8,7]}"#;
    let session = start(&snake::KIND, setup);
    let game: &snake::Snake = session.game_as().unwrap();
    let fruit = game.fruits().next().unwrap().0;
    request(Route::new(game), "route", &format!(r#"{{"setup":{setup},"fruits":[{fruit}]}}"#), &[]);
    message(Ticks(vec![Up, Right]), r#"{"route":[0,3]}"#);
}

#[test]
fn weights() {
    request(Weights { file: vec![1, 2] }, "weights", "{}", &[1, 2]);
    message((), "{}");
}

#[test]
fn a_faulty_request_is_refused_with_its_cause() {
    let second_move = |rest: &[u8]| Review::read(QUESTION, [&EXPONENTS[..], &[0], rest].concat()).unwrap_err();
    for (cause, words) in [
        (Solve::read("{", vec![]).unwrap_err(), "not valid JSON"),
        (Solve::read(r#"{"board":"@"}"#, vec![]).unwrap_err(), "seconds"),
        (Shorten::read(r#"{"board":"@","steps":"X"}"#, vec![]).unwrap_err(), "steps"),
        (Generate::read(r#"{"difficulty":257,"seed":1}"#, vec![]).unwrap_err(), "1 to 5"),
        (Route::read(r#"{"setup":{},"fruits":[65536]}"#, vec![]).unwrap_err(), "fruits"),
        (Advise::read(&QUESTION.replace(":4,", ":0,"), vec![]).unwrap_err(), "cols"),
        (Advise::read(QUESTION, vec![0; 11]).unwrap_err(), "board"),
        (second_move(&EXPONENTS), "move 2"),
        (second_move(&[4; 13]), "move 2"),
    ] {
        assert!(cause.contains(words), "{cause}");
    }
}

#[test]
fn an_answer_that_the_page_could_not_use_is_unreadable() {
    assert_eq!(Ticks::read(r#"{"route":[]}"#), None);
    assert_eq!(Ticks::read(r#"{"route":[4]}"#), None);
    assert_eq!(Advice::read(r#"{"weights_failed":false,"best":0,"outlook":[1,2,3]}"#), None);
    let beyond = r#"{"weights_failed":false,"accuracy":1,"costliest":[1],"turning_point":null,"nodes":1,"ms":1,"verdicts":[[0,[1,1,1,1],[]]]}"#;
    assert!(Findings::read(&beyond.replace("[1],", "[0],")).is_some());
    assert_eq!(Findings::read(beyond), None);
}
