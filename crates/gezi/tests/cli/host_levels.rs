//! `--levels DIR` puts a host's collections in the site.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::Value;

use crate::support::{Desk, Server};

const TITLE: &str = "</script><b>Club & \"co\"<!--";

fn desk_with_levels() -> Option<Desk> {
    let desk = Desk::new()?;
    desk.write("levels/a.sok", format!("Collection: {TITLE}\n\n5#|#@$.#|5#"));
    desk.write("levels/plain.txt", "6#|#@$ .#|6#");
    Some(desk)
}

/// `fetch` gives the text at an address that the page names.
#[track_caller]
fn assert_offers_both(page: &str, fetch: impl Fn(&str) -> String) {
    assert!(!page.contains("<b>Club"));
    let host = page.split_once("<script id=\"host\" type=\"application/json\">").unwrap().1;
    let host: Value = serde_json::from_str(host.split_once("</script>").unwrap().0).unwrap();
    let offered = host["collections"].as_array().unwrap();
    assert_eq!(offered.len(), 2);
    for (collection, (title, row)) in offered.iter().zip([(TITLE, "#@$.#"), ("plain", "#@$ .#")]) {
        assert_eq!(collection["title"], title);
        assert!(fetch(collection["url"].as_str().unwrap()).contains(row));
    }
}

#[test]
fn the_server_offers_them() {
    let Some(desk) = desk_with_levels() else { return };
    let server = Server::start(desk.gezi(&["serve", "--listen", "127.0.0.1:0"]).env("GEZI_LEVELS", "levels")).unwrap();
    let get = |path: &str| String::from_utf8(server.get(path, "identity")).unwrap();
    assert_offers_both(&get(""), get);
}

#[test]
fn a_static_site_has_them_offline_too_until_they_are_taken_away() {
    let Some(desk) = desk_with_levels() else { return };
    desk.succeed(&["export", "site", "--levels", "levels"]);
    assert_offers_both(&desk.read("site/index.html"), |address| {
        assert!(desk.read("site/sw.js").contains(address));
        desk.read(&format!("site/{address}"))
    });
    desk.succeed(&["export", "site"]);
    desk.succeed(&["export", "fresh"]);
    assert!(desk.files("site") == desk.files("fresh"));
}

#[test]
fn one_file_holds_them() {
    let Some(desk) = desk_with_levels() else { return };
    desk.succeed(&["export", "--single-file", "gezi.html", "--levels", "levels"]);
    assert_offers_both(&desk.read("gezi.html"), |address| {
        String::from_utf8(STANDARD.decode(address.split_once(";base64,").unwrap().1).unwrap()).unwrap()
    });
}

#[test]
fn what_is_no_level_is_reported_and_left_out() {
    let Some(desk) = desk_with_levels() else { return };
    desk.write("levels/plain.txt", "5#|# $.#|5#\n\n6#|#@$ .#|6#");
    desk.write("levels/readme.txt", "Only words");
    desk.write("levels/map.js", "33333\n32413\n33333");
    let (status, messages) = desk.run(&["export", "site", "--levels", "levels"]);
    assert_eq!(status, 0);
    for message in ["plain.txt, line 1: level 1 is left out", "readme.txt holds no", "map.js holds numeric maps"] {
        assert!(messages.contains(message), "{messages}");
    }
    assert_offers_both(&desk.read("site/index.html"), |address| desk.read(&format!("site/{address}")));
}

#[test]
fn a_folder_without_levels_stops_the_command() {
    let Some(desk) = Desk::new() else { return };
    desk.write("empty/.hidden", "5#|#@$.#|5#");
    for (folder, expected) in [("empty", 1), ("missing", 2)] {
        let (status, message) = desk.run(&["export", "site", "--levels", folder]);
        assert!(status == expected && message.contains(folder) && !desk.path("site").exists(), "{status}: {message}");
    }
}
