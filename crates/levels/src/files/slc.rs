//! SLC, which is XML. It has no place for a level's notes or solutions, so those go in elements of
//! our own, `Notes` and `Solution`, which other programs pass over.

use super::assembly::{Budget, Row, expand_rows, one_line, tidy_notes};
use super::{About, Broken, Collection, FileError, Reading, Solution};
use crate::read_moves;
use quick_xml::Reader;
use quick_xml::escape::{escape, unescape};
use quick_xml::events::{BytesStart, Event};

const MAX_DEPTH: usize = 32;

pub(super) fn is_slc(text: &str) -> bool {
    text.lines()
        .find(|line| !line.trim().is_empty() && !line.starts_with("```"))
        .is_some_and(|line| line.trim_start().starts_with('<'))
        && ["<SokobanLevels", "<LevelCollection", "<L>"].iter().any(|tag| text.contains(tag))
}

#[derive(Default)]
struct OpenLevel {
    line: usize,
    about: About,
    rows: Vec<Row>,
    solutions: Vec<Solution>,
}

struct Parser {
    reading: Reading,
    budget: Budget,
    level: Option<OpenLevel>,
    /// Since the last tag that opened.
    text: String,
    line: usize,
}

/// A DOCTYPE is ignored, so no entity but the standard ones is expanded.
pub(super) fn read(xml: &str) -> Result<Reading, FileError> {
    let mut reader = Reader::from_str(xml);
    reader.config_mut().expand_empty_elements = true;
    reader.config_mut().check_end_names = false;
    reader.config_mut().allow_unmatched_ends = true;
    let mut parser =
        Parser { reading: Reading::default(), budget: Budget::new(), level: None, text: String::new(), line: 1 };
    let (mut depth, mut counted) = (0_usize, 0);
    let fault = loop {
        let position = (reader.buffer_position() as usize).clamp(counted, xml.len());
        parser.line += xml.as_bytes()[counted..position].iter().filter(|&&byte| byte == b'\n').count();
        counted = position;
        match reader.read_event() {
            Ok(Event::Start(_)) if depth == MAX_DEPTH => return Err(FileError::TooDeep(parser.line)),
            Ok(Event::Start(tag)) => {
                depth += 1;
                parser.open(&tag)?;
            }
            Ok(Event::End(tag)) => {
                depth = depth.saturating_sub(1);
                parser.close(tag.local_name().as_ref())?;
            }
            Ok(Event::Text(text)) => parser.text += &unescaped(&text),
            Ok(Event::CData(text)) => parser.text += &String::from_utf8_lossy(&text),
            Ok(Event::Eof) => break parser.level.is_some().then(|| "the file ends inside this level".to_owned()),
            Ok(_) => {}
            Err(_) => break Some("the XML is damaged here: a tag or a comment is malformed or never closed".into()),
        }
    };
    let line = parser.level.map_or(parser.line, |level| level.line);
    parser
        .reading
        .entries
        .extend(fault.map(|error| Err(Broken { line, error, board: String::new(), is_damaged_xml: true })));
    parser.reading.about.notes = tidy_notes(&parser.reading.about.notes);
    Ok(parser.reading)
}

impl Parser {
    fn open(&mut self, tag: &BytesStart) -> Result<(), FileError> {
        let attribute =
            |name| tag.try_get_attribute(name).ok().flatten().map_or(String::new(), |found| unescaped(&found.value));
        self.text.clear();
        match (tag.local_name().as_ref(), &mut self.level) {
            (b"LevelCollection", _) => self.reading.about.author = one_line(&attribute("Copyright")),
            (b"Level", _) => {
                self.finish_level()?;
                let about = About {
                    title: one_line(&attribute("Id")),
                    author: one_line(&attribute("Copyright")),
                    notes: String::new(),
                };
                self.level = Some(OpenLevel { line: self.line, about, ..OpenLevel::default() });
            }
            (b"Solution", Some(level)) => {
                level.solutions.push(Solution {
                    position: None,
                    title: one_line(&attribute("Title")),
                    notes: tidy_notes(&attribute("Notes")),
                    moves: String::new(),
                });
            }
            _ => {}
        }
        Ok(())
    }

