//! The keeper walks, strains, bumps and cheers, and a crate settles on its goal.

use super::super::art;
use super::super::board::{Actor, Figure, Happening};
use super::super::scene::Scene;
use super::poses::{self, Pose};
use crate::browser::canvas::Layer;
use crate::ui::appearance;
use gezi_rules::{Cell, Direction};

/// A push is over too soon to be seen, so the keeper holds the pose.
const STRAIN_MS: f64 = 240.0;
const BUMP_MS: f64 = 220.0;
const CHEER_MS: f64 = 900.0;
const SETTLE_MS: f64 = 420.0;
/// When the level is solved, a wave runs through the crates: so long for each cell, and so many cells far.
const WAVE_MS: f64 = 55.0;
const WAVE_REACH: f64 = 12.0;

/// A stretch of time that starts with the first frame that shows it.
struct Spell {
    start: Option<f64>,
    delay_ms: f64,
    length_ms: f64,
}

impl Spell {
    fn new(delay_ms: f64, length_ms: f64) -> Self {
        Spell { start: None, delay_ms, length_ms }
    }

    /// From 0 to 1, and less during the delay. `None` once it is over.
    fn progress(&mut self, now: f64, motion: f64) -> Option<f64> {
        let passed = (now - *self.start.get_or_insert(now)) / motion;
        Some((passed - self.delay_ms) / self.length_ms).filter(|&progress| progress < 1.0)
    }
}

#[derive(Clone, Copy)]
enum Mood {
    Strain,
    Bump,
    Cheer,
}

struct Settling {
    cell: Cell,
    spell: Spell,
    throws_sparks: bool,
}

#[derive(Default)]
pub struct Panda {
    left_foot: bool,
    mood: Option<(Mood, Spell)>,
    crates: Vec<Settling>,
    has_won: bool,
}

/// How a picture is bent about its foot.
#[derive(Default)]
struct Bend {
    shift: (f64, f64),
    /// The share of its height that it loses.
    squash: f64,
    lean: f64,
    mirrored: bool,
}

impl Actor for Panda {
    fn react(&mut self, scene: &Scene, happening: Happening) {
        (self.left_foot, self.has_won) = (!self.left_foot, false);
        self.mood = match happening {
            Happening::Walked => None,
            Happening::Blocked => Some((Mood::Bump, Spell::new(0.0, BUMP_MS))),
            Happening::Pushed(cell) if scene.square(cell).goal => Some(self.welcome(scene, cell)),
            Happening::Pushed(_) => Some((Mood::Strain, Spell::new(0.0, STRAIN_MS))),
            Happening::Jumped => {
                self.crates.clear();
                None
            }
        };
    }

    fn paint(&mut self, scene: &mut Scene, figure: &Figure, now: f64) -> bool {
        let motion = appearance::motion();
        if motion == 0.0 || !scene.is_detailed() {
            *self = Panda::default();
            scene.paint_keeper(figure.at, figure.facing);
            return false;
        }
        let sparks = self.paint_crates(scene, figure, now, motion);
        let mood = self.mood.as_mut().and_then(|(mood, spell)| Some((*mood, spell.progress(now, motion)?)));
        let (pose, facing, bend) = self.stance(figure, mood);
        paint_bent(scene, &poses::layers(pose, facing), figure.at, &bend);
        if bend.shift != (0.0, 0.0) {
            touch_around(scene, figure.span[0]);
        }
        sparks.into_iter().for_each(|(cell, progress)| paint_sparks(scene, cell, progress));
        self.mood.take_if(|_| mood.is_none());
        self.mood.is_some() || !self.crates.is_empty()
    }
}

impl Panda {
    /// A crate has come home.
    fn welcome(&mut self, scene: &Scene, cell: Cell) -> (Mood, Spell) {
        self.crates.push(Settling { cell, spell: Spell::new(0.0, SETTLE_MS), throws_sparks: true });
        let crates = || scene.layout.grid.cells().filter(|&cell| scene.square(cell).has_box);
        self.has_won = crates().all(|cell| scene.square(cell).goal);
        if !self.has_won {
            return (Mood::Strain, Spell::new(0.0, STRAIN_MS));
        }
        for other in crates().filter(|&other| other != cell) {
            let (from, to) = (scene.position(cell), scene.position(other));
            let distance = (from.0 - to.0).abs() + (from.1 - to.1).abs();
            if distance <= WAVE_REACH {
                let spell = Spell::new(distance * WAVE_MS, SETTLE_MS);
                self.crates.push(Settling { cell: other, spell, throws_sparks: false });
            }
        }
        (Mood::Cheer, Spell::new(0.0, CHEER_MS))
    }

