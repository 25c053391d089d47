//! A room's host and audience, against a server that answers from a script.

use gezi_client::fake::{Browser, Tab, World};
use gezi_client::platform::{Http, Request, Response, Task};
use gezi_client::ranked::Failure;
use gezi_client::room::{Audience, Host, Keyring, Material, Plan, Sighting, Stream};
use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

const OPENED: (u16, &str) = (201, r#"{"code":"012345","host_token":"secret"}"#);
const GONE: (u16, &str) = (404, r#"{"code":"no_such_room"}"#);
const NO_NETWORK: (u16, &str) = (0, "");

struct Script {
    answers: RefCell<VecDeque<(u16, String)>>,
    /// Each request's method, path, token and body.
    asked: RefCell<Vec<String>>,
}

impl Http for Script {
    fn send(&self, Request { method, path, token, body }: Request) -> Task<Result<Response, String>> {
        let words: Vec<_> = [Some(method.into()), Some(path), token, body].into_iter().flatten().collect();
        self.asked.borrow_mut().push(words.join(" "));
        let (status, body) = self.answers.borrow_mut().pop_front().expect("one request too many");
        Box::pin(async move {
            if status == 0 { Err("offline".into()) } else { Ok(Response { status, body, retry_after: 0 }) }
        })
    }
}

/// Each piece comes after its delay.
struct Pieces(World, VecDeque<(u64, String)>);

impl Stream for Pieces {
    fn next(&mut self) -> Task<Option<Vec<u8>>> {
        let (world, piece) = (self.0.clone(), self.1.pop_front());
        Box::pin(async move {
            let (delay, text) = piece?;
            world.sleep(delay).await;
            Some(text.into())
        })
    }
}

struct Rig {
    browser: Rc<Browser>,
    tab: Tab,
    keyring: Keyring,
    script: Rc<Script>,
}

impl Rig {
    fn new(answers: &[(u16, &str)]) -> Rig {
        let browser = Browser::new(&World::new(1));
        let tab = browser.open_tab();
        let answers = RefCell::new(answers.iter().map(|&(status, body)| (status, body.into())).collect());
        let script = Rc::new(Script { answers, asked: RefCell::default() });
        Rig { keyring: Keyring::new(&tab.client, "/"), browser, tab, script }
    }

    fn run<T>(&self, work: impl Future<Output = T>) -> T {
        self.browser.world.finish(work)
    }

    fn open_room(&self) -> Result<Host, Failure> {
        self.run(Host::open_room(&self.tab.client, self.script.clone(), &self.keyring, None))
    }

    fn audience(&self) -> Audience {
        Audience::new(&self.tab.client, self.script.clone(), &self.keyring, "012345")
    }
}

fn lobby(now: u64) -> String {
    format!(r#"{{"state":"lobby","round":0,"now":{now}}}"#)
}

#[test]
fn the_browser_that_opened_a_room_runs_it_until_it_closes() {
    let rig =
        Rig::new(&[OPENED, (201, "{}"), (204, ""), (200, "<h1>Log in</h1>"), (200, "name\n"), NO_NETWORK, (204, "")]);
    let find = || Host::of(&rig.tab.client, rig.script.clone(), &rig.keyring, "012345");
    assert!(find().is_none());
    rig.open_room().unwrap();
    let host = find().unwrap();
    let plan = Plan { kind: &gezi_rules::sokoban::KIND, material: Material::Levels(vec!["#\n#".into()]), seconds: 60 };
    rig.run(host.start(&plan)).unwrap();
    rig.run(host.rename("7", "\"Ann\"")).unwrap();
    let expected = [
        r##"POST rooms/012345/rounds secret {"game":"sokoban","seconds":60,"levels":["#\n#"]}"##,
        r#"PATCH rooms/012345/players/7 secret {"name":"\"Ann\""}"#,
    ];
    assert_eq!(rig.script.asked.borrow()[1..], expected);
    assert_eq!([(); 2].map(|_| rig.run(host.results())), [Err(Failure::Away(0)), Ok("name\n".into())]);
    assert_eq!([(); 2].map(|_| (rig.run(host.close()).is_ok(), find().is_some())), [(false, true), (true, false)]);
}

#[test]
fn a_room_whose_token_cannot_be_kept_is_closed_again() {
    let rig = Rig::new(&[OPENED, (204, "")]);
    rig.browser.is_blocked.set(true);
    assert_eq!(rig.open_room().err(), Some(Failure::CannotStore));
    assert_eq!(rig.script.asked.borrow()[1], "DELETE rooms/012345 secret");
}

#[test]
fn a_choice_for_one_game_leaves_that_for_another() {
    let host = Rig::new(&[OPENED]).open_room().unwrap();
    host.remember(&[("game", "snake".into()), ("snake", "Wrap".into())]);
    host.remember(&[("game", "2048".into())]);
    assert_eq!(
        ["game", "snake", "2048"].map(|field| host.last_choice(field)),
        [Some("2048".into()), Some("Wrap".into()), None]
    );
}

#[test]
fn the_audience_keeps_the_servers_time_and_comes_back_until_the_room_is_gone() {
    let rig = Rig::new(&[OPENED, (200, &lobby(5000)), NO_NETWORK, (502, "Bad gateway"), (200, &lobby(90_000)), GONE]);
    rig.open_room().unwrap();
    let (world, seen) = (rig.browser.world.clone(), RefCell::new(Vec::new()));
    let event = |now| format!("data: {}\n\n", lobby(now));
    // A quick event, a slow one, and then silence. The second stream is refused.
    let pieces = RefCell::new(VecDeque::from([(100, event(5300)), (900, event(5400)), (3_600_000, event(0))]));
    let open = move |path: &str, token: Option<&str>| -> Box<dyn Stream> {
        assert_eq!((path, token), ("rooms/012345/events?boards=3", Some("secret")));
        Box::new(Pieces(world.clone(), pieces.take()))
    };
    let tell = |sighting| {
        seen.borrow_mut().push(match sighting {
            Sighting::Room(_, offset) => (rig.browser.world.now() as i64 + offset).to_string(),
            other => format!("{other:?}"),
        });
    };
    rig.run(rig.audience().follow(&open, 3, &tell));
    assert_eq!(*seen.borrow(), ["5000", "5300", "6200", "CutOff", "CutOff", "CutOff", "90000", "Gone"]);
    assert_eq!(rig.keyring.host_token("012345"), None);
}

#[test]
fn only_a_page_on_loopback_asks_where_phones_reach_it() {
    let address = |own, answers: &[_]| {
        let rig = Rig::new(answers);
        rig.run(rig.audience().address_for_others(own))
    };
    for own in
        ["http://10.0.0.7:8080/", "https://127.school.test/games/", "http://localhost.test/", "http://[fd00::1]/"]
    {
        assert_eq!(address(own, &[]).as_deref(), Some(own));
    }
    for own in
        ["http://localhost/", "http://a.localhost:80/", "http://127.0.0.2:8080/", "http://[::1]:80/", "http://0.0.0.0/"]
    {
        assert_eq!(address(own, &[(200, r#"{"url":null}"#)]), None);
        let found = address(own, &[NO_NETWORK, (200, r#"{"url":"http://10.0.0.7:8080"}"#)]);
        assert_eq!(found.as_deref(), Some("http://10.0.0.7:8080/"));
    }
}
