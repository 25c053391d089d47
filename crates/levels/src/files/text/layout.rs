//! Whether the words between two boards are about the one above or the one below. A file keeps to its habits, and
//! shows them in which board each kind of line touches, and at its two ends, where there is only one board to choose.

use super::super::Doubt;
use super::blocks::Block;
use super::keys::{LONGEST_HEADING, can_be_title, is_label, is_numbering, key, label};
use super::lines::{Kind, Line};
use std::collections::BTreeMap;

/// The kind of a line that has no key.
const FREE: &str = "";
/// How many lines may start with a title that is set apart like any other paragraph.
const LONGEST_LEAD: usize = 3;

/// The lines between two blocks.
type Gap<'a> = &'a [Line<'a>];

/// Where a file has one kind of line.
#[derive(Default)]
struct Habit {
    in_head: bool,
    in_tail: bool,
    /// In how many gaps between levels it touches only what is above, only the board below, or both or neither.
    above: usize,
    below: usize,
    loose: usize,
    first_line: usize,
}

pub(super) struct Layout {
    /// A title line follows its board.
    titles_after: bool,
    /// Only a line such as `; 12` does.
    labels_only: bool,
    habits: BTreeMap<&'static str, Habit>,
    /// How many gaps lie between two levels.
    inner: usize,
}

impl Layout {
    /// `gaps` has the lines before each block, and those after the last.
    pub fn of(gaps: &[Gap], blocks: &[Block]) -> Layout {
        let boards: Vec<_> = (0..blocks.len()).filter(|&index| blocks[index].is_board).collect();
        let (head, tail) = (gaps[0], &gaps[boards.last().map_or(0, |last| last + 1)..]);
        let mut habits = BTreeMap::<_, Habit>::new();
        head.iter().filter_map(kind).for_each(|kind| habits.entry(kind).or_default().in_head = true);
        for (index, gap) in tail.iter().enumerate() {
            // Before a list of moves, a free line is its title.
            let kinds = gap.iter().filter_map(kind).filter(|&kind| kind != FREE || index + 1 == tail.len());
            kinds.for_each(|kind| habits.entry(kind).or_default().in_tail = true);
        }
        for gap in boards.iter().skip(1).map(|&index| gaps[index]) {
            let (first, last) = (first_break(gap), gap.iter().rposition(Line::is_break).map_or(0, |last| last + 1));
            let places: BTreeMap<_, _> = (0..).zip(gap).filter_map(|(at, line)| Some((kind(line)?, at))).collect();
            for (kind, at) in places {
                let habit = habits.entry(kind).or_default();
                match (at < first, at >= last) {
                    (true, false) => habit.above += 1,
                    (false, true) => habit.below += 1,
                    _ => habit.loose += 1,
                }
                if habit.first_line == 0 {
                    habit.first_line = gap[at].number;
                }
            }
        }
        let touched_before = boards.iter().filter(|&&index| gaps[index].last().is_some_and(is_label)).count();
        let touched_after = boards.iter().filter(|&&index| gaps[index + 1].first().is_some_and(is_label)).count();
        let opening = last_paragraph(head).1.first().filter(|line| can_be_title(line));
        let head_has_number = opening.is_some_and(|line| is_numbering(&label(line)));
        let title_after = |&index: &usize| {
            let mut words = gaps[index + 1].iter().filter(|line| !line.is_break());
            let title = words.next().filter(|line| can_be_title(line) && line.text.len() <= LONGEST_HEADING);
            title.filter(|_| {
                words.next().is_some() || blocks.get(index + 1).is_none_or(|next| next.is_board || next.has_key)
            })
        };
        let all_titled_after = boards.len() > 1
            && !habits.get("title").is_some_and(|habit| habit.in_tail)
            && boards.iter().all(|index| title_after(index).is_some())
            && (opening.is_none()
                || boards.last().and_then(title_after).is_some_and(|line| is_numbering(&label(line))));
        let starts_titled = head_has_number
            || head.last().is_some_and(|line| !line.is_break())
                && opening.is_some_and(is_label)
                && tail.iter().all(|gap| words(gap) == 0);
        Layout {
            titles_after: (touched_after > touched_before || all_titled_after) && !starts_titled,
            labels_only: !all_titled_after,
            habits,
            inner: boards.len().saturating_sub(1),
        }
    }

    /// The first title or author that could as well be the next level's.
    pub fn doubt(&self) -> Option<Doubt> {
        let is_open = |&(kind, habit): &(&&str, &Habit)| match *kind {
            _ if habit.in_tail || self.leads(kind) || self.hang_on_level_above() => false,
            FREE => !self.titles_after && self.is_one_early(habit),
            "title" | "author" | "copyright" => habit.above == 0 && habit.loose > 0 || self.is_one_early(habit),
            _ => false,
        };
        self.habits.iter().filter(is_open).map(|(_, habit)| habit.first_line).min().map(Doubt::Words)
    }

    /// It touches every board from below but the last, and there is one more before the first.
    fn is_one_early(&self, habit: &Habit) -> bool {
        habit.in_head && !habit.in_tail && self.inner > 0 && habit.above == self.inner
    }

    /// Title lines are parted from their own boards, and not from those before.
    fn hang_on_level_above(&self) -> bool {
        !self.titles_after && self.inner > 1 && self.habits.get(FREE).is_some_and(|habit| self.is_one_early(habit))
    }

    /// Where the title line after a board ends, in a file that has them there.
    pub fn trailing_title_end(&self, gap: Gap) -> Option<usize> {
        let at = if self.labels_only { 0 } else { gap.iter().position(|line| !line.is_break())? };
        (self.titles_after && gap.get(at).is_some_and(|line| is_label(line) || !self.labels_only)).then_some(at + 1)
    }

    /// Whether a kind of line comes before its board.
    fn leads(&self, kind: &str) -> bool {
        let Some(habit) = self.habits.get(kind).filter(|_| kind != FREE || !self.titles_after) else { return false };
        match (habit.in_head, habit.in_tail) {
            (false, true) => false,
            (true, false) if self.inner == 0 => !matches!(kind, "set" | "collection"),
            (true, false) if habit.above == 0 && 2 * habit.loose > self.inner => true,
            _ => habit.below > habit.above + if habit.in_tail { habit.loose } else { 0 },
        }
    }

    fn trails(&self, kind: &str) -> bool {
        self.habits.get(kind).is_some_and(|habit| habit.in_tail) && !self.leads(kind)
    }

    /// Where in a gap between two levels the lines start that introduce the one below.
    pub fn lead_start(&self, gap: Gap) -> usize {
        if self.hang_on_level_above() && words(gap) <= LONGEST_LEAD && gap.first().is_some_and(can_be_title) {
            return 0;
        }
        let is_squeezed = first_break(gap) == gap.len();
        let floor = if is_squeezed { 0 } else { first_break(gap) };
        self.keyed_start(gap, floor)
            .or_else(|| self.titled_start(gap))
            .unwrap_or_else(|| self.title_start(gap, true, false))
    }

    /// Where the file's own words end. The first level is introduced much as `others` are.
    pub fn header_end(&self, head: Gap, others: &[Gap]) -> usize {
        let touches = |lead: Gap| lead.last().is_some_and(|line| !line.is_break());
        let others: Vec<_> = others.iter().copied().filter(|lead| words(lead) > 0).collect();
        let usual = |measure: fn(Gap) -> usize, alone| others.iter().map(|lead| measure(lead)).max().unwrap_or(alone);
        let (start, paragraph) = last_paragraph(head);
        if !touches(head) && others.iter().all(|lead| touches(lead)) || others.is_empty() && self.inner > 0 {
            return self.title_start(head, true, true);
        }
        let floor = (1..usual(paragraphs, 1)).fold(start, |floor, _| last_paragraph(&head[..floor]).0);
        let has_title_lines = others.is_empty() || others.iter().any(|lead| lead.first().is_some_and(can_be_title));
        if let Some(start) = self.keyed_start(head, floor) {
            let free = head[start..].iter().take_while(|line| can_be_title(line)).count();
            let usual_free = usual(|lead| lead.iter().take_while(|line| can_be_title(line)).count(), 1);
            return start + free.saturating_sub(usual_free);
        }
        if self.hang_on_level_above() && words(&head[floor..]) == usual(words, 0) {
            return floor;
        }
        let fits = paragraph.len() <= usual(words, 0).max(if touches(head) { LONGEST_LEAD } else { 0 });
        // A header that runs on into the first title has more lines without keys than the other levels do.
        let free = paragraph.iter().filter(|line| can_be_title(line)).count();
        let length = usual(words, 1).min(paragraph.len());
        match self.title_start(head, true, true) {
            end if end < head.len() || !has_title_lines || paragraph.is_empty() => end,
            _ if fits && free <= usual(words, LONGEST_LEAD) && can_be_title(&paragraph[0]) => start,
            _ if !others.is_empty() && can_be_title(&paragraph[paragraph.len() - length]) => {
                start + paragraph.len() - length
            }
            end => end,
        }
    }

    /// A lead with keys: each kind once, and the title line over them. It starts at `floor` or later.
    fn keyed_start(&self, gap: Gap, floor: usize) -> Option<usize> {
        let (mut start, mut seen, mut passed_title) = (None, Vec::new(), false);
        for at in (floor..gap.len()).rev() {
            match kind(&gap[at]) {
                None if passed_title => break,
                None => {}
                Some(FREE) => passed_title = !seen.is_empty() || at == 0 || gap[at - 1].is_break(),
                Some(kind) if self.leads(kind) && (kind == "comment" || !seen.contains(&kind)) => {
                    seen.push(kind);
                    seen.dedup();
                    (start, passed_title) = (Some(at), false);
                }
                Some(_) => break,
            }
        }
        let start = start?;
        let free = gap[floor..start].iter().rev().take_while(|line| can_be_title(line)).count();
        if self.titles_after || free > 0 {
            let stands_apart = start == free || gap[start - free - 1].is_break();
            return Some(
                start
                    - if self.titles_after {
                        0
                    } else if stands_apart {
                        free
                    } else {
                        usize::from(self.leads(FREE))
                    },
            );
        }
        Some(match last_paragraph(&gap[..start]) {
            (at, [title]) if at >= floor && can_be_title(title) && !seen.contains(&"title") && !self.trails(FREE) => at,
            _ => start,
        })
    }

    /// A lead of several lines, or an underlined one, that starts with its title.
    fn titled_start(&self, gap: Gap) -> Option<usize> {
        let (start, paragraph) = last_paragraph(gap);
        let (end, first) = (start + paragraph.len(), paragraph.first().filter(|line| can_be_title(line))?);
        let free = self.habits.get(FREE).filter(|free| !self.titles_after && (free.in_head || !free.in_tail))?;
        let only_before = free.in_head && !free.in_tail && 2 * (free.above + free.below + free.loose) > self.inner;
        let is_short = paragraph.len() <= LONGEST_LEAD && first.text.len() <= LONGEST_HEADING;
        let is_lead = match (start > 0, gap.get(end)) {
            (true, None) => true,
            (false, Some(next)) => only_before && paragraph.len() == 1 && next.kind != Kind::Blank,
            _ => only_before && is_short,
        };
        (is_lead && !paragraph.iter().filter_map(key).any(|key| self.trails(key.0))).then_some(start)
    }

    /// SOK's own rule, by which one line before a board or a list of moves is its title.
    pub fn title_start(&self, gap: Gap, is_board: bool, is_header: bool) -> usize {
        let (start, paragraph) = last_paragraph(gap);
        let stands_apart = start > 0 || is_header;
        let is_lead = match paragraph {
            [only] => {
                can_be_title(only)
                    && !(is_board && self.titles_after && (is_label(only) || !self.labels_only))
                    && (stands_apart || words(gap) == 1)
            }
            // A number with a name or a remark under it.
            [first, ..] => {
                is_board
                    && stands_apart
                    && !self.titles_after
                    && paragraph.len() <= LONGEST_LEAD
                    && can_be_title(first)
                    && is_numbering(&label(first))
            }
            [] => false,
        };
        // A title that touches the board above, and not this one, is a note on the one above.
        let touches_only_above = !stands_apart
            && is_board
            && paragraph.len() < gap.len()
            && !paragraph.first().is_some_and(|line| is_label(line) || is_numbering(&label(line)));
        if is_lead && !touches_only_above {
            return start;
        }
        // Where nothing parts one level's keys from the next one's title, the title touches its board.
        let follows_keys =
            matches!(gap, [.., before, last] if can_be_title(last) && !can_be_title(before) && !before.is_break());
        gap.len() - usize::from(follows_keys && !is_header && !self.titles_after)
    }
}

/// A line's key, or [`FREE`]. A line that only parts others has none.
fn kind(line: &Line) -> Option<&'static str> {
    match line.kind {
        Kind::Comment | Kind::CommentEdge => Some("comment"),
        Kind::Text => Some(key(line).map_or(FREE, |key| key.0)),
        _ => None,
    }
}

fn first_break(gap: Gap) -> usize {
    gap.iter().position(Line::is_break).unwrap_or(gap.len())
}

fn words(gap: Gap) -> usize {
    gap.iter().filter(|line| !line.is_break()).count()
}

fn paragraphs(gap: Gap) -> usize {
    gap.split(Line::is_break).filter(|paragraph| !paragraph.is_empty()).count()
}

/// The last run of lines that nothing parts, and where it starts.
fn last_paragraph<'a>(gap: Gap<'a>) -> (usize, Gap<'a>) {
    let end = gap.iter().rposition(|line| !line.is_break()).map_or(0, |last| last + 1);
    let start = gap[..end].iter().rposition(Line::is_break).map_or(0, |blank| blank + 1);
    (start, &gap[start..end])
}
