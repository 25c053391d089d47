//! `gezi verify`: replays records and prints their results.

use std::path::PathBuf;

use gezi_rules::{MAX_JSON_BYTES, Record, Session};

use crate::input;
use crate::outcome::{Failure, Outcome, Output};
use crate::records::{Records, Text};

const LINK_MARK: &str = "#/open/";

/// Replay records and print one JSON result a line
#[derive(clap::Args)]
#[command(after_help = r#"Example:
  echo '{"v":1,"game":"2048","seed":"42","actions":"RDL"}' | gezi verify -"#)]
pub struct Args {
    /// One JSON record, JSON Lines, or share links; - is standard input
    file: PathBuf,
    /// Changes nothing: the results are always JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Outcome {
    let name = input::name(&args.file);
    let unreadable = |error| Failure::CannotRun(format!("cannot read {name}: {error}"));
    let mut records = Records::new(input::open(&args.file).map_err(unreadable)?);
    let mut out = Output::new();
    let (mut total, mut invalid, mut first_invalid) = (0_u64, 0_u64, None);
    while let Some(entry) = records.read().map_err(unreadable)? {
        total += 1;
        let report = replay(&entry.text).unwrap_or_else(|report| {
            invalid += 1;
            first_invalid.get_or_insert(entry.line);
            with_line(&report, entry.line)
        });
        out.line(&report)?;
        out.flush()?;
        if out.is_closed() {
            break;
        }
    }
    match first_invalid {
        Some(line) => {
            Err(Failure::WrongInput(format!("{name}: {invalid} of {total} records invalid, the first on line {line}")))
        }
        None if total == 0 => Err(Failure::WrongInput(format!("{name} holds no record"))),
        None => Ok(()),
    }
}

/// The result as JSON, for a good record and for a bad one.
fn replay(text: &Text) -> Result<String, String> {
    let refusal = |message: &str| format!(r#"{{"ok":false,"error":"{message}"}}"#);
    let record = match text {
        Text::Json(json) => Record::from_json(json),
        Text::Other(line) => match line.find(LINK_MARK) {
            Some(start) => Record::from_link(&line[start..]),
            None => {
                return Err(refusal(&format!("expected a record (a JSON object) or a share link (with {LINK_MARK})")));
            }
        },
        Text::TooLong => return Err(refusal(&format!("the record is over the limit of {} MiB", MAX_JSON_BYTES >> 20))),
    };
    record.and_then(|record| Session::replay(&record)).map(|session| session.report()).map_err(|error| error.report())
}

fn with_line(report: &str, line: u64) -> String {
    format!(r#"{},"line":{line}}}"#, report.strip_suffix('}').unwrap_or(report))
}
