//! A row as a list of named lines, whose order outlasts a merge.

use super::fields;
use std::collections::BTreeMap;

/// It comes first in a line's JSON, where it is found without parsing the rest.
const PLACE: &str = "{\"place\":";

#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    /// Lines are in the order of this number. It is stored only where it is not the line's index.
    pub place: u64,
    pub name: String,
    /// A JSON object, unless the line is damaged or a later version's.
    pub value: String,
}

impl Line {
    /// A line that follows all of `lines`, and those that any other device has added so far.
    pub fn after(lines: &[Line], now: u64, name: &str, value: String) -> Line {
        let place = objects(lines).last().map_or(now, |last| now.max(last.place.saturating_add(1)));
        Line { place, name: name.into(), value }
    }

    pub fn is_object(&self) -> bool {
        self.value.starts_with('{')
    }
}

pub fn objects(lines: &[Line]) -> impl DoubleEndedIterator<Item = &Line> {
    lines.iter().filter(|line| line.is_object())
}

pub fn read(row: &str) -> Vec<Line> {
    let line = |(index, line): (usize, &str)| {
        let (name, value) = line.split_once(' ').unwrap_or((line, ""));
        let implied = if value.starts_with('{') { index as u64 } else { u64::MAX };
        let (place, value) = split_place(value).unwrap_or_else(|| (implied, value.into()));
        Line { place, name: name.into(), value }
    };
    row.split('\n').filter(|line| !line.is_empty()).enumerate().map(line).collect()
}

fn split_place(value: &str) -> Option<(u64, String)> {
    let rest = value.strip_prefix(PLACE)?;
    let (digits, rest) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
    Some((digits.parse().ok()?, ["{", rest.strip_prefix(',').or((rest == "}").then_some(rest))?].concat()))
}

/// The text of an object with fields, for a line whose order does not matter. Its place then never shifts when others go.
pub fn placed_first(json: &str) -> String {
    [PLACE, "0,", json.strip_prefix('{').unwrap_or(json)].concat()
}

pub fn write(lines: &[Line]) -> String {
    let mut row = String::new();
    for (index, Line { place, name, value }) in lines.iter().enumerate() {
        match value.strip_prefix('{').filter(|_| *place != index as u64 || value.starts_with(PLACE)) {
            Some(rest) => {
                row.extend([name.as_str(), " ", PLACE, &place.to_string(), if rest == "}" { "" } else { "," }, rest])
            }
            None => row.extend([name, " ", value]),
        }
        row.push('\n');
    }
    row
}

/// A collection may have one board several times. Its first line is merged with the other's first, and so on.
pub fn merge(ours: Vec<Line>, theirs: Vec<Line>) -> Vec<Line> {
    let mut by_name: BTreeMap<String, [Vec<Line>; 2]> = BTreeMap::new();
    for (side, lines) in [ours, theirs].into_iter().enumerate() {
        for line in in_order(lines) {
            by_name.entry(line.name.clone()).or_default()[side].push(line);
        }
    }
    let mut merged = Vec::new();
    for [ours, theirs] in by_name.into_values() {
        let (mut longer, shorter) = if ours.len() < theirs.len() { (theirs, ours) } else { (ours, theirs) };
        for (line, other) in longer.iter_mut().zip(shorter) {
            (line.place, line.value) = (line.place.min(other.place), fields::merge(&line.value, &other.value));
        }
        merged.append(&mut longer);
    }
    in_order(merged)
}

pub fn in_order(mut lines: Vec<Line>) -> Vec<Line> {
    lines.sort_by_key(|line| line.place);
    lines
}
