/// Each level is a paragraph: `English title|Chinese title`, then its rows.
const CAMPAIGN: &str = include_str!("../packs/campaign.txt");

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
}

/// The levels that the page starts with, easiest first.
pub fn campaign() -> impl Iterator<Item = Level> {
    CAMPAIGN.split("\n\n").filter_map(|paragraph| {
        let (titles, board) = paragraph.split_once('\n')?;
        let (title_en, title_zh) = titles.split_once('|')?;
        Some(Level { title_en, title_zh, board: board.trim_ascii_end() })
    })
}
