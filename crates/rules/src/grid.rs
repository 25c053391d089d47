//! Cells and directions, shared by every game.

/// A place on a board, numbered row by row from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(pub u16);

impl Cell {
    /// The cell's number, for indexing.
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// One of the four ways to go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl Direction {
    /// All four, in the order of their discriminants.
    pub const ALL: [Direction; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// The way back.
    pub fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    /// The change in (row, column) of one step.
    pub fn offset(self) -> (isize, isize) {
        [(-1, 0), (1, 0), (0, -1), (0, 1)][self as usize]
    }

    /// `U`, `D`, `L` or `R`.
    pub fn letter(self) -> char {
        b"UDLR"[self as usize].into()
    }

    /// The letters of some steps, as a record's actions.
    pub fn letters(steps: &[Direction]) -> String {
        steps.iter().map(|step| step.letter()).collect()
    }

    /// The direction of `U`, `D`, `L` or `R`, in upper case only.
    ///
    /// ```
    /// use gezi_rules::Direction;
    ///
    /// assert_eq!(['L', 'l', 'Ō', '@'].map(Direction::from_letter), [Some(Direction::Left), None, None, None]);
    /// ```
    #[inline]
    pub fn from_letter(letter: char) -> Option<Self> {
        // A table, since a search would be mispredicted at nearly every action of a replay.
        const BY_LETTER: [Option<Direction>; 26] = {
            let mut table = [None; 26];
            table[(b'U' - b'A') as usize] = Some(Direction::Up);
            table[(b'D' - b'A') as usize] = Some(Direction::Down);
            table[(b'L' - b'A') as usize] = Some(Direction::Left);
            table[(b'R' - b'A') as usize] = Some(Direction::Right);
            table
        };
        *BY_LETTER.get((letter as usize).wrapping_sub('A' as usize))?
    }
}

/// The size of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    rows: u8,
    cols: u8,
}

impl Grid {
    /// A grid of at least one row and one column.
    pub fn new(rows: u8, cols: u8) -> Self {
        Grid { rows: rows.max(1), cols: cols.max(1) }
    }

    /// The number of rows.
    pub fn rows(self) -> usize {
        self.rows.into()
    }

    /// The number of columns.
    pub fn cols(self) -> usize {
        self.cols.into()
    }

    /// The number of cells.
    pub fn area(self) -> usize {
        self.rows() * self.cols()
    }

    /// Every cell, in order.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.area() as u16).map(Cell)
    }

    /// The cell at a row and column, if they are on the board.
    pub fn cell(self, row: usize, col: usize) -> Option<Cell> {
        (row < self.rows() && col < self.cols()).then(|| Cell((row * self.cols() + col) as u16))
    }

    /// A cell's (row, column).
    pub fn locate(self, cell: Cell) -> (usize, usize) {
        (cell.index() / self.cols(), cell.index() % self.cols())
    }

    /// The next cell in a direction, unless the edge comes first.
    pub fn step(self, cell: Cell, direction: Direction) -> Option<Cell> {
        let ((row, col), (down, right)) = (self.locate(cell), direction.offset());
        self.cell(row.wrapping_add_signed(down), col.wrapping_add_signed(right))
    }

    /// The next cell in a direction, entering at the far side where it leaves the board.
    pub fn step_wrapping(self, cell: Cell, direction: Direction) -> Cell {
        let ((row, col), (down, right)) = (self.locate(cell), direction.offset());
        let row = (row + self.rows()).wrapping_add_signed(down) % self.rows();
        let col = (col + self.cols()).wrapping_add_signed(right) % self.cols();
        Cell((row * self.cols() + col) as u16)
    }
}
