//! Who chose each move of a game of 2048, so that a review holds only the player's own against them.

use crate::active::ActiveGame;
use crate::game::Marks;

/// Past so many stretches of autoplay the last one grows, and takes in the player's moves since.
const MAX_STRETCHES: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Author {
    Player,
    Coach,
    /// It came after help, in a game that does not say which moves were the coach's.
    Unknown,
    /// A copy took it over from another game, which may have been anybody's.
    Original,
}

pub struct Authors {
    copied_at: usize,
    helped_at: Option<usize>,
    edges: Option<Vec<usize>>,
}

impl Authors {
    pub fn of(marks: &Marks) -> Self {
        Authors {
            copied_at: marks.copied_at,
            helped_at: marks.assisted.then_some(marks.helped_at),
            edges: edges(marks),
        }
    }

    /// Who chose the action that follows so many others.
    pub fn at(&self, cursor: usize) -> Author {
        match &self.edges {
            _ if cursor < self.copied_at => Author::Original,
            Some(edges) if edges.partition_point(|&edge| edge <= cursor) % 2 == 1 => Author::Coach,
            None if self.helped_at.is_some_and(|helped_at| cursor >= helped_at) => Author::Unknown,
            _ => Author::Player,
        }
    }
}

/// Where each of the coach's stretches starts and ends. `None` if the mark is missing or damaged.
fn edges(marks: &Marks) -> Option<Vec<usize>> {
    let words = marks.coached.as_ref()?.split(' ').filter(|word| !word.is_empty());
    let edges: Vec<usize> = words.take(2 * MAX_STRETCHES + 1).map(|edge| edge.parse().ok()).collect::<Option<_>>()?;
    (edges.len().is_multiple_of(2) && edges.is_sorted()).then_some(edges)
}

impl ActiveGame {
    /// The action that has just been played was the coach's choice.
    pub fn note_coach_move(&mut self) {
        let cursor = self.session().cursor().saturating_sub(1);
        note_coach(self.marks_to_change(), cursor);
    }
}

/// The coach has chosen the action that follows so many others.
fn note_coach(marks: &mut Marks, cursor: usize) {
    let Some(mut edges) = edges(marks) else { return };
    if edges.last() == Some(&cursor) || edges.len() == 2 * MAX_STRETCHES {
        edges.pop();
    } else {
        edges.push(cursor);
    }
    edges.push(cursor + 1);
    let mut written = String::new();
    for edge in edges {
        written.extend([if written.is_empty() { "" } else { " " }, &edge.to_string()]);
    }
    marks.coached = Some(written);
}

#[cfg(test)]
mod tests {
    use super::*;

    fn helped(coached: Option<&str>) -> Marks {
        Marks { assisted: true, helped_at: 2, coached: coached.map(String::from), ..Marks::default() }
    }

    #[test]
    fn without_a_sound_mark_no_move_after_help_is_the_players() {
        for coached in [None, Some("3"), Some("5 3"), Some("3 x")] {
            let mut marks = helped(coached);
            note_coach(&mut marks, 7);
            assert_eq!(
                [1, 2, 9].map(|at| Authors::of(&marks).at(at)),
                [Author::Player, Author::Unknown, Author::Unknown]
            );
        }
    }

    #[test]
    fn the_mark_stops_growing_and_still_covers_every_move_of_the_coach() {
        let (mut marks, cursors) = (helped(Some("")), (2..1000).step_by(2));
        cursors.clone().for_each(|cursor| note_coach(&mut marks, cursor));
        assert_eq!(edges(&marks).unwrap().len(), 2 * MAX_STRETCHES);
        let authors = Authors::of(&marks);
        assert!(cursors.into_iter().all(|cursor| authors.at(cursor) == Author::Coach));
        assert_eq!([3, 999].map(|cursor| authors.at(cursor)), [Author::Player; 2]);
    }
}
