//! Run-length encoding, as boards and move lists use it: `3r2(dR)` is `rrrdRdR`.

use gezi_rules::{Direction, MAX_ACTIONS};

const MAX_NESTING: usize = 32;

/// Why a text is not a list of moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MovesError {
    /// It holds something other than L, U, R, D, counts and matching brackets.
    #[error("not a list of the moves L, U, R and D")]
    Malformed,
    /// It expands to more than a record may hold.
    #[error("more than the limit of 1,000,000 moves")]
    TooLong,
}

/// Reads LURD in either case, with counts, groups and white space. A `*`, which marks a saved
/// game's position, is passed over here.
///
/// ```
/// use gezi_rules::Direction::{Down, Right};
///
/// assert_eq!(gezi_levels::read_moves("r 2(dR)"), Ok(vec![Right, Down, Right, Down, Right]));
/// ```
pub fn read_moves(text: &str) -> Result<Vec<Direction>, MovesError> {
    let direction = |letter: u8| Direction::from_letter(letter.to_ascii_uppercase().into());
    let symbols = text.chars().filter(|&c| !c.is_whitespace() && c != '*');
    let letters = expand(symbols, |symbol| direction(symbol).is_some(), MAX_ACTIONS)?;
    Ok(letters.into_iter().filter_map(direction).collect())
}

/// The whole text is checked and measured first, so a refusal costs no more than reading it.
pub(crate) fn expand(
    symbols: impl Iterator<Item = char> + Clone,
    is_symbol: impl Fn(u8) -> bool,
    limit: usize,
) -> Result<Vec<u8>, MovesError> {
    let length = walk(symbols.clone(), &is_symbol, None)?;
    if length > limit {
        return Err(MovesError::TooLong);
    }
    let mut expanded = Vec::with_capacity(length);
    walk(symbols, &is_symbol, Some(&mut expanded))?;
    Ok(expanded)
}

/// The expanded length, and the expansion itself if there is a place for it.
fn walk(
    symbols: impl Iterator<Item = char>,
    is_symbol: impl Fn(u8) -> bool,
    mut expanded: Option<&mut Vec<u8>>,
) -> Result<usize, MovesError> {
    // Each open group has the length before it and its count; `length` is that of the innermost.
    let (mut length, mut groups, mut count) = (0_usize, Vec::new(), None::<usize>);
    for symbol in symbols {
        let (unit, (before, times)) = match u8::try_from(symbol).map_err(|_| MovesError::Malformed)? {
            digit @ b'0'..=b'9' => {
                count = Some(count.unwrap_or(0).saturating_mul(10).saturating_add((digit - b'0').into()));
                continue;
            }
            b'(' if groups.len() < MAX_NESTING => {
                groups.push((std::mem::take(&mut length), count.take().unwrap_or(1)));
                continue;
            }
            b')' if count.is_none() => (length, groups.pop().ok_or(MovesError::Malformed)?),
            symbol if is_symbol(symbol) => {
                if let Some(expanded) = &mut expanded {
                    expanded.push(symbol);
                }
                (1, (length, count.take().unwrap_or(1)))
            }
            _ => return Err(MovesError::Malformed),
        };
        if times == 0 || unit == 0 {
            return Err(MovesError::Malformed);
        }
        length = before.saturating_add(unit.saturating_mul(times));
        if let Some(expanded) = &mut expanded {
            let end = expanded.len();
            (1..times).for_each(|_| expanded.extend_from_within(end - unit..end));
        }
    }
    if groups.is_empty() && count.is_none() { Ok(length) } else { Err(MovesError::Malformed) }
}
