use crate::{Player, go};
use gezi_client::fake::World;
use gezi_client::study::reverse::{MAX_REVERSE_STEPS, Refusal, Reverse};
use gezi_client::study::{directions, pulls};
use gezi_rules::Direction::{self, Left, Right};
use gezi_rules::sokoban::{Board, KIND, Sokoban, setup};
use gezi_rules::{Action, Cell, Effect, Record, Session, Status};

const ROOM: &str = "#######\n#     #\n#@$  .#\n#     #\n#######";

fn played(rows: &str, steps: &[Direction]) -> Session {
    let mut session = Session::replay(&Record::new(&KIND, &setup(rows), 0).unwrap()).unwrap();
    steps.iter().for_each(|&step| _ = session.play(Action::Go(step)).unwrap());
    session
}

fn board(session: &Session) -> &Board {
    session.game_as::<Sokoban>().unwrap().board()
}

fn reverse_of(rows: &str) -> Reverse {
    Reverse::new(&rows.parse().unwrap()).unwrap()
}

/// Six cells by six with the walls, and one or two crates, which may start on goals.
fn random_level(world: &World) -> String {
    loop {
        let mut cells: Vec<usize> =
            (0..36).map(|cell| if cell % 6 % 5 == 0 || cell / 6 % 5 == 0 { 6 } else { 0 }).collect();
        let crates = 1 + world.below(2);
        for piece in [vec![2; crates], vec![1; crates], vec![4, 6]].concat() {
            cells[7 + world.below(4) * 6 + world.below(4)] += piece;
        }
        let symbols: Vec<char> = cells.iter().map(|&cell| " .$*@+#".chars().nth(cell).unwrap_or('?')).collect();
        let rows = symbols.chunks(6).map(String::from_iter).collect::<Vec<_>>().join("\n");
        if rows.parse::<Board>().is_ok_and(|level| Reverse::new(&level).is_some()) {
            return rows;
        }
    }
}

fn act_at_random(world: &World, reverse: &mut Reverse) {
    let (cell, before) = (Cell(world.below(36) as u16), reverse.clone());
    let outcome = match world.below(8) {
        0 => reverse.go_to(cell),
        1 => return reverse.undo(),
        2 => return reverse.redo(),
        3 => {
            let Some(&target) = reverse.reach_of(cell).last() else { return };
            reverse.pull_to(cell, target).unwrap();
            return assert!(reverse.has_crate(target) && !reverse.has_crate(cell));
        }
        _ => reverse.step(Direction::ALL[world.below(4)], !world.one_in(4)),
    };
    assert!(outcome.is_ok() || *reverse == before);
}

/// Tries every position of the forward game by the rules alone.
fn should_join(reverse: &Reverse, forward: &Session) -> bool {
    let mut game = forward.clone();
    reverse.pulls() > 0
        && (0..=forward.steps().len()).any(|cursor| {
            game.seek(cursor);
            let board = board(&game);
            board.grid().cells().all(|cell| board.square(cell).has_box == reverse.has_crate(cell))
                && board.walk_to(reverse.keeper()).is_some()
        })
}

#[test]
fn random_games_join_just_when_they_meet_and_every_joined_solution_wins() {
    let (world, mut joined) = (World::new(19), 0);
    for _ in 0..400 {
        let rows = random_level(&world);
        let (mut forward, mut reverse) = (played(&rows, &[]), reverse_of(&rows));
        (0..world.below(40)).for_each(|_| _ = forward.play(Action::Go(Direction::ALL[world.below(4)])));
        forward.seek(world.below(40));
        for _ in 0..60 {
            act_at_random(&world, &mut reverse);
            let solution = reverse.join(&forward);
            assert_eq!(solution.is_some(), should_join(&reverse, &forward), "{rows}\n{forward:?}\n{reverse:?}");
            if let Some(solution) = solution {
                assert_eq!(played(&rows, &solution).game().status(), Status::Won);
                joined += 1;
            }
            let shown: Board = reverse.rows_toward(board(&forward)).parse().unwrap();
            assert_eq!((shown.player(), shown.grid()), (reverse.keeper(), reverse.level().grid()));
        }
    }
    assert!(joined > 100, "{joined}");
}

#[test]
fn each_campaign_solution_can_be_met_from_behind_at_any_move() {
    let world = World::new(7);
    for (index, level) in gezi_levels::campaign().enumerate() {
        let steps = gezi_levels::read_moves(gezi_levels::campaign_solution(index).unwrap()).unwrap();
        let (whole, mut reverse, split) =
            (played(level.board, &steps), reverse_of(level.board), world.below(steps.len()));
        reverse.go_to(board(&whole).player()).unwrap();
        for at in (split..steps.len()).rev() {
            reverse.step(steps[at].opposite(), whole.steps()[at].effect == Effect::Pushed).unwrap();
        }
        let solution = reverse.join(&played(level.board, &steps[..split])).unwrap();
        assert!(solution.len() <= steps.len() && played(level.board, &solution).game().status() == Status::Won);
    }
}

#[test]
fn the_same_crates_do_not_join_while_one_stands_between_the_keepers() {
    let across = "########\n#@ .$  #\n########";
    let mut reverse = reverse_of(across);
    reverse.go_to(Cell(12)).unwrap();
    reverse.step(Right, true).unwrap();
    assert!(reverse.has_crate(Cell(12)));
    assert_eq!(reverse.join(&played(across, &[])), None);
}

#[test]
fn pulls_outlast_a_reload_and_an_export_and_end_at_the_limit() {
    let (player, world) = (Player::new(), World::new(3));
    let load = |player: &Player, level: &Board| player.wait(pulls::load(&player.tab.client, level)).unwrap().unwrap();
    for _ in 0..10 {
        let mut reverse = reverse_of(&random_level(&world));
        (0..30).for_each(|_| act_at_random(&world, &mut reverse));
        pulls::store(&player.tab.client, &reverse);
        let elsewhere = player.elsewhere();
        elsewhere.import(&player.export());
        assert_eq!(load(&Player::of(&player.browser), reverse.level()), reverse);
        assert_eq!(load(&elsewhere, reverse.level()), reverse);
    }
    let mut reverse = reverse_of(ROOM);
    let mut pace = [Right, Left].into_iter().cycle().map(|way| reverse.step(way, false));
    assert!(pace.by_ref().take(MAX_REVERSE_STEPS).all(|step| step.is_ok()));
    assert_eq!(pace.next(), Some(Err(Refusal::LimitReached)));
}

#[test]
fn a_joined_solution_is_as_helped_as_the_forward_game_whose_other_moves_are_kept() {
    let mut reverse = reverse_of(ROOM);
    reverse.pull_to(Cell(19), Cell(17)).unwrap();
    for (moves, is_helped, is_replaced) in [("R", false, false), ("RurrD", false, true), ("Rd", true, true)] {
        let player = Player::new();
        let mut game = player.open(ROOM);
        assert_eq!(game.meet(&reverse), None);
        go(&mut game, moves);
        if is_helped {
            game.assist();
        }
        let rest = game.meet(&reverse).unwrap();
        go(&mut game, &Direction::letters(&rest));
        assert_eq!(directions(game.session()), [Right; 3]);
        assert!(game.game().has_ended());
        assert_eq!((game.game().marks().assisted, game.previous().is_some()), (is_helped, is_replaced));
    }
}
