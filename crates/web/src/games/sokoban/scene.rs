//! A picture of a warehouse, repainted cell by cell. It may be a level that is not finished.

use super::{art, text};
use crate::browser::canvas::{Canvas, Layer, colour_at};
use crate::browser::root;
use crate::ui::layout::Layout;
use gezi_rules::sokoban::Square;
use gezi_rules::{Cell, Direction, Grid};

const MAX_CELL_PX: f64 = 96.0;
/// Smaller cells go without fine detail, in device pixels.
const DETAIL_PX: f64 = 20.0;

/// What is drawn over a cell for a while.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Mark {
    #[default]
    None,
    Chosen,
    Reachable,
    Stuck,
    /// The way to push a crate.
    Hint(Direction),
}

pub struct Scene {
    pub canvas: Canvas,
    pub layout: Layout,
    pub texture: &'static art::Texture,
    squares: Vec<(Square, Mark)>,
    stale: Vec<Cell>,
    marked: Vec<Cell>,
    /// Cells that lack only their dot. There may be thousands, so what lies beneath is not painted again.
    undotted: Vec<Cell>,
    floor: [String; 2],
    wall: [String; 2],
}

impl Scene {
    pub fn new() -> Self {
        let (squares, stale, marked, undotted, floor, wall) = Default::default();
        Scene {
            canvas: Canvas::new(),
            layout: Layout::upright(Grid::new(1, 1)),
            texture: art::BRICKS,
            squares,
            stale,
            marked,
            undotted,
            floor,
            wall,
        }
    }

    /// Shows these squares. If the grid is another, [`fit`](Self::fit) must follow.
    pub fn update(&mut self, grid: Grid, square: &dyn Fn(Cell) -> Square) {
        self.layout.grid = grid;
        self.squares.resize(grid.area(), Default::default());
        grid.cells().for_each(|cell| self.set(cell, square(cell)));
    }

    pub fn square(&self, cell: Cell) -> Square {
        self.squares[cell.index()].0
    }

    pub fn set(&mut self, cell: Cell, square: Square) {
        let before = std::mem::replace(&mut self.squares[cell.index()].0, square);
        if before != square {
            self.touch(cell);
        }
        // A wall's shape depends on what is beside it.
        if before.wall != square.wall {
            self.stale
                .extend(Direction::ALL.into_iter().filter_map(|direction| self.layout.grid.step(cell, direction)));
        }
    }

    /// Replaces all marks.
    pub fn mark(&mut self, marks: &[(Cell, Mark)]) {
        self.marked.iter().for_each(|cell| self.squares[cell.index()].1 = Mark::None);
        self.stale.append(&mut self.marked);
        self.undotted.clear();
        for &(cell, mark) in marks {
            self.squares[cell.index()].1 = mark;
            self.marked.push(cell);
            if mark == Mark::Reachable { self.undotted.push(cell) } else { self.touch(cell) }
        }
    }

    pub fn touch(&mut self, cell: Cell) {
        self.stale.push(cell);
    }

    pub fn fit(&mut self, width: f64, height: f64) {
        let (across, down) = self.layout.size();
        self.canvas.resize(across, down, (width / across as f64).min(height / down as f64).min(MAX_CELL_PX));
        let place = if self.canvas.element.is_connected() { self.canvas.element.clone() } else { root() };
        self.floor = ["--floor", "--floor-dark"].map(|name| colour_at(&place, name));
        self.wall = ["--wall", "--wall-face"].map(|name| colour_at(&place, name));
        self.stale = self.layout.grid.cells().collect();
    }

    pub fn paint_stale(&mut self) {
        if !self.undotted.is_empty() {
            self.canvas.set_fill_style_str(art::REACHABLE);
            std::mem::take(&mut self.undotted).into_iter().for_each(|cell| self.paint_dot(cell));
        }
        let area = self.squares.len();
        std::mem::take(&mut self.stale)
            .into_iter()
            .filter(|cell| cell.index() < area)
            .for_each(|cell| self.paint_cell(cell, true));
    }

    pub fn position(&self, cell: Cell) -> (f64, f64) {
        let (x, y) = self.layout.place(cell);
        (x as f64, y as f64)
    }

