//! What a room gets from a player, and what the player is told.

mod room;

use crate::page::Page;
use gezi_client::room::{Attendee, Keyring, Stage, Trouble, Watch};
use gezi_rules::Direction::{Down, Right, Up};
use gezi_rules::{GameKind, sokoban, twenty48};
use room::{COUNTDOWN_MS, Network, ROUND_MS, Room};
use std::rc::Rc;

const CODE: &str = "123456";
const ROOMY: &str = r#"{"rows":8,"cols":8}"#;

struct Pupil {
    page: Page,
    room: Rc<Room>,
    attendee: Attendee,
    watch: Option<Watch>,
}

impl Pupil {
    fn joined(kind: &'static GameKind, setup: &str) -> Pupil {
        let page = Page::fresh();
        let (room, keyring) = (Room::new(page.world(), kind, setup), Keyring::new(page.client(), "/"));
        page.finish(Attendee::join(page.client(), &Network(room.clone()), &keyring, CODE, "Ada")).unwrap();
        Pupil::on(page, room)
    }

    fn on(page: Page, room: Rc<Room>) -> Pupil {
        let (keyring, network) = (Keyring::new(page.client(), "/"), Box::new(Network(room.clone())));
        let attendee =
            page.finish(Attendee::open(page.client(), network, keyring, CODE, Box::new(|| {}))).unwrap().unwrap();
        Pupil { watch: Some(attendee.watch()), page, room, attendee }
    }

    fn playing(kind: &'static GameKind, setup: &str) -> Pupil {
        let mut pupil = Pupil::joined(kind, setup);
        pupil.wait(COUNTDOWN_MS + 500);
        pupil.turn_to(0);
        pupil
    }

    fn reloaded(self) -> Pupil {
        Pupil::on(self.page.reloaded(), self.room)
    }

    fn wait(&self, ms: u64) {
        self.page.world().run_for(ms);
    }

    fn turn_to(&mut self, index: u64) {
        self.attendee.turn_to(index);
        self.page.open(self.attendee.starting_point().unwrap()).unwrap();
    }

    fn play(&mut self, act: impl FnOnce(&mut Page)) {
        act(&mut self.page);
        let active = self.page.game();
        active.save();
        self.attendee.follow(active.start(), active.game());
    }
}

#[test]
fn the_round_goes_by_the_servers_clock() {
    let pupil = Pupil::joined(&twenty48::KIND, ROOMY);
    let stages = [0, COUNTDOWN_MS - 300, 500, ROUND_MS - 400, 400].map(|ms| {
        pupil.wait(ms);
        pupil.attendee.stage()
    });
    let playing = Stage::Playing { round: 1, index: 0 };
    assert_eq!(stages, [Stage::Connecting, Stage::Countdown, playing, playing, Stage::Results]);
    assert!(pupil.attendee.now().abs_diff(pupil.room.now()) <= 20);
}

#[test]
fn half_a_minute_without_a_network_with_new_tries_and_a_reload_loses_nothing() {
    let mut pupil = Pupil::playing(&twenty48::KIND, ROOMY);
    pupil.room.is_away.set(true);
    let mut played = Vec::new();
    for moves in [2500, 7, 30] {
        pupil.play(|page| page.wander(moves));
        played.push(pupil.page.actions());
        pupil.wait(10_000);
        assert_eq!(pupil.attendee.trouble(), Some(Trouble::CutOff));
        pupil = pupil.reloaded();
        pupil.turn_to(pupil.attendee.next().unwrap());
    }
    assert_eq!(pupil.attendee.stage(), Stage::Playing { round: 1, index: 3 });
    pupil.room.is_away.set(false);
    pupil.wait(8000);
    assert_eq!([0, 1, 2].map(|game| pupil.room.actions(game)), played[..]);
    assert_eq!((pupil.attendee.trouble(), pupil.attendee.is_behind()), (None, false));
    assert_eq!(pupil.page.listed().len(), 3);
}

