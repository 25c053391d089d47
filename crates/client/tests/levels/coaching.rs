//! What reviews of 2048 know and leave behind: authors, drills, lessons and accuracy.

use crate::Player;
use gezi_client::study::accuracy;
use gezi_client::study::authors::{Author, Authors};
use gezi_client::study::drills::{self, Drill, MAX_DRILLS};
use gezi_client::study::lesson::{Grade, Input, Lesson, State};
use gezi_client::{ActiveGame, NotRead, SavedGame, StartingPoint, history};
use gezi_protocol::worker::{Reason, Verdict};
use gezi_rules::Direction::{self, Down, Left, Right, Up};
use gezi_rules::twenty48::KIND;
use gezi_rules::{Action, Record, Session};

fn session(setup: &str) -> Session {
    Session::replay(&Record::new(&KIND, setup, 1).unwrap()).unwrap()
}

/// Up is not possible, left is best, down is nearly as good, and right was the mistake.
fn drill(number: usize) -> Drill {
    let (first, second) = (2_u64 << (number % 20), 2_u64 << (number / 20 + 20));
    let session = session(&format!(r#"{{"board":[[0,{first},{second},0],[0,0,0,0]]}}"#));
    let reasons = vec![None, None, None, Some(Reason::MissedMerge { tile: 64 })];
    let verdict = Verdict { outlooks: [None, Some(895_000), Some(900_000), Some(500_000)], best: Left, reasons };
    Drill::new(session.game_as().unwrap(), Right, verdict)
}

impl Player {
    fn keep_drills(&self, drills: &[Drill]) {
        self.wait(drills::add(&self.tab.client, drills.to_vec())).unwrap();
        self.browser.world.run_for(100);
    }

    fn due(&self) -> Vec<Drill> {
        self.wait(drills::due(&self.tab.client)).unwrap()
    }

    fn roomy_game(&self) -> ActiveGame {
        let start = StartingPoint::own(session(r#"{"rows":8,"cols":8,"start_tiles":8}"#));
        self.wait(ActiveGame::open(&self.tab.client, start)).unwrap()
    }

    fn accuracies(&self) -> Vec<u64> {
        self.wait(accuracy::all(&self.tab.client)).unwrap().iter().map(|game| game.share).collect()
    }
}

fn slide(game: &mut ActiveGame, author: Author) {
    if author == Author::Coach {
        game.assist();
    }
    assert!(Direction::ALL.into_iter().any(|way| game.play(Action::Go(way)).is_ok()));
    if author == Author::Coach {
        game.note_coach_move();
    }
    game.save();
}

fn authors(game: &SavedGame) -> Vec<Author> {
    (0..game.session().cursor()).map(|cursor| Authors::of(game.marks()).at(cursor)).collect()
}

#[test]
fn a_game_knows_the_coachs_moves_after_a_reload_and_an_export_and_a_copy_owns_only_its_new_ones() {
    let (player, [own, coach]) = (Player::new(), [Author::Player, Author::Coach]);
    let (mut game, played) = (player.roomy_game(), [own, coach, coach, own, own, coach, own]);
    played.into_iter().for_each(|author| slide(&mut game, author));
    drop(game);
    let (other, player) = (player.elsewhere(), player.reload());
    other.import(&player.export());
    assert_eq!([&player, &other].map(|player| authors(player.roomy_game().game())), [played; 2]);

    let mut original = player.roomy_game().session().clone();
    original.seek(2);
    let start = player.wait(history::play_on(&player.tab.client, &original)).unwrap();
    let mut copy = player.wait(ActiveGame::open(&player.tab.client, start)).unwrap();
    [own, coach].into_iter().for_each(|author| slide(&mut copy, author));
    assert_eq!(authors(copy.game()), [Author::Original, Author::Original, own, coach]);
}

#[test]
fn a_lesson_says_at_once_whether_a_move_is_good_as_often_as_it_is_asked() {
    let mut lesson = Lesson::new(vec![drill(0)]).unwrap();
    for (input, state) in [
        (Input::Undo, State::Finding),
        (Input::Play(Up), State::Finding),
        (Input::Play(Right), State::Wrong(Right)),
        (Input::Play(Left), State::Wrong(Right)),
        (Input::Undo, State::Finding),
        (Input::Play(Down), State::Right(Down)),
        (Input::Undo, State::Finding),
        (Input::Reveal, State::Revealed),
        (Input::Play(Left), State::Right(Left)),
        (Input::Next, State::Finished),
        (Input::Undo, State::Finished),
    ] {
        assert_eq!(lesson.allows(input), state != lesson.state(), "{input:?}");
        lesson.take(input);
        assert_eq!(lesson.state(), state);
    }
    assert!(Lesson::new(Vec::new()).is_none());
}

#[test]
fn only_a_good_move_at_the_first_try_passes_and_each_drill_is_graded_once() {
    let (mut lesson, mut graded) = (Lesson::new((0..4).map(drill).collect()).unwrap(), Vec::new());
    let (good, bad) = (Input::Play(Left), Input::Play(Right));
    for tries in
        [&[bad, Input::Undo, good][..], &[Input::Play(Up), good, Input::Undo, bad], &[Input::Reveal, good], &[]]
    {
        for &input in tries.iter().chain(&[Input::Next]) {
            graded.extend(lesson.take(input).map(|(drill, grade)| (drill.clone(), grade)));
        }
    }
    let grades = [Grade::Missed, Grade::Passed, Grade::Missed, Grade::Missed];
    assert_eq!(graded, (0..4).map(drill).zip(grades).collect::<Vec<_>>());
    assert_eq!((lesson.state(), lesson.passed()), (State::Finished, 1));
}

#[test]
fn a_drill_comes_back_until_it_is_passed_in_any_tab_and_after_an_export() {
    let (player, all) = (Player::new(), [0, 1, 2].map(drill));
    all.chunks(1).for_each(|drill| player.keep_drills(drill));
    let (second_tab, other) = (Player::of(&player.browser), player.elsewhere());
    other.import(&player.export());
    assert_eq!(other.due(), all);
    drills::record(&player.tab.client, &all[0], Grade::Missed);
    drills::record(&second_tab.tab.client, &all[1], Grade::Passed);
    let player = player.reload();
    player.keep_drills(&all);
    other.import(&player.export());
    assert_eq!(player.due(), [2, 0].map(drill));
    assert_eq!(other.due(), player.due());
}

#[test]
fn passed_drills_make_room_first_and_a_verdict_on_another_board_is_no_drill() {
    let player = Player::new();
    player.keep_drills(&[drill(0)]);
    player.keep_drills(&(1..MAX_DRILLS).map(drill).collect::<Vec<_>>());
    drills::record(&player.tab.client, &drill(7), Grade::Passed);
    player.keep_drills(&[drill(MAX_DRILLS)]);
    assert_eq!((player.due().len(), &player.due()[0]), (MAX_DRILLS, &drill(0)));
    player.keep_drills(&[drill(MAX_DRILLS + 1)]);
    assert!(player.due().len() == MAX_DRILLS && !player.due().contains(&drill(0)));

    let (other, mut unsound) = (player.elsewhere(), drill(0));
    unsound.verdict.outlooks[Up as usize] = Some(1);
    drills::record(&other.tab.client, &unsound, Grade::Missed);
    assert_eq!(other.due(), []);
    other.browser.failing_reads.set(1);
    assert_eq!(other.wait(drills::add(&other.tab.client, vec![drill(1)])), Err(NotRead));
}

#[test]
fn each_game_has_one_accuracy_and_the_oldest_games_make_room() {
    let player = Player::new();
    let (mut game, second_tab) = (player.roomy_game(), Player::of(&player.browser));
    for (tab, share) in [(&player, 7), (&second_tab, 0)] {
        tab.wait(accuracy::keep(&tab.tab.client, game.game(), share)).unwrap();
        player.browser.world.run_for(100);
    }
    let other = player.elsewhere();
    other.import(&player.export());
    assert_eq!([player.accuracies(), other.accuracies()], [[0]; 2]);
    for share in 1..=accuracy::MAX_GAMES as u64 {
        game.start_again();
        player.wait(accuracy::keep(&player.tab.client, game.game(), share)).unwrap();
    }
    assert!(player.accuracies().len() == accuracy::MAX_GAMES && !player.accuracies().contains(&0));
}