    /// Paints a cell without the keeper, and without its crate if that is moving.
    pub fn paint_cell(&self, cell: Cell, with_crate: bool) {
        let (canvas, (square, mark), (x, y)) = (&self.canvas, self.squares[cell.index()], self.position(cell));
        if square.inside && !square.wall {
            let shade = (x + y) as usize % 2;
            canvas.rectangle(&self.floor[shade], x, y, 1.0, 1.0);
            self.paint_texture(self.texture.floor[shade], x, y);
        } else {
            canvas.clear_rect(x, y, 1.0, 1.0);
        }
        let picture = match (with_crate && square.has_box, square.goal) {
            (true, true) => Some(art::CRATE_HOME),
            (true, false) => Some(art::CRATE),
            (false, true) => Some(if self.is_detailed() { art::GOAL } else { art::SMALL_GOAL }),
            (false, false) => None,
        };
        if square.wall {
            self.paint_wall(cell);
        } else if let Some(picture) = picture {
            self.paint_piece(picture, (x, y));
        }
        match mark {
            Mark::None => {}
            Mark::Chosen => canvas.draw(art::CHOSEN, x, y),
            Mark::Reachable => {
                canvas.set_fill_style_str(art::REACHABLE);
                self.paint_dot(cell);
            }
            Mark::Hint(direction) => {
                let (down, right) = self.layout.on_screen(direction).offset();
                canvas.draw(art::CHOSEN, x, y);
                canvas.draw_along(art::ARROW, x, y, (right as f64, down as f64), false);
            }
            Mark::Stuck => canvas.draw(art::STUCK, x, y),
        }
    }

    pub fn is_detailed(&self) -> bool {
        self.canvas.scale >= DETAIL_PX
    }

    /// Paints a crate or a goal.
    pub fn paint_piece(&self, picture: &[Layer], (x, y): (f64, f64)) {
        self.canvas.draw(if self.is_detailed() { picture } else { &picture[..2] }, x, y);
    }

    fn paint_texture(&self, texture: &[Layer], x: f64, y: f64) {
        if self.is_detailed() && !texture.is_empty() {
            self.canvas.draw(texture, x, y);
        }
    }

    fn paint_dot(&self, cell: Cell) {
        let (x, y) = self.position(cell);
        self.canvas.fill_rect(x + 0.36, y + 0.36, 0.28, 0.28);
    }

    /// `facing` is on the screen.
    pub fn paint_keeper(&self, (x, y): (f64, f64), facing: Direction) {
        match facing {
            _ if !self.is_detailed() => self.canvas.draw(art::SMALL_KEEPER, x, y),
            Direction::Up => self.canvas.draw(art::KEEPER_BACK, x, y),
            Direction::Down => self.canvas.draw(art::KEEPER_FRONT, x, y),
            Direction::Left => self.canvas.draw_along(art::KEEPER_SIDE, x, y, (-1.0, 0.0), true),
            Direction::Right => self.canvas.draw(art::KEEPER_SIDE, x, y),
        }
    }

    /// Walls join into one mass, with a face where no wall is below and round corners outside.
    fn paint_wall(&self, cell: Cell) {
        let (canvas, layout, (x, y)) = (&self.canvas, self.layout, self.position(cell));
        if canvas.scale < DETAIL_PX / 2.0 {
            return canvas.rectangle(&self.wall[0], x, y, 1.0, 1.0);
        }
        let beside = |direction| {
            layout.grid.step(cell, layout.on_board(direction)).map(|next| self.square(next)).unwrap_or_default()
        };
        let [up, down, left, right] = Direction::ALL.map(beside);
        let is_outside = |square: Square| !square.wall && !square.inside;
        let corners = [(up, right, 1.0, 0.0), (down, right, 1.0, 1.0), (down, left, 0.0, 1.0), (up, left, 0.0, 0.0)];
        let layers: &[_] =
            if down.wall { &[(&self.wall[0], 1.0)] } else { &[(&self.wall[1], 1.0), (&self.wall[0], 0.82)] };
        for &(colour, height) in layers {
            canvas.begin_path();
            canvas.move_to(x + 0.5, y);
            for (index, &(a, b, across, below)) in corners.iter().enumerate() {
                let (_, _, next_across, next_below) = corners[(index + 1) % 4];
                let radius = if is_outside(a) && is_outside(b) { 0.24 } else { 0.0 };
                let _ = canvas.arc_to(x + across, y + below * height, x + next_across, y + next_below * height, radius);
            }
            canvas.set_fill_style_str(colour);
            canvas.fill();
        }
        self.paint_texture(self.texture.wall, x, y);
    }
}

/// What a cell holds, in words.
pub fn describe(square: Square, has_keeper: bool) -> &'static str {
    match square {
        Square { wall: true, .. } => crate::text::wall(),
        Square { goal: true, .. } if has_keeper => text::keeper_on_goal(),
        _ if has_keeper => text::keeper(),
        Square { has_box: true, goal: true, .. } => text::crate_home(),
        Square { has_box: true, .. } => text::a_crate(),
        Square { goal: true, .. } => text::goal(),
        Square { inside: true, .. } => crate::text::empty(),
        _ => text::outside(),
    }
}
