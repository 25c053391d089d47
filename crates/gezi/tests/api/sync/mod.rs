//! A player's items, as their devices see them.

mod hosting;
mod limits;
mod privacy;

use std::thread;

use serde_json::{Value, json};

use crate::support::client::text;
use crate::support::database::Database;
use crate::support::server::Server;
use crate::support::syncing::{Device, item, names};

on_both_databases!(
    the_account_has_one_choice,
    only_each_names_latest_value_is_kept_byte_for_byte,
    only_a_device_that_has_everything_stores,
    of_requests_at_once_one_is_stored,
    items_come_in_pages,
    an_unknown_cursor_starts_again,
    a_read_finishes_however_old_its_items_are,
    a_banned_player_still_syncs,
);

fn the_account_has_one_choice(database: &Database) {
    let server = Server::start(database);
    let mut ann = Device { client: server.player("Ann"), cursor: Value::Null };
    let state = |state: &str, choices: u64| json!({"state": state, "choices": choices});
    assert_eq!(ann.offer(json!([item("a", 10)])).is(200), state("unasked", 0));
    assert_eq!(ann.choose(json!({"enabled": true, "choices": 0})).is(200), state("unasked", 0));
    assert_eq!(ann.choose(json!({"enabled": true})).is(200), state("on", 1));
    assert!(ann.everything().is_empty());
    ann.store([item("a", 10)]);
    assert_eq!(ann.choose(json!({"enabled": true})).is(200), state("on", 2));
    assert_eq!(ann.choose(json!({"enabled": false, "choices": 2})).is(200), state("on", 2));
    assert_eq!(ann.fetch()["reset"], false);
    assert_eq!(ann.everything(), [item("a", 10)]);

    assert_eq!(ann.choose(json!({"enabled": false, "choices": 7})).is(200), state("off", 7));
    assert_eq!(ann.offer(json!([item("b", 10)])).is(200), state("off", 7));
    assert_eq!(ann.choose(json!({"enabled": true})).is(200), state("on", 8));
    let again = ann.offer(json!([item("b", 10)])).is(200);
    assert_eq!(json!([again["reset"], again["stored"], again["items"]]), json!([true, false, []]));
    // Even at the highest count, a player can still say no.
    let most = (1 << 53) - 1;
    ann.choose(json!({"enabled": true, "choices": most + 1})).refused(400, "bad_request");
    ann.choose(json!({"enabled": true, "choices": most})).is(200);
    assert_eq!(ann.choose(json!({"enabled": false})).is(200), state("off", most));
}

