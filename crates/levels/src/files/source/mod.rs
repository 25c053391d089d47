//! Boards in the strings of a program, or of JSON. Only strings are read, so no code becomes a title.

mod strings;
mod tokens;

use super::assembly::{Budget, MAX_LEVELS};
use super::{About, Broken, FileError, Reading, Solution, text};
use crate::read_moves;
use std::collections::HashSet;
use std::ops::RangeInclusive;
use tokens::{Literal, Token, Tokens};

/// Brackets beyond this depth are passed over.
const MAX_NESTING: usize = 64;
const MIN_SIDE: usize = 3;

pub(super) struct Source {
    pub reading: Reading,
    /// The lines of each string and comment that has several, in order.
    spans: Vec<RangeInclusive<usize>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Field {
    Title,
    Author,
    Copyright,
    Solution,
}

/// What one pair of brackets holds.
#[derive(Default)]
struct Scope {
    /// The quoted key that it is the value of.
    key: String,
    /// Rows that may yet be followed by more.
    rows: Option<Literal>,
    /// Which entries of the reading are in it, at any depth.
    boards: Vec<usize>,
    fields: Vec<(Field, Literal)>,
}

struct Parser {
    source: Source,
    budget: Budget,
    /// The whole file first.
    scopes: Vec<Scope>,
    /// For each entry, the quoted key of its board.
    keys: Vec<String>,
}

impl Source {
    pub fn encloses(&self, line: usize) -> bool {
        self.spans.get(self.spans.partition_point(|span| *span.end() < line)).is_some_and(|span| span.contains(&line))
    }
}

pub(super) fn read(code: &str) -> Result<Source, FileError> {
    let source = Source { reading: Reading::default(), spans: Vec::new() };
    let mut parser = Parser { source, budget: Budget::new(), scopes: vec![Scope::default()], keys: Vec::new() };
    let mut spans = Vec::new();
    let tokens = Tokens::new(code).filter(|token| {
        if let Token::Comment(lines) | Token::Literal(Literal { lines, .. }) = token {
            spans.extend((lines.start() < lines.end()).then(|| lines.clone()));
        }
        !matches!(token, Token::Comment(_))
    });
    parser.walk(tokens)?;
    while !parser.scopes.is_empty() {
        parser.close()?;
    }
    // Keys name their levels only if each has another.
    let Parser { source: Source { mut reading, .. }, keys, .. } = parser;
    if keys.len() > 1 && keys.iter().filter(|key| !key.is_empty()).collect::<HashSet<_>>().len() == keys.len() {
        for (level, key) in
            reading.entries.iter_mut().zip(keys).filter_map(|(entry, key)| Some((entry.as_mut().ok()?, key)))
        {
            fill(&mut level.about.title, key);
        }
    }
    Ok(Source { reading, spans })
}

impl Parser {
    fn walk<'a>(&mut self, tokens: impl Iterator<Item = Token<'a>>) -> Result<(), FileError> {
        let mut tokens = tokens.peekable();
        let is_mark = |token: &Token, marks: &str| matches!(token, Token::Mark(mark) if marks.contains(*mark));
        let (mut field, mut key, mut too_deep, mut is_member) = (None, String::new(), 0_usize, false);
        while let Some(token) = tokens.next() {
            let (own_field, own_key) = (field.take(), std::mem::take(&mut key));
            let follows_dot = std::mem::replace(&mut is_member, is_mark(&token, "."));
            match token {
                Token::Word(name) if !follows_dot && tokens.next_if(|next| is_mark(next, ":=")).is_some() => {
                    field = Field::named(name)
                }
                Token::Mark('[' | '{' | '(') if self.scopes.len() == MAX_NESTING => too_deep += 1,
                Token::Mark('[' | '{' | '(') => self.scopes.push(Scope { key: own_key, ..Scope::default() }),
                Token::Mark(']' | '}' | ')') if too_deep > 0 => too_deep -= 1,
                Token::Mark(']' | '}' | ')') if self.scopes.len() > 1 => self.close()?,
                Token::Literal(name)
                    if !name.text.contains("##") && tokens.next_if(|next| is_mark(next, ":")).is_some() =>
                {
                    (field, key) = (Field::named(&name.text), name.words())
                }
                Token::Literal(mut literal) => {
                    // Strings are joined by an operator or by nothing, and a row may be a list of its characters.
                    let is_cell = literal.text.len() == 1 && own_field.is_none();
                    loop {
                        while tokens.next_if(|next| is_mark(next, if is_cell { "," } else { "+.&" })).is_some() {}
                        let joins =
                            |next: &Token| matches!(next, Token::Literal(next) if !is_cell || next.text.len() == 1);
                        let Some(Token::Literal(next)) = tokens.next_if(joins) else { break };
                        if is_cell { literal.append(next) } else { literal.append_row(next) }
                    }
                    self.add(literal, own_field, own_key)?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn add(&mut self, literal: Literal, field: Option<Field>, key: String) -> Result<(), FileError> {
        let depth = self.scopes.len() - 1;
        // A shorter string is a symbol that the code compares or draws.
        if field.is_none() && literal.is_row() && (literal.text.len() >= MIN_SIDE || literal.text.trim().is_empty()) {
            self.scopes[depth].add_row(literal);
            return Ok(());
        }
        self.end_rows(depth)?;
        match field.filter(|_| !literal.text.contains("##")) {
            Some(field) if self.scopes[depth].fields.len() < 4 * MAX_LEVELS => {
                self.scopes[depth].fields.push((field, literal))
            }
            None if literal.text.contains('#') => self.read_boards(depth, literal, &key)?,
            _ => {}
        }
        Ok(())
    }

    fn close(&mut self) -> Result<(), FileError> {
        let depth = self.scopes.len() - 1;
        // A row that is alone in its brackets, as in `add("###")`, is one of a list further out.
        let row = self.scopes[depth].rows.take_if(|rows| rows.is_row());
        self.end_rows(depth)?;
        let Some(mut scope) = self.scopes.pop() else { return Ok(()) };
        self.describe(&scope, depth == 0)?;
        if let Some(outer) = self.scopes.last_mut() {
            outer.boards.append(&mut scope.boards);
            row.into_iter().for_each(|row| outer.add_row(row));
        }
        Ok(())
    }

    fn end_rows(&mut self, depth: usize) -> Result<(), FileError> {
        let Some(rows) = self.scopes[depth].rows.take().filter(|rows| !rows.is_row()) else { return Ok(()) };
        self.read_boards(depth, rows, &self.scopes[depth].key.clone())
    }

    fn read_boards(&mut self, depth: usize, literal: Literal, key: &str) -> Result<(), FileError> {
        if literal.text.matches('#').count() < MIN_SIDE {
            return Ok(());
        }
        // Rows further out came earlier in the file.
        (0..depth).try_for_each(|outer| self.end_rows(outer))?;
        let mut literal = literal.into_lines()?;
        if literal.text.lines().all(|line| !line.contains(char::is_alphanumeric)) {
            literal.part_levels(&mut self.budget)?;
        }
        let mut found = text::read(&literal.text, literal.lines.clone(), &mut self.budget)?.0;
        if let Some(aligned) = literal.without_indentation().filter(|_| found.levels() == 0) {
            let again = text::read(&aligned, literal.lines.clone(), &mut self.budget)?.0;
            found = if again.levels() > 0 { again } else { found };
        }
        let reading = &mut self.source.reading;
        if found.levels() > 0 && reading.entries.is_empty() {
            reading.about = found.about;
        }
        reading.doubts.append(&mut found.doubts);
        for entry in found.entries.into_iter().filter(|entry| entry.as_ref().err().is_none_or(looks_like_board)) {
            if reading.entries.len() == MAX_LEVELS {
                return Err(FileError::TooManyLevels(*literal.lines.start()));
            }
            self.scopes[depth].boards.push(reading.entries.len());
            self.keys.push(key.chars().take(200).collect());
            reading.entries.push(entry);
        }
        Ok(())
    }

    /// Fields go to the boards in their scope if there is one for each. A single one is otherwise the collection's.
    fn describe(&mut self, scope: &Scope, is_file: bool) -> Result<(), FileError> {
        let Reading { about, entries, .. } = &mut self.source.reading;
        for field in [Field::Title, Field::Author, Field::Copyright, Field::Solution] {
            let values: Vec<_> = scope.fields.iter().filter(|own| own.0 == field).map(|own| &own.1).collect();
            if values.len() != scope.boards.len() {
                if let ([value], false) = (&values[..], is_file || scope.boards.is_empty()) {
                    field.of(about).into_iter().for_each(|words| fill(words, value.words()));
                }
                continue;
            }
            for (&board, value) in scope.boards.iter().zip(values) {
                let Ok(level) = &mut entries[board] else { continue };
                if let Some(words) = field.of(&mut level.about) {
                    fill(words, value.words());
                } else if let Some(steps) = read_moves(&value.text).ok().filter(|steps| !steps.is_empty()) {
                    let moves = self.budget.write_moves(level, &steps, *value.lines.start())?;
                    let position = super::assembly::marked_position(&value.text);
                    level.solutions.push(Solution { moves, position, ..Solution::default() });
                }
            }
        }
        Ok(())
    }
}

impl Scope {
    fn add_row(&mut self, row: Literal) {
        match &mut self.rows {
            Some(rows) if !rows.text.trim().is_empty() => rows.append_row(row),
            _ => self.rows = Some(row),
        }
    }
}

impl Field {
    fn named(name: &str) -> Option<Field> {
        match name.to_lowercase().as_str() {
            "title" | "name" | "标题" | "名称" => Some(Field::Title),
            "author" | "作者" => Some(Field::Author),
            "copyright" => Some(Field::Copyright),
            "solution" | "lurd" | "答案" => Some(Field::Solution),
            _ => None,
        }
    }

    fn of(self, about: &mut About) -> Option<&mut String> {
        match self {
            Field::Title => Some(&mut about.title),
            Field::Author | Field::Copyright => Some(&mut about.author),
            Field::Solution => None,
        }
    }
}

fn fill(words: &mut String, value: String) {
    if words.is_empty() {
        *words = value;
    }
}

/// A program also has strings such as `"#@$."`, which list the symbols.
fn looks_like_board(broken: &Broken) -> bool {
    let rows = broken.board.lines().filter(|row| row.len() >= MIN_SIDE && row.contains('#'));
    rows.count() >= MIN_SIDE || broken.board.len() > gezi_rules::sokoban::MAX_SIDE
}
