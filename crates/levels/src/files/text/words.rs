//! Gives the titles, authors and notes between the blocks to the collection, level or solution that they are about.

use super::super::assembly::{one_line, tidy_notes};
use super::super::{About, Reading};
use super::blocks::Block;
use super::lines::{Kind, Line, key_of};

/// Lines with these keys are never a title line, although a title may hold a colon.
const NOTE_KEYS: [&str; 25] = [
    "title",
    "author",
    "authors",
    "collection",
    "copyright",
    "date",
    "date created",
    "date of last change",
    "description",
    "difficulty",
    "e-mail",
    "email",
    "game",
    "id",
    "note",
    "optimality",
    "optimizer",
    "solution",
    "solution title",
    "solver",
    "time",
    "url",
    "website",
    "标题",
    "作者",
];
const LONGEST_HEADING: usize = 60;

/// Habits that hold for a whole file.
#[derive(Clone, Copy)]
struct Style {
    /// `; 12` follows its board.
    labels_after: bool,
    /// `Title:` and `Author:` come before their board.
    keys_before: bool,
}

pub(super) fn assign(lines: &[Line], blocks: &[Block], reading: &mut Reading) {
    let starts = std::iter::once(0).chain(blocks.iter().map(|block| block.lines.end));
    let ends = blocks.iter().map(|block| block.lines.start).chain([lines.len()]);
    let gaps: Vec<&[Line]> = starts.zip(ends).map(|(start, end)| &lines[start..end]).collect();
    let style = Style::of(&gaps, blocks);
    let (mut lead, mut solution): (&[Line], _) = (&[], 0);
    for (index, mut gap) in gaps.into_iter().enumerate() {
        let above = index.checked_sub(1).map(|above| &blocks[above]);
        let mut heading = std::mem::take(&mut lead);
        if style.labels_after && above.is_some_and(|block| block.is_board) && gap.first().is_some_and(is_label) {
            (heading, gap) = gap.split_at(1);
        }
        if let Some(below) = blocks.get(index).filter(|below| !below.has_key) {
            (gap, lead) = gap.split_at(lead_start(gap, below, above.is_none(), style));
        }
        let Some(above) = above else {
            reading.about = header(gap);
            continue;
        };
        let Ok(level) = &mut reading.entries[above.entry] else { continue };
        if above.is_board {
            (level.about, solution) = (level_words(heading, gap), 0);
            continue;
        }
        let (mut notes, own) = (String::new(), &mut level.solutions[solution]);
        own.title += &heading.first().map_or(String::new(), label);
        for line in gap {
            match key(line) {
                Some((key, value)) if key == "solution title" => own.title = one_line(value),
                _ if take_key(line, &mut level.about) => {}
                _ => add_note(line, &mut notes),
            }
        }
        own.notes = tidy_notes(&notes);
        solution += 1;
    }
}

impl Style {
    /// Looks at which board the lines touch, and at the two ends of the file, where there is only one.
    fn of(gaps: &[&[Line]], blocks: &[Block]) -> Style {
        let (head, last_board) = (gaps[0], blocks.iter().rposition(|block| block.is_board).map_or(0, |last| last + 1));
        let boards = || {
            blocks
                .iter()
                .enumerate()
                .filter(|(_, block)| block.is_board)
                .map(|(index, _)| (gaps[index], gaps[index + 1]))
        };
        let touched_before = boards().filter(|(before, _)| before.last().is_some_and(is_label)).count();
        let touched_after = boards().filter(|(_, after)| after.first().is_some_and(is_label)).count();
        let head_has_number =
            last_paragraph(head).1.first().is_some_and(|line| is_label(line) && is_numbering(&label(line)));
        let has_title_key =
            |lines: &[Line]| lines.iter().any(|line| key(line).is_some_and(|(key, _)| key == "title" || key == "标题"));
        let keyed_before = 1 + boards()
            .skip(1)
            .map(|(before, _)| last_paragraph(before))
            .filter(|&(start, lines)| start > 0 && has_title_key(lines))
            .count();
        let head_touches = head.last().is_some_and(|line| line.kind != Kind::Blank);
        let tail_has_title = gaps[last_board..].iter().any(|gap| has_title_key(gap));
        Style {
            labels_after: touched_after > touched_before && !head_has_number,
            keys_before: !tail_has_title
                && has_title_key(last_paragraph(head).1)
                && (head_touches || keyed_before > 1)
                && 2 * keyed_before > boards().count(),
        }
    }
}

