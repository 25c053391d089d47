//! The campaign. Each file is reached by one function alone, so that a page downloads only what it calls.

/// Each level is a paragraph: `English title|Chinese title|chapter|par`, then its rows.
const CAMPAIGN: &str = include_str!("../packs/campaign.txt");
/// A line a chapter: `English title|Chinese title`.
const CHAPTERS: &str = include_str!("../packs/chapters.txt");
/// A line a level: `English title|LURD`.
const SOLUTIONS: &str = include_str!("../packs/campaign-solutions.txt");
/// As [`CAMPAIGN`], with one level for each chapter.
const SHOWPIECES: &str = include_str!("../packs/showpieces.txt");
/// As [`SOLUTIONS`].
const SHOWPIECE_SOLUTIONS: &str = include_str!("../packs/showpiece-solutions.txt");

/// A level of our own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Level {
    /// The title in English.
    pub title_en: &'static str,
    /// The title in Simplified Chinese.
    pub title_zh: &'static str,
    /// The rows in XSB characters, as a record's setup takes them.
    pub board: &'static str,
    /// The fewest pushes that solve it.
    pub par: u32,
    /// Its place in [`chapters`], from 0. A daily level has 0.
    pub chapter: usize,
}

/// A run of the campaign's levels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Chapter {
    /// The title in English.
    pub title_en: &'static str,
    /// The title in Simplified Chinese.
    pub title_zh: &'static str,
}

/// The levels that the page starts with, easiest first.
pub fn campaign() -> impl Iterator<Item = Level> {
    levels(CAMPAIGN)
}

/// A larger level in the shape of a picture for each chapter, in order. They are no part of [`campaign`].
pub fn showpieces() -> impl Iterator<Item = Level> {
    levels(SHOWPIECES)
}

fn levels(pack: &'static str) -> impl Iterator<Item = Level> {
    pack.split("\n\n").filter_map(|paragraph| {
        let (heading, board) = paragraph.split_once('\n')?;
        let (title_en, rest) = heading.split_once('|')?;
        let (title_zh, rest) = rest.split_once('|')?;
        let (chapter, par) = rest.split_once('|')?;
        Some(Level {
            title_en,
            title_zh,
            board: board.trim_ascii_end(),
            par: number(par),
            chapter: number(chapter) as usize,
        })
    })
}

/// The campaign's chapters, in order.
pub fn chapters() -> impl Iterator<Item = Chapter> {
    CHAPTERS
        .split('\n')
        .filter_map(|line| line.split_once('|'))
        .map(|(title_en, title_zh)| Chapter { title_en, title_zh })
}

/// A solution in LURD with the fewest pushes, for the campaign's level at `index`, from 0.
pub fn campaign_solution(index: usize) -> Option<&'static str> {
    solution(SOLUTIONS, index)
}

/// A solution in LURD with the fewest pushes, for the showpiece of a chapter, from 0.
pub fn showpiece_solution(chapter: usize) -> Option<&'static str> {
    solution(SHOWPIECE_SOLUTIONS, chapter)
}

fn solution(pack: &'static str, index: usize) -> Option<&'static str> {
    Some(pack.split('\n').nth(index)?.split_once('|')?.1)
}

/// Smaller than `str::parse`, which counts in the page's first download.
fn number(digits: &str) -> u32 {
    digits.bytes().fold(0, |number, digit| number * 10 + u32::from(digit - b'0'))
}