    fn close(&mut self, name: &[u8]) -> Result<(), FileError> {
        let (text, about) = (std::mem::take(&mut self.text), &mut self.reading.about);
        match (name, &mut self.level) {
            (b"Level", _) => self.finish_level()?,
            (b"L", Some(level)) => {
                let rows = expand_rows(&text.replace('\u{a0}', " ")).unwrap_or(text);
                self.budget.expand(rows.len(), self.line)?;
                let room = (2 * gezi_rules::sokoban::MAX_SIDE).saturating_sub(level.rows.len());
                level.rows.extend(rows.split('\n').take(room).map(|row| (self.line, row.to_owned())));
            }
            (b"Notes" | b"Comment" | b"Description", Some(level)) => level.about.notes = tidy_notes(&text),
            (b"Solution", Some(level)) => {
                level.solutions.last_mut().into_iter().for_each(|solution| solution.moves.clone_from(&text))
            }
            (b"Title", None) => about.title = one_line(&text),
            (b"Description", None) => about.notes.extend([&tidy_notes(&text), "\n"]),
            (b"Email" | b"Url", None) if !text.trim().is_empty() => {
                about.notes.extend([&String::from_utf8_lossy(name), ": ", &one_line(&text), "\n"])
            }
            _ => {}
        }
        Ok(())
    }

    fn finish_level(&mut self) -> Result<(), FileError> {
        let Some(mut open) = self.level.take() else { return Ok(()) };
        if open.rows.is_empty() {
            open.rows.push((open.line, String::new()));
        }
        self.budget.add_level(&mut self.reading, &open.rows)?;
        let Some(Ok(level)) = self.reading.entries.last_mut() else { return Ok(()) };
        level.about = open.about;
        let mut notes = std::mem::take(&mut level.about.notes);
        for solution in open.solutions {
            match read_moves(&solution.moves).ok().filter(|steps| !steps.is_empty()) {
                Some(steps) => {
                    let moves = self.budget.write_moves(level, &steps, open.line)?;
                    let position = super::assembly::marked_position(&solution.moves);
                    level.solutions.push(Solution { moves, position, ..solution });
                }
                None => notes.extend(["\n", &solution.moves]),
            }
        }
        level.about.notes = tidy_notes(&notes);
        Ok(())
    }
}

/// Text with a stray `&` is kept as it is.
fn unescaped(bytes: &[u8]) -> String {
    let raw = String::from_utf8_lossy(bytes).replace("&nbsp;", " ");
    unescape(&raw).map_or_else(|_| raw.clone(), |text| text.into_owned())
}

pub(super) fn write(collection: &Collection) -> String {
    let size = |board: &str| (board.split('\n').map(str::len).max().unwrap_or(0), board.split('\n').count());
    let (width, height) = collection
        .levels
        .iter()
        .map(|level| size(&level.board))
        .fold((0, 0), |most, size| (size.0.max(most.0), size.1.max(most.1)));
    let optional = |name: &str, value: &str| {
        if value.is_empty() { String::new() } else { format!(" {name}=\"{}\"", escape(value).replace('\n', "&#10;")) }
    };
    let About { title, author, notes } = &collection.about;
    let mut xml = format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<SokobanLevels>\n  <Title>{}</Title>\n  <Description>{}</Description>\n  \
         <LevelCollection Copyright=\"{}\" MaxWidth=\"{width}\" MaxHeight=\"{height}\">\n",
        escape(title),
        escape(notes),
        escape(author)
    );
    for level in &collection.levels {
        let (About { title, author, notes }, (width, height)) = (&level.about, size(&level.board));
        xml += &format!(
            "    <Level Id=\"{}\" Width=\"{width}\" Height=\"{height}\"{}>\n",
            escape(title),
            optional("Copyright", author)
        );
        level.board.split('\n').for_each(|row| xml.extend(["      <L>", &escape(row), "</L>\n"]));
        if !notes.is_empty() {
            xml.extend(["      <Notes>", &escape(notes), "</Notes>\n"]);
        }
        for solution @ Solution { title, notes, .. } in &level.solutions {
            let moves = &solution.marked_lines(usize::MAX).concat();
            xml += &format!(
                "      <Solution{}{}>{}</Solution>\n",
                optional("Title", title),
                optional("Notes", notes),
                escape(moves)
            );
        }
        xml += "    </Level>\n";
    }
    xml + "  </LevelCollection>\n</SokobanLevels>\n"
}
