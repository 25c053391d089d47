//! Level files: their dialects, their limits, and the public collections where those are at hand.

mod dialects;
mod layouts;
mod limits;
mod numeric;
mod public;
mod round_trip;
mod saved_games;
mod source;

use gezi_levels::files::{self, Collection, Content, Format, Reading};

const TINY: &str = "#####\n#@$.#\n#####";
const BENT: &str = " ####\n##  #\n#@$.#\n#####";

fn reading(file: impl AsRef<[u8]>) -> Reading {
    match files::read(file.as_ref()).unwrap() {
        Content::Levels(reading) => reading,
        maps => panic!("expected levels, found {maps:?}"),
    }
}

/// `A` and `B` on lines of their own stand for two small boards.
fn collection(text: &str) -> Collection {
    let lines = text.split('\n').map(|line| match line {
        "A" => TINY,
        "B" => BENT,
        _ => line,
    });
    let reading = reading(lines.collect::<Vec<_>>().join("\n"));
    assert!(reading.entries.iter().all(Result::is_ok), "{text}: {:?}", reading.entries);
    reading.into_collection()
}

fn assert_round_trip(collection: &Collection) {
    for format in [Format::Xsb, Format::Sok, Format::Slc] {
        let again = reading(collection.write(format)).into_collection();
        assert_eq!((&again.about, again.levels.len()), (&collection.about, collection.levels.len()), "{format:?}");
        again.levels.iter().zip(&collection.levels).for_each(|(again, level)| assert_eq!(again, level, "{format:?}"));
    }
    assert_eq!(Collection::from_lines(&collection.to_lines()).as_ref(), Some(collection));
}