    /// Gives the crates that throw sparks, and how far those have flown.
    fn paint_crates(&mut self, scene: &mut Scene, figure: &Figure, now: f64, motion: f64) -> Vec<(Cell, f64)> {
        let mut sparks = Vec::new();
        self.crates.retain_mut(|Settling { cell, spell, throws_sparks }| {
            let stays = scene.square(*cell).has_box && !figure.span.contains(cell);
            let Some(progress) = spell.progress(now, motion).filter(|_| stays) else { return false };
            if progress >= 0.0 {
                // It sinks, and comes up again with a smaller bounce.
                let squash = 0.22 * arch(progress / 0.5) + 0.07 * arch(progress * 2.0 - 1.0);
                scene.paint_cell(*cell, false);
                paint_bent(scene, &[art::CRATE_HOME], scene.position(*cell), &Bend { squash, ..Bend::default() });
                scene.touch(*cell);
                sparks.extend(throws_sparks.then_some((*cell, progress)));
            }
            true
        });
        sparks
    }

    fn stance(&self, figure: &Figure, mood: Option<(Mood, f64)>) -> (Pose, Direction, Bend) {
        let (facing, (down, right)) = (figure.facing, figure.facing.offset());
        let (down, right, rest) =
            (down as f64, right as f64, Bend { mirrored: facing == Direction::Left, ..Bend::default() });
        let straining = |effort: f64| Bend { squash: 0.08 * effort, lean: 0.14 * right * effort, ..rest };
        match (figure.span.len(), mood) {
            (3, _) => (Pose::Strain, facing, straining(1.0)),
            (2, _) => {
                let (swing, side) = (arch(figure.progress), if self.left_foot { 1.0 } else { -1.0 });
                let lean = 0.08 * swing * (right + side * down);
                (Pose::Walk(self.left_foot), facing, Bend { squash: 0.06 * swing, lean, ..rest })
            }
            (_, Some((Mood::Strain, progress))) => (Pose::Strain, facing, straining(1.0 - progress * progress)),
            (_, Some((Mood::Bump, progress))) => {
                let lunge = arch(progress * (2.0 - progress));
                (Pose::Strain, facing, Bend { shift: (0.16 * right * lunge, 0.16 * down * lunge), ..straining(lunge) })
            }
            (_, Some((Mood::Cheer, progress))) => {
                let hop = arch(progress * 2.0) + 0.6 * arch(progress * 2.0 - 1.0);
                (Pose::Cheer, Direction::Down, Bend { shift: (0.0, -0.3 * hop), ..Bend::default() })
            }
            _ if self.has_won => (Pose::Cheer, Direction::Down, Bend::default()),
            _ => (Pose::Stand, facing, rest),
        }
    }
}

/// Rises from 0 to 1 and falls again as `progress` goes from 0 to 1, and is 0 outside that.
fn arch(progress: f64) -> f64 {
    (4.0 * progress * (1.0 - progress)).max(0.0)
}

fn paint_bent(scene: &Scene, pictures: &[&[Layer]], (x, y): (f64, f64), bend: &Bend) {
    const FOOT: f64 = 0.95;
    let (canvas, width) = (&scene.canvas, if bend.mirrored { -1.0 } else { 1.0 });
    canvas.save();
    let _ =
        canvas.transform(width, 0.0, -bend.lean, 1.0 - bend.squash, x + 0.5 + bend.shift.0, y + FOOT + bend.shift.1);
    pictures.iter().filter(|picture| !picture.is_empty()).for_each(|picture| canvas.draw(picture, -0.5, -FOOT));
    canvas.restore();
}

fn paint_sparks(scene: &mut Scene, cell: Cell, progress: f64) {
    let ((x, y), flown, size) = (scene.position(cell), 0.35 + 0.4 * progress * (2.0 - progress), 0.36 * arch(progress));
    for (right, down) in [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)] {
        scene.canvas.draw_along(poses::SPARK, x + right * flown, y + down * flown, (size, 0.0), false);
    }
    touch_around(scene, cell);
}

/// What was drawn over a cell's edges is gone with the next frame.
fn touch_around(scene: &mut Scene, cell: Cell) {
    let grid = scene.layout.grid;
    let (row, col) = grid.locate(cell);
    for row in row.saturating_sub(1)..=row + 1 {
        (col.saturating_sub(1)..=col + 1).filter_map(|col| grid.cell(row, col)).for_each(|cell| scene.touch(cell));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spell_starts_with_its_first_frame_and_follows_the_speed_of_animation() {
        let mut spell = Spell::new(50.0, 100.0);
        assert_eq!([1000.0, 1200.0, 1300.0].map(|now| spell.progress(now, 2.0)), [Some(-0.5), Some(0.5), None]);
    }

    #[test]
    fn the_keeper_changes_feet_strains_at_a_crate_and_then_stands() {
        let pose = |left_foot, cells, mood| {
            let figure =
                Figure { span: &[Cell(0); 3][..cells], progress: 0.5, at: (0.0, 0.0), facing: Direction::Left };
            Panda { left_foot, ..Panda::default() }.stance(&figure, mood).0
        };
        assert_ne!(pose(true, 2, None), pose(false, 2, None));
        assert_eq!([pose(true, 3, None), pose(true, 1, Some((Mood::Strain, 0.5)))], [Pose::Strain; 2]);
        assert_eq!(pose(true, 1, None), Pose::Stand);
    }
}