#[test]
fn moves_after_the_bell_stay_in_the_history_and_are_owned_up_to() {
    let mut pupil = Pupil::playing(&twenty48::KIND, ROOMY);
    pupil.play(|page| page.wander(5));
    let counted = pupil.page.actions();
    pupil.wait(1000);
    pupil.room.is_away.set(true);
    pupil.play(|page| page.wander(3));
    let played = pupil.page.actions();
    pupil.wait(ROUND_MS + 5000);
    pupil.room.is_away.set(false);
    let pupil = pupil.reloaded();
    pupil.wait(2000);
    assert_eq!((pupil.attendee.late_moves(), pupil.room.actions(0)), ((3, 1), counted));
    assert_eq!(pupil.page.listed(), [played]);
    assert_eq!(pupil.reloaded().attendee.late_moves(), (3, 1));
}

#[test]
fn a_levels_undos_get_through_lost_answers() {
    let mut pupil =
        Pupil::playing(&sokoban::KIND, &sokoban::setup("#######\n#@    #\n#     #\n#   ###\n# # $.#\n#######"));
    pupil.room.loses_answers.set(true);
    for _ in 0..40 {
        let (world, cursor) = (pupil.page.world().clone(), pupil.page.game().session().cursor());
        pupil.play(|page| {
            page.game().seek(world.below(cursor + 1));
            page.wander(1 + world.below(4));
        });
        pupil.wait(world.below(400) as u64);
    }
    pupil.room.loses_answers.set(false);
    pupil.wait(2000);
    // An undo alone changes no result, so it waits for the next move.
    let (sent, played) = (pupil.room.actions(0), pupil.page.actions());
    assert!(sent.starts_with(&played) && played.len() > 3, "{sent} {played}");
}

#[test]
fn a_solution_counts_although_its_level_was_restarted_before_it_got_out() {
    let mut pupil = Pupil::playing(&sokoban::KIND, &sokoban::setup("######\n#@$ .#\n#    #\n######"));
    pupil.room.is_away.set(true);
    pupil.play(|page| page.go(&[Right, Right]));
    pupil.play(|page| page.game().start_again());
    pupil.play(|page| page.go(&[Down, Up, Down]));
    let pupil = pupil.reloaded();
    assert_eq!((pupil.attendee.score(), pupil.attendee.next()), (1, Some(1)));
    pupil.room.is_away.set(false);
    pupil.wait(8000);
    assert_eq!((pupil.room.solved.take(), pupil.room.actions(0)), (vec![0], "dud".into()));
}

#[test]
fn a_game_counts_only_up_to_its_help() {
    let mut pupil = Pupil::playing(&twenty48::KIND, ROOMY);
    pupil.page.wander(4);
    let fair = pupil.page.actions();
    pupil.page.game().assist();
    pupil.play(|page| page.wander(9));
    pupil.wait(1000);
    assert_eq!((pupil.room.actions(0), pupil.attendee.trouble()), (fair, Some(Trouble::Assisted)));
}

#[test]
fn a_browser_that_has_lost_its_games_gets_them_from_the_server() {
    let mut pupil = Pupil::playing(&twenty48::KIND, ROOMY);
    pupil.turn_to(1);
    pupil.play(|page| page.wander(6));
    let (played, browser, room) = (pupil.page.actions(), pupil.page.browser.clone(), pupil.room.clone());
    pupil.wait(1000);
    drop(pupil);
    browser.rows.take();
    browser.notes.borrow_mut().retain(|name, _| name.contains("seat"));
    let mut pupil = Pupil::on(Page::new(&browser), room);
    pupil.wait(1000);
    assert_eq!(pupil.attendee.stage(), Stage::Playing { round: 1, index: 1 });
    pupil.turn_to(1);
    assert_eq!(pupil.page.actions(), played);
}

#[test]
fn nothing_is_asked_once_no_screen_watches_or_the_player_is_removed() {
    let mut pupil = Pupil::playing(&twenty48::KIND, ROOMY);
    pupil.watch = None;
    pupil.wait(2000);
    pupil.room.requests.take();
    pupil.wait(5000);
    pupil.room.has_removed_player.set(true);
    pupil.watch = Some(pupil.attendee.watch());
    pupil.wait(5000);
    assert_eq!((pupil.attendee.stage(), pupil.room.requests.get()), (Stage::Gone, 1));
}
