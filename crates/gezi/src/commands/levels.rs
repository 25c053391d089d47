//! `gezi levels`: lists or converts a Sokoban collection.

use gezi_json::{Object, array, quote};
use gezi_levels::files::{About, Broken, Format, Level};

use crate::outcome::{Failure, Outcome, Output, warn};
use crate::{input, level_file};

/// List a Sokoban collection, or convert it
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  gezi levels mine.sok\n  gezi levels mine.slc --to xsb > mine.xsb\n  gezi levels map.js --width 12 --player 50 --to sok"
)]
pub struct Args {
    #[command(flatten)]
    source: level_file::Args,
    /// Print the collection in this format
    #[arg(long, value_name = "FORMAT", value_parser = ["xsb", "sok", "slc"], conflicts_with = "json")]
    to: Option<String>,
    /// Print one JSON object for each level
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Outcome {
    let (reading, name, mut output) = (args.source.read()?, input::name(&args.source.file), Output::new());
    let format = args.to.as_deref().and_then(Format::named);
    let (total, broken) = (reading.entries.len(), reading.entries.iter().filter(|entry| entry.is_err()).count());
    if format.is_none() && !args.json {
        output.line(&heading(&reading.about))?;
    }
    for (index, entry) in (1..).zip(&reading.entries) {
        match entry {
            Err(Broken { line, error, .. }) if args.json => {
                output.line(
                    &Object::new().number("index", index).string("error", error).number("line", *line as u64).finish(),
                )?;
            }
            Err(Broken { line, error, .. }) => warn(&format!("{name}, line {line}: level {index}: {error}")),
            Ok(level) if args.json => output.line(&json(index, level, &reading.about))?,
            Ok(level) if format.is_none() => output.line(&row(index, level))?,
            Ok(_) => {}
        }
    }
    if let Some(format) = format.filter(|_| broken < total) {
        output.line(reading.into_collection().write(format).trim_end_matches('\n'))?;
    }
    output.flush()?;
    if broken > 0 {
        Err(Failure::WrongInput(format!("{name}: {broken} of {total} levels could not be read")))
    } else {
        Ok(())
    }
}

fn boxes(level: &Level) -> u64 {
    level.board.matches(['$', '*']).count() as u64
}

fn json(index: u64, level: &Level, collection: &About) -> String {
    let (mut right, mut wrong) = (Vec::new(), Vec::new());
    for solution in &level.solutions {
        match level.check(&solution.moves) {
            Ok(()) => right.push(quote(&solution.moves)),
            Err(flaw) => wrong.push(
                Object::new()
                    .string("title", &solution.title)
                    .string("moves", &solution.moves)
                    .string("error", &flaw.to_string())
                    .finish(),
            ),
        }
    }
    Object::new()
        .number("index", index)
        .string("title", &level.about.title)
        .string("author", if level.about.author.is_empty() { &collection.author } else { &level.about.author })
        .number("boxes", boxes(level))
        .string("board", &level.board)
        .raw("solutions", &array(&mut right.into_iter()))
        .raw("wrong_solutions", &array(&mut wrong.into_iter()))
        .string("notes", &level.about.notes)
        .finish()
}

fn heading(about: &About) -> String {
    let title = match (about.title.as_str(), about.author.as_str()) {
        ("", "") => String::new(),
        (title, "") => format!("{title}\n"),
        ("", author) => format!("By {author}\n"),
        (title, author) => format!("{title}, by {author}\n"),
    };
    title + "level     size  boxes  solutions  title"
}

fn row(index: u64, level: &Level) -> String {
    let size = format!("{}×{}", level.board.lines().map(str::len).max().unwrap_or(0), level.board.lines().count());
    let flaws: Vec<_> = (1..)
        .zip(&level.solutions)
        .filter_map(|(number, solution)| Some((number, level.check(&solution.moves).err()?)))
        .collect();
    let row = format!(
        "{index:>5}  {size:>7}  {:>5}  {:>9}  {}",
        boxes(level),
        level.solutions.len() - flaws.len(),
        level.about.title
    );
    flaws.iter().fold(row.trim_end().into(), |row: String, (number, flaw)| {
        format!("{row}\n{:7}stored solution {number} is wrong: {flaw}", "")
    })
}
