//! Where the snake lies on the field, also between two ticks. Everything is measured in cells.

use gezi_rules::snake::Snake;
use gezi_rules::{Cell, Direction};
use std::ops::{Add, Mul, Sub};

/// How far along a link the body reaches into a portal's gate.
pub const INTO_GATE: f64 = 0.2;

/// A cell's top left corner, a place between such corners, or a way from one to another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point(pub f64, pub f64);

impl Point {
    pub const RIGHT: Point = Point(1.0, 0.0);

    pub fn of(snake: &Snake, cell: Cell) -> Point {
        let (row, col) = snake.setup().grid.locate(cell);
        Point(col as f64, row as f64)
    }

    pub fn step(direction: Direction) -> Point {
        let (down, right) = direction.offset();
        Point(right as f64, down as f64)
    }

    pub fn dot(self, other: Point) -> f64 {
        self.0 * other.0 + self.1 * other.1
    }

    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    pub fn unit(self) -> Point {
        self * (1.0 / self.length().max(0.001))
    }

    /// By a quarter, clockwise.
    pub fn turned(self) -> Point {
        Point(-self.1, self.0)
    }
}

impl Add for Point {
    type Output = Point;

    fn add(self, other: Point) -> Point {
        Point(self.0 + other.0, self.1 + other.1)
    }
}

impl Sub for Point {
    type Output = Point;

    fn sub(self, other: Point) -> Point {
        Point(self.0 - other.0, self.1 - other.1)
    }
}

impl Mul<f64> for Point {
    type Output = Point;

    fn mul(self, factor: f64) -> Point {
        Point(self.0 * factor, self.1 * factor)
    }
}

/// How far the two ends have come along their links.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ends {
    pub head: f64,
    pub tail: f64,
    /// The cell that the tail is leaving, which makes one more link.
    pub leaving: Option<Cell>,
}

impl Ends {
    pub const AT_REST: Ends = Ends { head: 1.0, tail: 0.0, leaving: None };

    /// The index of the tail's link.
    pub fn last(self, snake: &Snake) -> usize {
        snake.body().len() - 2 + usize::from(self.leaving.is_some())
    }
}

/// The piece of body between two of its cells.
#[derive(Clone, Copy)]
pub struct Link {
    pub back: Point,
    pub front: Point,
    pub way: Point,
    pub is_portal: bool,
}

impl Link {
    /// The link that leads to the cell so far from the head.
    pub fn of(snake: &Snake, index: usize, ends: Ends) -> Option<Link> {
        let (ahead, way) = snake.link(index)?;
        let behind = snake.link(index + 1).map(|(cell, _)| cell).or(ends.leaving)?;
        let is_portal = snake.setup().portals && snake.setup().step(behind, way) != Some(ahead);
        Some(Link { back: Point::of(snake, behind), front: Point::of(snake, ahead), way: Point::step(way), is_portal })
    }

    /// Gives the stretch between two shares of its length. Across an edge or through a portal, that shows on both sides.
    pub fn stretch(self, from: f64, to: f64, piece: &mut dyn FnMut(Point, Point)) {
        let entering = self.front - self.way;
        let reach = if self.is_portal { INTO_GATE } else { 1.0 };
        if entering != self.back && (from < 0.5 || !self.is_portal) {
            piece(self.back + self.way * from.min(reach), self.back + self.way * to.min(reach));
        }
        if to >= 0.5 || !self.is_portal {
            piece(entering + self.way * from.max(1.0 - reach), entering + self.way * to.max(1.0 - reach));
        }
    }

    /// Gives the point at a share of its length, on each side where it shows.
    pub fn at(self, share: f64, point: &mut dyn FnMut(Point)) {
        self.stretch(share, share, &mut |at, _| point(at));
    }
}

/// A block of cells, with its corners.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area(pub Point, pub Point);

impl Area {
    pub const ALL: Area = Area(Point(0.0, 0.0), Point(63.0, 63.0));

    /// A few areas that hold all cells within `reach` of the places. Places that are close share one.
    pub fn covering(places: impl Iterator<Item = Point>, reach: f64) -> Vec<Area> {
        let mut areas: Vec<Area> = Vec::new();
        for place in places {
            let (first, last) = (place - Point(reach, reach), place + Point(reach, reach));
            let overlaps = |Area(a, b): &&mut Area| a.0 <= last.0 && a.1 <= last.1 && b.0 >= first.0 && b.1 >= first.1;
            match areas.iter_mut().find(overlaps) {
                Some(Area(a, b)) => {
                    (*a, *b) = (Point(a.0.min(first.0), a.1.min(first.1)), Point(b.0.max(last.0), b.1.max(last.1)))
                }
                None => areas.push(Area(first, last)),
            }
        }
        areas
    }

    /// Whether what is drawn for a cell can reach into the area.
    pub fn is_near(self, Point(x, y): Point) -> bool {
        let Area(Point(left, top), Point(right, bottom)) = self;
        x >= left - 1.0 && x <= right + 1.0 && y >= top - 1.0 && y <= bottom + 1.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn places_that_are_close_share_an_area() {
        let places = [Point(5.0, 5.0), Point(30.0, 5.0), Point(8.0, 6.0), Point(5.0, 5.0)];
        let expected = [Area(Point(3.0, 3.0), Point(10.0, 8.0)), Area(Point(28.0, 3.0), Point(32.0, 7.0))];
        assert_eq!(Area::covering(places.into_iter(), 2.0), expected);
    }
}