fn only_each_names_latest_value_is_kept_byte_for_byte(database: &Database) {
    let server = Server::start(database);
    let mut ann = Device::join(&server, "Ann");
    ann.store([item("a", 10), item("b", 10), item("A", 10)]);
    ann.store([item("a", 11), item("c", 10), item("a", 12)]);
    assert_eq!(ann.everything(), [item("b", 10), item("A", 10), item("c", 10), item("a", 12)]);

    let value =
        "{ \"z\":1.50e400,\n\"z\":\"\\u0000\\ud800\\u00e9\\/é'$1\",\t\"a\" : [ 123456789012345678901234567890 ] }";
    let (name, cursor) = (json!("小明 \"\\\n'); -- $2 🐍"), &ann.cursor);
    let odd = format!(r#"{{"name":{name},"value":{value}}}"#);
    ann.client.send("POST", "sync", &format!(r#"{{"cursor":{cursor},"items":[{odd}]}}"#)).is(200);
    // `serde_json` cannot hold such a value, so the answer stays text.
    let answer = text(&ann.fetch());
    assert!(answer.contains(&format!("[{odd}]")), "{answer}");
}

fn only_a_device_that_has_everything_stores(database: &Database) {
    let server = Server::start(database);
    let mut phone = Device::join(&server, "Ann");
    let (mut laptop, mut repeated) = (phone.at(&server), phone.at(&server));
    phone.store([item("a", 10)]);
    phone.store([item("a", 11)]);
    let (before, end) = (database.dump(), phone.cursor.clone());
    let mut new = Device { cursor: Value::Null, ..phone.at(&server) };
    for (device, offered) in [(&mut repeated, item("a", 10)), (&mut laptop, item("b", 10)), (&mut new, item("c", 10))] {
        assert_eq!(
            device.offer(json!([offered])).is(200),
            json!({"state": "on", "choices": 1, "cursor": end, "items": [item("a", 11)],
                "more": false, "stored": false, "reset": false})
        );
    }
    assert_eq!(
        phone.fetch(),
        json!({"state": "on", "choices": 1, "cursor": end, "items": [], "more": false, "stored": false, "reset": false})
    );
    phone.store([]);
    assert_eq!(database.dump(), before);
    laptop.store([item("b", 10)]);
    assert_eq!(names(&phone.fetch()), ["b"]);
}

fn of_requests_at_once_one_is_stored(database: &Database) {
    let servers = [Server::start(database), Server::start(database)];
    let mut ann = Device::join(&servers[0], "Ann");
    let stored: Vec<_> = thread::scope(|scope| {
        let send = |number: usize| {
            let (mut device, item) = (ann.at(&servers[number % 2]), item(&number.to_string(), 10));
            scope.spawn(move || (device.offer(json!([item])).is(200)["stored"] == true).then_some(item))
        };
        (0..8).map(send).collect::<Vec<_>>().into_iter().filter_map(|sent| sent.join().unwrap()).collect()
    });
    assert_eq!((stored.len(), ann.everything()), (1, stored));
}

fn items_come_in_pages(database: &Database) {
    let server = Server::start(database);
    let mut phone = Device::join(&server, "Ann");
    let mut laptop = phone.at(&server);
    let sizes = [vec![10; 250], vec![100_000; 3], vec![1 << 20], vec![10; 250]].concat();
    let items: Vec<_> = sizes.into_iter().enumerate().map(|(at, bytes)| item(&at.to_string(), bytes)).collect();
    items.chunks(300).for_each(|part| phone.store(part.to_vec()));
    for (count, more) in [(250, true), (2, true), (1, true), (1, true), (250, false)] {
        // A cursor in the middle is not at the end.
        let page = laptop.offer(json!([item("early", 10)])).is(200);
        assert_eq!((names(&page).len(), &page["more"], &page["stored"]), (count, &json!(more), &json!(false)));
    }
    assert!(laptop.everything() == items);
}

fn an_unknown_cursor_starts_again(database: &Database) {
    let server = Server::start(database);
    let mut ann = Device::join(&server, "Ann");
    ann.store([item("a", 10)]);
    let good = text(&ann.cursor);
    let changed = [format!("{good}.1"), format!("-{good}"), format!("7{good}"), good[..good.len() - 1].into()];
    for cursor in ["", "..", "1.1.1", "\0", "小", &"f".repeat(5000)].map(String::from).into_iter().chain(changed) {
        ann.cursor = cursor.into();
        let answer = ann.offer(json!([item("b", 10)])).is(200);
        assert_eq!(json!([answer["reset"], answer["stored"], names(&answer)]), json!([true, false, ["a"]]));
        assert_eq!(ann.cursor, good);
    }
}

fn a_read_finishes_however_old_its_items_are(database: &Database) {
    let server = Server::start(database);
    let mut phone = Device::join(&server, "Ann");
    phone.store((0..300).map(|number| item(&number.to_string(), 10)));
    let mut laptop = phone.at(&server);
    // As if 1,998 more changes had followed.
    database.sql(
        "WITH RECURSIVE n (i) AS (SELECT 301 UNION ALL SELECT i + 1 FROM n WHERE i < 2298)
        INSERT INTO sync_marks SELECT player, i, i FROM n, sync_accounts",
    );
    database.sql("UPDATE sync_accounts SET revision = 2298");
    phone.fetch();
    phone.store([item("new", 10)]);
    assert_eq!(laptop.at(&server).fetch()["reset"], false);
    phone.store([item("new", 11)]);
    assert_eq!(database.sql("SELECT count(*) FROM sync_marks"), [["2000"]]);

    let first = laptop.fetch();
    phone.store([item("0", 11)]);
    let second = laptop.fetch();
    let shape = |page: &Value| json!([page["reset"], names(page).len(), page["more"]]);
    assert_eq!([shape(&first), shape(&second)], [json!([true, 250, true]), json!([false, 52, false])]);
}

fn a_banned_player_still_syncs(database: &Database) {
    let server = Server::start(database);
    let mut ann = Device::join(&server, "Ann");
    database.admin(&["ban", &text(&ann.client.get("players/me").is(200)["id"])]);
    ann.store([item("a", 10)]);
    assert_eq!(ann.everything(), [item("a", 10)]);
    ann.client.post("pairings", json!({})).is(201);
    assert_eq!(ann.choose(json!({"enabled": false})).is(200)["state"], "off");
}
