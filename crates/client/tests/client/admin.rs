//! The administrator's secret, and the requests that go with it.

use gezi_client::admin::{Administration, Item, Order, Page, Place, Shut};
use gezi_client::fake::{Browser, Tab, World};
use gezi_client::platform::{Http, Request, Response, Task};
use gezi_client::ranked::Failure;
use gezi_client::room::Keyring;
use std::cell::RefCell;
use std::rc::Rc;

const REVOKED: (u16, &str) = (401, r#"{"code":"bad_token"}"#);
const FINE: (u16, &str) = (200, "{}");

/// Gives the answers that it was told to, and notes the requests.
#[derive(Default)]
struct Script {
    answers: RefCell<Vec<(u16, &'static str)>>,
    requests: RefCell<Vec<Request>>,
}

impl Http for Script {
    fn send(&self, request: Request) -> Task<Result<Response, String>> {
        self.requests.borrow_mut().push(request);
        let (status, body) = self.answers.borrow_mut().remove(0);
        Box::pin(async move { Ok(Response { status, body: body.into(), retry_after: 0 }) })
    }
}

struct Desk {
    browser: Rc<Browser>,
    keyring: Keyring,
    script: Rc<Script>,
    admin: Administration,
    _tab: Tab,
}

impl Desk {
    fn answered_with(answers: &[(u16, &'static str)]) -> Desk {
        let browser = Browser::new(&World::new(1));
        let (tab, script) = (browser.open_tab(), Rc::new(Script::default()));
        script.answers.replace(answers.into());
        let keyring = Keyring::new(&tab.client, "/");
        let admin = Administration::new(&tab.client, keyring.clone(), script.clone());
        Desk { browser, keyring, script, admin, _tab: tab }
    }

    fn accept(&self, secret: &str) -> Result<(), Shut> {
        self.browser.world.finish(self.admin.accept(secret))
    }

    fn list(&self, place: &str, search: &str) -> Result<Page, Failure> {
        self.browser.world.finish(self.admin.list(&Place::parse(place).unwrap(), search, 50))
    }
}

fn secret(digit: &str) -> String {
    digit.repeat(64)
}

#[test]
fn a_damaged_or_revoked_link_does_not_replace_a_good_secret() {
    let desk = Desk::answered_with(&[FINE, REVOKED]);
    assert_eq!(desk.accept(&secret("a")), Ok(()));
    assert_eq!(desk.accept(&secret("b")), Err(Shut::Revoked));
    for damaged in [&secret("c")[1..], &secret("\n")] {
        assert_eq!(desk.accept(damaged), Err(Shut::DamagedLink));
    }
    assert_eq!(desk.keyring.admin_secret(), Some(secret("a")));
}

#[test]
fn only_the_servers_own_refusal_ends_a_secret() {
    let desk = Desk::answered_with(&[(502, ""), (401, "<h1>Log in</h1>"), REVOKED]);
    assert_eq!(desk.accept(&secret("a")), Ok(()));
    assert_eq!((desk.list("boards", ""), desk.admin.has_secret()), (Err(Failure::Away(0)), true));
    assert_eq!((desk.list("boards", ""), desk.admin.has_secret()), (Err(Failure::SignedOut), false));
    assert_eq!(desk.list("boards", ""), Err(Failure::SignedOut));
}

#[test]
fn a_browser_that_stores_nothing_is_told() {
    let desk = Desk::answered_with(&[FINE]);
    desk.browser.is_blocked.set(true);
    assert_eq!(desk.accept(&secret("a")), Err(Shut::CannotStore));
}

#[test]
fn typed_text_stays_text_and_the_secret_stays_out_of_the_address() {
    let players = r#"{"players":[{"id":7,"name":"&明","banned":true}],"more":true}"#;
    let desk = Desk::answered_with(&[(200, players), (204, "")]);
    desk.keyring.keep_admin_secret(&secret("a"));
    let page = desk.list("players", "&明").unwrap();
    let [Item::Player(player)] = &page.items[..] else { panic!("{page:?}") };
    assert!(page.more && player.banned);
    desk.browser.world.finish(desk.admin.order(&Order::Rename(player.id.clone(), "\"A\"".into()))).unwrap();
    let requests = desk.script.requests.take();
    let sent: Vec<_> = requests.iter().map(|sent| (sent.method, sent.path.as_str(), sent.body.as_deref())).collect();
    let renaming = ("PATCH", "admin/players/7", Some(r#"{"name":"\"A\""}"#));
    assert_eq!(sent, [("GET", "admin/players?name=%26%E6%98%8E&offset=50", None), renaming]);
    assert!(requests.iter().all(|request| request.token == Some(secret("a"))));
}

#[test]
fn a_board_whose_last_entry_has_gone_is_empty() {
    let desk = Desk::answered_with(&[(404, r#"{"code":"no_such_board"}"#)]);
    desk.keyring.keep_admin_secret(&secret("a"));
    assert_eq!(desk.list("boards/snake-wrap", ""), Ok(Page::default()));
}
