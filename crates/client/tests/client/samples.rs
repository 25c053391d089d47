//! What earlier versions left in players' hands: see `samples/README.md`.

use crate::games::{Choice, session};
use crate::page::Page;
use gezi_client::fake::{Browser, Server, World};
use gezi_client::levels::bookmarks::Bookmarks;
use gezi_client::levels::{Library, MINE, Progress, imported, shortened};
use gezi_client::study::authors::{Author, Authors};
use gezi_client::study::{accuracy, drills, pulls};
use gezi_client::{Event, GameId, Origin, RankStatus, StartingPoint, Table};
use gezi_json::{Json, Object};
use gezi_rules::{Direction, sokoban, twenty48};

fn sample(name: &str) -> String {
    std::fs::read_to_string(format!("{}/../../samples/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn in_browser(folder: &str) -> Page {
    let strings = |name| Json::parse(&sample(&format!("{folder}/{name}"))).unwrap().strings().unwrap();
    let browser = Browser::new(&World::new(1));
    browser.rows.replace(strings("indexed-db.json"));
    let notes = strings("local-storage.json").into_iter();
    browser.notes.replace(notes.map(|(name, note)| (name.strip_prefix("gezi.").unwrap().into(), note)).collect());
    Page::new(&browser)
}

fn imported(folder: &str) -> Page {
    let page = Page::fresh();
    page.import(&sample(&format!("{folder}/export.json"))).unwrap();
    page
}

fn assert_nothing_is_set_aside(page: &mut Page) {
    assert!(!page.rest().contains(&Event::SetAside));
    assert!(page.export().unwrap().ends_with(r#""set_aside":{}}"#));
}

#[test]
fn version_1_opens_whole() {
    for mut page in [in_browser("browser-1"), imported("export-1")] {
        assert_eq!(page.listed(), ["8U", "LDRDLDRDLDRDLDRDLDRDLDRDLRDLDRD", "LDRULD", "lL", "rRR", "rl"]);
        page.open(StartingPoint::own(session(&twenty48::KIND, "{}", 0))).unwrap();
        assert_eq!((page.actions(), page.game().best(), page.game().clock_ms()), ("LDRULD".into(), Some(176), 198));
        assert_eq!(page.game().previous(), GameId::parse("3ce843e0b86d11fc").as_ref());
        let chosen = page.finish(StartingPoint::chosen(page.client().storage(), &sokoban::KIND));
        page.open(chosen.unwrap().unwrap()).unwrap();
        page.game().seek(3);
        assert_eq!(page.actions(), "rlr");
        assert_eq!(page.finish(page.client().storage().read(&Table::Document.key(""))).unwrap().len(), 3);
        assert_nothing_is_set_aside(&mut page);
    }
}

#[test]
fn version_1_keeps_its_account_its_ranked_game_and_its_outbox() {
    let mut page = in_browser("browser-1");
    let server = Server::new(page.world());
    server.is_away.set(true);
    let leaderboards = page.leaderboards(&server);
    page.open(StartingPoint::own(session(&twenty48::KIND, "{}", 0))).unwrap();
    page.rest();
    assert_eq!(leaderboards.account().unwrap().name, "小明");
    assert_eq!((page.game().rank_status(), page.finish(leaderboards.games_waiting())), (RankStatus::Ranked, Ok(1)));
}

#[test]
fn version_1b_opens_whole_with_what_two_tabs_left_unsaved() {
    for mut page in [in_browser("browser-1b"), imported("export-1b")] {
        page.rest();
        let (link, first_try, copy, second_try) = ("LDRULD", "LDRU".repeat(3), "LDRULDRULDRUL", "LDRU".repeat(5));
        let helped = "LDRULDRULDRULDRULDRULDRUZZZULDRULDRULDRULDR";
        assert_eq!(page.listed(), [link, &first_try, copy, &second_try, helped, "dr", "url", "urrr"]);
        page.begin(Choice::Toolbox);
        assert_eq!((page.score(), page.game().best()), (348, Some(144)));
        let result = page.finish(gezi_client::days::days_result(page.client(), &twenty48::KIND, World::today()));
        assert_eq!(result.unwrap().unwrap().record().actions(), first_try);
        page.resume(&GameId::parse("36640ba7c640decb").unwrap());
        page.game().start_again();
        assert_eq!((page.game().start().origin, page.game().session().cursor()), (Origin::Copy, 10));
        assert_nothing_is_set_aside(&mut page);
    }
}

/// What the player of `sync-1` has.
fn assert_has_the_synced_things(page: &mut Page) {
    page.begin(Choice::Small);
    assert_eq!(
        (page.listed().len(), page.game().session().cursor(), page.game().rank_status()),
        (2, 6, RankStatus::Ranked)
    );
    let mine = page.finish(Library::of(page.client()).collection(MINE)).unwrap().unwrap();
    assert_eq!(mine.levels.iter().map(|level| level.text("title")).collect::<Vec<_>>(), ["Kept"]);
    assert_nothing_is_set_aside(page);
}

#[test]
fn version_1c_knows_what_it_has_synced() {
    let mut page = in_browser("browser-1c");
    let server = Server::new(page.world());
    server.is_away.set(true);
    let progress = page.leaderboards(&server).progress();
    progress.start();
    let status = page.finish(progress.sync_now());
    assert_eq!((status.is_on, status.last_synced.is_some(), status.waiting), (true, true, 0));
    assert_has_the_synced_things(&mut page);
}

#[test]
fn the_items_of_version_1_arrive_whole() {
    let mut page = Page::fresh();
    let server = Server::new(page.world());
    let leaderboards = page.leaderboards(&server);
    page.finish(leaderboards.join("Ada")).unwrap();
    page.finish(leaderboards.progress().choose(true)).unwrap();
    for items in server.items.borrow_mut().values_mut() {
        let cursor = items.exchange(Json::EMPTY_OBJECT, 0, usize::MAX).unwrap().finish();
        let cursor = Json::parse(&cursor).unwrap().get_string("cursor").unwrap();
        let body = Object::new().string("cursor", &cursor).raw("items", &sample("sync-1/items.json")).finish();
        assert!(items.exchange(Json::parse(&body).unwrap(), 1, usize::MAX).is_some());
    }
    leaderboards.progress().start();
    page.finish(leaderboards.progress().sync_now());
    server.is_away.set(true);
    assert_has_the_synced_things(&mut page);
}

#[test]
fn version_1d_keeps_what_the_player_has_studied_of_2048() {
    for mut page in [in_browser("browser-1d"), imported("export-1c")] {
        let [drill] = &page.finish(drills::due(page.client())).unwrap()[..] else { panic!("not one drill") };
        assert_eq!((drill.played, drill.verdict.best), (Direction::Down, Direction::Left));
        assert_eq!(drill.verdict.loss(Direction::Down), 960_193);
        let [reviewed] = &page.finish(accuracy::all(page.client())).unwrap()[..] else { panic!("not one review") };
        let game = page.load(&reviewed.game).unwrap().unwrap();
        assert_eq!((reviewed.share, game.record().actions(), game.marks().reviewed), (0, "D", true));

        page.open(StartingPoint::own(session(&twenty48::KIND, "{}", 0))).unwrap();
        let (authors, own, coach) = (Authors::of(page.game().game().marks()), Author::Player, Author::Coach);
        assert_eq!(page.actions(), "LDDULLDRU");
        assert_eq!([1, 2, 4, 5, 8].map(|cursor| authors.at(cursor)), [own, coach, coach, own, own]);
        assert_nothing_is_set_aside(&mut page);
    }
}

#[test]
fn version_1d_keeps_what_the_player_has_studied_of_sokoban() {
    // An export has no runs.
    for (mut page, runs) in [(in_browser("browser-1d"), "2 4 "), (imported("export-1c"), "")] {
        let study = page.finish(Library::of(page.client()).collection("3fa30ccb5b65d1c6")).unwrap().unwrap();
        let [room, hall] = [0, 1].map(|index| &*study.levels[index].content_key);
        let progress = page.finish(Progress::load(page.client())).unwrap();
        assert_eq!((progress.is_solved(room), progress.is_solved(hall), progress.stars(room, 3)), (true, false, None));
        let own = page.finish(imported::load(page.client(), room)).unwrap();
        let short = page.finish(shortened::load(page.client(), room)).unwrap();
        assert!(own.iter().chain(&short).map(|solution| solution.letters()).eq(["ududRRRurrdLulD", "RRurD"]));

        let chosen = page.finish(StartingPoint::chosen(page.client().storage(), &sokoban::KIND));
        page.open(chosen.unwrap().unwrap()).unwrap();
        assert_eq!(page.actions(), "udRR");
        assert_eq!(page.game().game().runs(), runs);
        let opening = page.game().session().opening().clone();
        let bookmarks = page.finish(Bookmarks::of(page.client(), hall).all()).unwrap();
        let at = |index: usize| bookmarks[index].replay(&opening).unwrap().record();
        assert_eq!([at(0).actions(), at(1).actions()], ["Ru", "udRR"]);
        let marks = bookmarks.iter().map(|bookmark| (&*bookmark.title, bookmark.is_assisted()));
        assert!(marks.eq([("By the wall", true), ("一半", false)]));
        let board = study.levels[1].text("board").parse().unwrap();
        let reverse = page.finish(pulls::load(page.client(), &board)).unwrap().unwrap();
        assert_eq!((reverse.pulls(), reverse.keeper().index()), (1, 20));
        assert_nothing_is_set_aside(&mut page);
    }
}
