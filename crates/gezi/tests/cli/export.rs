//! `gezi export` changes only what it wrote.

use crate::support::Desk;

const FOLDER: &[&str] = &["export", "site"];
const SINGLE: &[&str] = &["export", "--single-file", "gezi.html"];

#[track_caller]
fn assert_refused(desk: &Desk, args: &[&str], name: &str) {
    let before = desk.files("");
    let (status, message) = desk.run(args);
    assert!(status == 1 && message.contains(&format!("{name} is in the way")), "{status}: {message}");
    assert!(desk.files("") == before, "a refused export changed something");
}

#[test]
fn a_file_from_elsewhere_stops_the_export() {
    for (args, folder, name) in [
        (FOLDER, "site/", "index.html"),
        (FOLDER, "site/", ".gezi-export"),
        (FOLDER, "site/", "assets"),
        (SINGLE, "", "gezi.html"),
    ] {
        let Some(desk) = Desk::new() else { return };
        desk.write(&format!("{folder}{name}"), "mine");
        assert_refused(&desk, args, name);
    }
}

#[test]
fn an_edited_export_is_kept() {
    for (args, path, name) in [(FOLDER, "site/index.html", "index.html"), (SINGLE, "gezi.html", "gezi.html")] {
        let Some(desk) = Desk::new() else { return };
        desk.succeed(args);
        desk.write(path, desk.read(path).replace("<title>Gezi", "<title>Mine"));
        assert_refused(&desk, args, name);
    }
}

#[cfg(unix)]
#[test]
fn a_link_is_not_written_through() {
    for (args, link, target) in [
        (FOLDER, "site/sw.js", "theirs/notes"),
        (FOLDER, "site/sw.js", "nothing"),
        (FOLDER, "site/assets", "theirs"),
        (SINGLE, "gezi.html", "theirs/notes"),
    ] {
        let Some(desk) = Desk::new() else { return };
        desk.write("theirs/notes", "mine");
        desk.write("site/about.html", "mine");
        std::os::unix::fs::symlink(desk.path(target), desk.path(link)).unwrap();
        assert_refused(&desk, args, link);
    }
}

#[test]
fn another_configuration_replaces_the_export_and_is_another_build() {
    let Some(desk) = Desk::new() else { return };
    desk.succeed(FOLDER);
    desk.succeed(SINGLE);
    let worker = desk.read("site/sw.js");
    desk.write("gezi.toml", "title = 'Club'");
    for args in [FOLDER, SINGLE, &["export", "fresh"]] {
        desk.succeed(args);
    }
    assert!(desk.files("site") == desk.files("fresh"));
    assert_ne!(desk.read("site/sw.js"), worker);
    for page in ["site/index.html", "gezi.html"] {
        assert!(desk.read(page).contains("<title>Club</title>"));
    }
}

#[test]
fn only_untouched_files_of_an_earlier_build_are_removed() {
    let Some(desk) = Desk::new() else { return };
    desk.succeed(FOLDER);
    let mut ledger = desk.read("site/.gezi-export");
    for name in ["assets/stale.js", "assets/edited.js", "../outside.js"] {
        desk.write(&format!("site/{name}"), "old");
        ledger += &format!("{} {name}\n", gezi_server::digest(b"old"));
    }
    desk.write("site/.gezi-export", ledger);
    desk.write("site/assets/edited.js", "new");
    desk.write("site/assets/photo.png", "mine");
    desk.succeed(FOLDER);
    assert!(!desk.path("site/assets/stale.js").exists());
    let kept = ["site/assets/edited.js", "site/assets/photo.png", "outside.js"].map(|name| desk.read(name));
    assert_eq!(kept, ["new", "mine", "old"]);
}