/// Where in a gap the lines start that introduce the block below it.
fn lead_start(gap: &[Line], below: &Block, is_header: bool, style: Style) -> usize {
    let (start, paragraph) = last_paragraph(gap);
    let stands_apart = start > 0 || is_header;
    let is_lead = match paragraph {
        _ if below.is_board && style.keys_before => true,
        [only] => {
            can_be_title(only)
                && !(below.is_board && style.labels_after && is_label(only))
                && (stands_apart || gap.iter().filter(|line| line.kind != Kind::Blank).count() == 1)
        }
        // A number with a name or a remark under it.
        [first, ..] => {
            below.is_board
                && stands_apart
                && !style.labels_after
                && paragraph.len() <= 3
                && can_be_title(first)
                && is_numbering(&label(first))
        }
        [] => false,
    };
    // A title that touches the board above, and not this one, is a note on the one above.
    let touches_only_above = !stands_apart
        && below.is_board
        && paragraph.len() < gap.len()
        && !paragraph.first().is_some_and(|line| is_label(line) || is_numbering(&label(line)));
    if is_lead && !touches_only_above {
        return start;
    }
    // Where nothing parts one level's keys from the next one's title, the title touches its board.
    let follows_keys = matches!(gap, [.., before, last] if can_be_title(last) && !can_be_title(before) && before.kind != Kind::Blank && !is_header);
    gap.len() - usize::from(follows_keys && !style.labels_after)
}

/// The last run of lines that are not blank, and where it starts.
fn last_paragraph<'a>(gap: &'a [Line<'a>]) -> (usize, &'a [Line<'a>]) {
    let end = gap.iter().rposition(|line| line.kind != Kind::Blank).map_or(0, |last| last + 1);
    let start = gap[..end].iter().rposition(|line| line.kind == Kind::Blank).map_or(0, |blank| blank + 1);
    (start, &gap[start..end])
}

fn header(gap: &[Line]) -> About {
    let (mut about, mut notes) = (About::default(), String::new());
    let mut lines = &gap[gap.iter().take_while(|line| line.kind == Kind::Blank).count()..];
    let is_titled = gap
        .iter()
        .any(|line| key(line).is_some_and(|(key, _)| matches!(key.as_str(), "title" | "collection" | "标题")));
    if let [first, second, ..] = lines
        && !is_titled
        && is_label(first)
        && second.kind == Kind::Blank
        && first.text.len() <= LONGEST_HEADING
    {
        (about.title, lines) = (label(first), &lines[1..]);
    }
    for line in lines {
        match key(line) {
            Some((key, value)) if key == "collection" && about.title.is_empty() => about.title = one_line(value),
            _ if take_key(line, &mut about) => {}
            _ => add_note(line, &mut notes),
        }
    }
    if about.author.is_empty() {
        about.author = gap
            .iter()
            .filter_map(key)
            .find(|(key, _)| key == "copyright")
            .map_or(String::new(), |(_, holder)| one_line(holder));
    }
    About { notes: tidy_notes(&notes), ..about }
}

/// A `Title:` key comes before a title line, which is then a note unless it only counts.
fn level_words(heading: &[Line], after: &[Line]) -> About {
    let (mut about, mut notes) = (About::default(), String::new());
    let title_line = heading.first().filter(|line| can_be_title(line)).map(label);
    for line in
        heading.iter().skip(usize::from(title_line.is_some())).filter(|line| line.kind != Kind::Blank).chain(after)
    {
        if !take_key(line, &mut about) {
            add_note(line, &mut notes);
        }
    }
    match title_line {
        Some(title) if about.title.is_empty() => about.title = title,
        Some(title) if title != about.title && !is_numbering(&title) => notes.insert_str(0, &(title + "\n")),
        _ => {}
    }
    About { notes: tidy_notes(&notes), ..about }
}

/// Says whether the line gave a title or an author that was still missing.
fn take_key(line: &Line, about: &mut About) -> bool {
    let Some((key, value)) = key(line) else { return false };
    let field = match key.as_str() {
        "title" | "标题" => &mut about.title,
        "author" | "authors" | "作者" => &mut about.author,
        _ => return false,
    };
    field.is_empty().then(|| *field = one_line(value)).is_some()
}

fn add_note(line: &Line, notes: &mut String) {
    match line.kind {
        Kind::CommentEdge => return,
        Kind::Comment => notes.push_str(line.text),
        _ => notes.push_str(line.text.strip_prefix(';').map_or(line.text, str::trim_start)),
    }
    notes.push('\n');
}

fn key<'a>(line: &Line<'a>) -> Option<(String, &'a str)> {
    key_of(line.text).filter(|_| line.kind == Kind::Text)
}

fn can_be_title(line: &Line) -> bool {
    line.kind == Kind::Text && !key(line).is_some_and(|(key, _)| NOTE_KEYS.contains(&key.as_str()))
}

/// A title line that starts with `;`.
fn is_label(line: &Line) -> bool {
    can_be_title(line) && line.text.trim_start().starts_with(';')
}

fn label(line: &Line) -> String {
    one_line(line.text.trim_start().trim_start_matches(';'))
}

/// Such as "12", "Level 12" or "screen.12".
fn is_numbering(title: &str) -> bool {
    let word = title.trim_end_matches(|c: char| c.is_ascii_digit());
    word.len() < title.len()
        && ["", "level", "screen", "maze", "no", "puzzle", "stage"]
            .contains(&word.trim_end_matches([' ', '.', '#', ':']).to_lowercase().as_str())
}
