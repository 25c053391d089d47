//! Gives the titles, authors and notes between the blocks to the collection, level or solution that they are about.

use super::super::assembly::{one_line, tidy_notes};
use super::super::{About, Reading};
use super::blocks::Block;
use super::keys::{LONGEST_HEADING, can_be_title, is_label, is_numbering, key, label, value_of};
use super::layout::Layout;
use super::lines::{Kind, Line};

pub(super) fn assign(lines: &[Line], blocks: &[Block], reading: &mut Reading) {
    let starts = std::iter::once(0).chain(blocks.iter().map(|block| block.lines.end));
    let ends = blocks.iter().map(|block| block.lines.start).chain([lines.len()]);
    let gaps: Vec<&[Line]> = starts.zip(ends).map(|(start, end)| &lines[start..end]).collect();
    let layout = Layout::of(&gaps, blocks);
    reading.doubts.extend(layout.doubt());
    // For each block: the lines that introduce it, its title if that follows it, and the other lines after it.
    let mut parts: Vec<[&[Line]; 3]> = vec![[&[]; 3]; blocks.len()];
    for (index, block) in blocks.iter().enumerate() {
        let gap = gaps[index + 1];
        let (title, gap) = gap.split_at(layout.trailing_title_end(gap).filter(|_| block.is_board).unwrap_or(0));
        let (after, lead) = gap.split_at(match blocks.get(index + 1) {
            Some(below) if below.is_board => layout.lead_start(gap),
            Some(below) if !below.has_key => layout.title_start(gap, false, false),
            _ => gap.len(),
        });
        (parts[index][1], parts[index][2]) = (title, after);
        parts.get_mut(index + 1).into_iter().for_each(|below| below[0] = lead);
    }
    let leads: Vec<_> =
        blocks.iter().zip(&parts).skip(1).filter(|pair| pair.0.is_board).map(|pair| pair.1[0]).collect();
    let (head, lead) =
        gaps[0].split_at(if blocks.is_empty() { gaps[0].len() } else { layout.header_end(gaps[0], &leads) });
    parts.first_mut().into_iter().for_each(|first| first[0] = lead);
    reading.about = header(trimmed(head));
    // Dashes under a board are a note in SOK, unless the file parts its levels with them.
    let starts_with_dashes = |gap: &&[Line]| gap.first().is_some_and(|line| matches!(line.kind, Kind::Wallless(_)));
    let parts_with_dashes = 2 * gaps[1..].iter().copied().filter(starts_with_dashes).count() > (leads.len() + 1).max(2);
    let (mut sets, mut at) = (Vec::new(), 0);
    for own in blocks.chunk_by(|_, next| !next.is_board) {
        let parts = &parts[at..at + own.len()];
        at += own.len();
        let Ok(level) = &mut reading.entries[own[0].entry] else { continue };
        let [lead, title, after] = parts[0];
        let after = if starts_with_dashes(&after) && !parts_with_dashes { after } else { trimmed(after) };
        level.about = level_words([trimmed(lead), trimmed(title), after]);
        for (solution, [lead, _, after]) in level.solutions.iter_mut().zip(&parts[1..]) {
            let mut notes = String::new();
            solution.title += &lead.first().map_or(String::new(), label);
            for line in trimmed(after) {
                match key(line) {
                    Some(("solution title", value)) => solution.title = one_line(value),
                    _ if take_key(line, &mut level.about) => {}
                    _ => add_note(line, &mut notes),
                }
            }
            solution.notes = tidy_notes(&notes);
        }
        let value = |name| value_of(name, parts.iter().flatten().copied().flatten());
        if level.about.author.is_empty() {
            level.about.author = value("copyright").unwrap_or_default();
        }
        sets.push(value("set"));
    }
    // A level's `Set:` says where it is from, which names the collection if all agree.
    sets.dedup();
    if let ([Some(set)], "") = (&sets[..], reading.about.title.as_str()) {
        reading.about.title.clone_from(set);
    }
}

/// Without the blank lines and rules around them.
fn trimmed<'a>(lines: &'a [Line<'a>]) -> &'a [Line<'a>] {
    let end = lines.iter().rposition(|line| !line.is_break()).map_or(0, |last| last + 1);
    &lines[lines[..end].iter().take_while(|line| line.is_break()).count()..end]
}

fn header(gap: &[Line]) -> About {
    let (mut about, mut notes, mut lines) = (About::default(), String::new(), gap);
    let is_titled = ["title", "collection"].iter().any(|name| value_of(name, gap).is_some());
    if let [first, rest @ ..] = lines
        && !is_titled
        && value_of("set", gap).is_none()
        && is_label(first)
        && rest.first().is_none_or(Line::is_break)
        && first.text.len() <= LONGEST_HEADING
    {
        (about.title, lines) = (label(first), trimmed(rest));
    }
    for line in lines {
        match key(line) {
            Some(("collection", value)) if about.title.is_empty() => about.title = one_line(value),
            Some(("set", value)) if about.title.is_empty() && !is_titled => about.title = one_line(value),
            _ if take_key(line, &mut about) => {}
            _ => add_note(line, &mut notes),
        }
    }
    if about.author.is_empty() {
        about.author = value_of("copyright", gap).unwrap_or_default();
    }
    About { notes: tidy_notes(&notes), ..about }
}

/// A `Title:` key comes before a title line, which is then a note unless it only counts.
fn level_words([lead, title, after]: [&[Line]; 3]) -> About {
    let (mut about, mut notes) = (About::default(), String::new());
    // Under keys, only a line right over the board is a title.
    let title_line = title.iter().chain(lead.first()).chain(lead.last()).find(|line| can_be_title(line));
    let title_line = title_line
        .filter(|&line| !title.is_empty() || std::ptr::eq(line, &lead[0]) || value_of("title", lead).is_none());
    let is_note = |line: &&Line| !line.is_break() && !title_line.is_some_and(|title| std::ptr::eq(title, *line));
    for line in lead.iter().filter(is_note).chain(after) {
        if !take_key(line, &mut about) {
            add_note(line, &mut notes);
        }
    }
    match title_line.map(label) {
        Some(title) if about.title.is_empty() => about.title = title,
        Some(title) if title != about.title && !is_numbering(&title) => notes.insert_str(0, &(title + "\n")),
        _ => {}
    }
    About { notes: tidy_notes(&notes), ..about }
}

/// Says whether the line gave a title or an author that was still missing.
fn take_key(line: &Line, about: &mut About) -> bool {
    let (field, value) = match key(line) {
        Some(("title", value)) => (&mut about.title, value),
        Some(("author", value)) => (&mut about.author, value),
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
