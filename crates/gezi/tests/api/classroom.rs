//! `gezi serve --classroom`, and the address for phones. A script stands in for the browser, as `xdg-open`.
#![cfg(target_os = "linux")]

use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::fs::PermissionsExt;
use std::process::{Child, Stdio};

use serde_json::{Value, json};

use crate::support::client::Client;
use crate::support::database::Database;
use crate::support::server::{Server, can_serve};

struct Classroom {
    child: Child,
    greeting: String,
    /// The link to the administrator's page.
    link: String,
    folder: Database,
}

impl Classroom {
    /// With no database named, and no program on the path but the `browser`.
    fn start(browser: &str) -> Self {
        let folder = Database::sqlite();
        fs::write(folder.path("xdg-open"), format!("#!/bin/sh\n{browser}\n")).unwrap();
        fs::set_permissions(folder.path("xdg-open"), fs::Permissions::from_mode(0o755)).unwrap();
        let mut command = folder.gezi(&["serve", "--classroom", "--listen", "0"]);
        command.env_remove("GEZI_DB").env_remove("XDG_DATA_HOME").env("PATH", folder.path(""));
        let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut classroom = Classroom { child, greeting: String::new(), link: String::new(), folder };
        let mut printed = BufReader::new(classroom.child.stdout.take().unwrap());
        while !classroom.greeting.contains("To look after") {
            assert!(printed.read_line(&mut classroom.greeting).unwrap() > 0, "{}", classroom.greeting);
        }
        classroom.link = classroom.greeting.split_whitespace().last().unwrap().into();
        classroom
    }

    fn admin(&self) -> Client {
        let (address, secret) = self.link.strip_prefix("http://").unwrap().split_once("/#/admin/").unwrap();
        let mut client = Client::new(address);
        client.token = Some(secret.into());
        client
    }
}

impl Drop for Classroom {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn address(client: &mut Client, headers: &str) -> Value {
    client.exchange(&format!("GET /api/v1/address HTTP/1.1\r\n{headers}\r\n\r\n")).unwrap().is(200)["url"].clone()
}

#[test]
fn it_opens_the_hosts_page_and_tells_only_this_computer_the_address_for_phones() {
    if !can_serve() {
        return;
    }
    let classroom = Classroom::start("echo \"$1\" > \"$HOME/opened\"");
    let mut opened = (0..900).map(|_| {
        std::thread::sleep(std::time::Duration::from_millis(50));
        fs::read_to_string(classroom.folder.path("opened")).unwrap_or_default()
    });
    assert_eq!(opened.find(|url| url.ends_with('\n')), Some(format!("{}/room\n", classroom.link)));
    let mut admin = classroom.admin();
    admin.get("admin/boards").is(200);
    assert!(classroom.folder.path(".local/share/gezi/gezi.db").is_file());

    let for_phones =
        classroom.greeting.split_once("same network: ").and_then(|(_, urls)| urls.split_whitespace().next());
    assert!(for_phones.is_some() || classroom.greeting.contains("on no network"), "{}", classroom.greeting);
    assert_eq!(address(&mut admin, "Host: localhost:2048"), json!(for_phones));
    for headers in ["Host: example.org", "Host: 127.0.0.1\r\nX-Forwarded-For: 192.0.2.1"] {
        assert_eq!(address(&mut admin, headers), Value::Null);
    }
}

#[test]
fn without_a_browser_it_serves_on_and_logs_no_secret() {
    if !can_serve() {
        return;
    }
    let mut classroom = Classroom::start("exit 3");
    let mut log = BufReader::new(classroom.child.stderr.take().unwrap()).lines();
    let (warning, mut admin) = (log.next().unwrap().unwrap(), classroom.admin());
    assert!(warning.contains("no browser opened") && !warning.contains(admin.token.as_ref().unwrap()), "{warning}");
    admin.get("admin/boards").is(200);
}

#[test]
fn a_server_on_loopback_has_no_address_for_phones() {
    if can_serve() {
        assert_eq!(address(&mut Server::start(&Database::sqlite()).visitor(), "Host: localhost"), Value::Null);
    }
}

#[test]
fn it_says_when_rooms_are_turned_off() {
    for section in ["leaderboards", "rooms"].into_iter().filter(|_| can_serve()) {
        let folder = Database::sqlite();
        fs::write(folder.path("gezi.toml"), format!("[{section}]\nenabled = false\n")).unwrap();
        let mut command = folder.gezi(&["serve", "--classroom", "--listen", "127.0.0.1:0"]);
        let output = command.env("GEZI_OPEN", "0").output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(2) && message.contains("--classroom needs rooms"), "{message}");
    }
}
