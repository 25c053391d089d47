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
/// game's position, is passed over.
///
/// ```
/// use gezi_rules::Direction::{Down, Right};
///
/// assert_eq!(gezi_levels::read_moves("r 2(dR)"), Ok(vec![Right, Down, Right, Down, Right]));
/// ```
pub fn read_moves(text: &str) -> Result<Vec<Direction>, MovesError> {
    let direction = |letter: u8| {
        Direction::ALL.into_iter().find(|direction| direction.letter() == letter.to_ascii_uppercase().into())
    };
    let symbols = text.chars().filter(|&c| !c.is_whitespace() && c != '*');
    let letters = expand(symbols, |symbol| direction(symbol).is_some(), MAX_ACTIONS)?;
    Ok(letters.into_iter().filter_map(direction).collect())
}

/// Each repeat is checked against the limit before it is made.
pub(crate) fn expand(
    symbols: impl Iterator<Item = char>,
    is_symbol: impl Fn(u8) -> bool,
    limit: usize,
) -> Result<Vec<u8>, MovesError> {
    let (mut expanded, mut groups, mut count) = (Vec::new(), Vec::new(), None::<usize>);
    for symbol in symbols {
        let (start, times) = match u8::try_from(symbol).map_err(|_| MovesError::Malformed)? {
            digit @ b'0'..=b'9' => {
                count = Some(count.unwrap_or(0).saturating_mul(10).saturating_add((digit - b'0').into()));
                continue;
            }
            b'(' if groups.len() < MAX_NESTING => {
                groups.push((expanded.len(), count.take().unwrap_or(1)));
                continue;
            }
            b')' if count.is_none() => groups.pop().ok_or(MovesError::Malformed)?,
            symbol if is_symbol(symbol) => {
                expanded.push(symbol);
                (expanded.len() - 1, count.take().unwrap_or(1))
            }
            _ => return Err(MovesError::Malformed),
        };
        let unit = start..expanded.len();
        if times == 0 || unit.is_empty() {
            return Err(MovesError::Malformed);
        }
        if unit.len().saturating_mul(times) > limit - start {
            return Err(MovesError::TooLong);
        }
        (1..times).for_each(|_| expanded.extend_from_within(unit.clone()));
    }
    if groups.is_empty() && count.is_none() { Ok(expanded) } else { Err(MovesError::Malformed) }
}
