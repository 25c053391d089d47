//! Follows `docs/adding-a-game.md` in a copy of the project, and compiles the result.

use std::fs;
use std::path::Path;
use std::process::Command;

/// Leaves an unchanged file alone, so that a second run compiles nothing.
fn write(path: &Path, content: &[u8]) {
    if fs::read(path).ok().as_deref() != Some(content) {
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }
}

/// The paths of the files under `folder`, relative to `root`.
fn files(root: &Path, folder: &str) -> Vec<String> {
    let Ok(entries) = fs::read_dir(root.join(folder)) else { return Vec::new() };
    let paths = entries.map(|entry| format!("{folder}/{}", entry.unwrap().file_name().to_str().unwrap()));
    paths.flat_map(|path| if root.join(&path).is_dir() { files(root, &path) } else { vec![path] }).collect()
}

/// What stands in backticks in a text, in order.
fn quoted(text: &str) -> Vec<&str> {
    text.split('`').skip(1).step_by(2).collect()
}

/// Each file that the guide has the reader write or change, with its new content.
fn follow(guide: &str, project: &Path) -> Vec<(String, String)> {
    let (mut changes, sections): (_, Vec<_>) = (Vec::new(), guide.split("```").collect());
    for section in sections.chunks(2) {
        for sentence in section[0].split("\nIn ").skip(1) {
            let [path, module, item, list, ..] = quoted(sentence)[..] else { panic!("an unclear edit: {sentence}") };
            let mut source = fs::read_to_string(project.join(path)).unwrap();
            let declaration = source.find(&format!(" {list}: ")).expect("the list is declared there");
            source.insert_str(declaration + source[declaration..].find("];").unwrap(), &format!(", {item}"));
            changes.push((path.into(), source + module));
        }
        if let Some(block) = section.get(1) {
            let path = quoted(section[0]).into_iter().rfind(|name| name.contains("coins.")).expect("a block's file");
            changes.push((path.into(), block.split_once('\n').unwrap().1.into()));
        }
    }
    changes
}

#[test]
fn the_guide_to_adding_a_game_compiles() {
    let project = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let copy = Path::new(env!("CARGO_TARGET_TMPDIR")).join("guide");
    let changes = follow(&fs::read_to_string(project.join("docs/adding-a-game.md")).unwrap(), &project);
    assert_eq!(changes.len(), 5, "the guide says that it takes three new files, and changes two");

    let mut originals = [files(&project, "crates"), vec!["Cargo.toml".into(), "Cargo.lock".into()]].concat();
    originals.retain(|path| changes.iter().all(|change| change.0 != *path));
    let is_wanted = |path: &String| originals.contains(path) || changes.iter().any(|change| change.0 == *path);
    files(&copy, "crates")
        .iter()
        .filter(|path| !is_wanted(path))
        .for_each(|path| fs::remove_file(copy.join(path)).unwrap());
    originals.iter().for_each(|path| write(&copy.join(path), &fs::read(project.join(path)).unwrap()));
    changes.iter().for_each(|(path, content)| write(&copy.join(path), content.as_bytes()));

    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["check", "--offline", "--package", "gezi-web"]).env("CARGO_TARGET_DIR", copy.join("target"));
    let output = cargo.current_dir(&copy).output().unwrap();
    let messages = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && !messages.contains("warning"), "{messages}");
}
