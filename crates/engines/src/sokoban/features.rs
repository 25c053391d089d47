//! What a position is judged by. After [`Judge::prepare`] for a position and [`Judge::lift`] for one
//! of its boxes, each place that the box could go is judged in constant time.

use super::course::Course;
use super::loops::{Clusters, Surroundings};
use super::map::{Spot, WALL, has, members, toggle};
use super::matching::Assignment;
use super::moves::{Motion, Mover};
use super::packing::{Outlook, Packing};
use super::plan::Plan;
use super::position::Position;
use super::style::Style;
use std::rc::Rc;

/// Larger levels go without hotspots and neighbourhoods, whose tables grow with the square of the floor.
const MAX_HOTSPOT_SPOTS: usize = 700;
/// In steps.
const NEIGHBOURHOOD: u16 = 3;
/// Goals that lie deeper than this are not told apart.
const DEEP: u32 = 7;
/// A box whose own target is this much further than the nearest, or out of reach, will swap with another.
const SWAP: u16 = 200;

/// Less is better in each.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Features {
    /// Boxes that the plan would shut in before it has a use for them or, without one, the boxes and goals that are cut off.
    pub stranded: u32,
    /// Steps of the plan that are left or, without one, boxes that are off the targets.
    pub unpacked: u32,
    /// Without a plan: how early in its alley or room the goal is that a move fills.
    pub shallowness: u32,
    pub regions: u32,
    /// Boxes in doorways and corridors or, in some styles, the ways around walls that boxes bar.
    pub in_doorways: u32,
    /// Pairs of boxes where one bars the other's every way to a target.
    pub hotspots: u32,
    /// Floor that the player cannot reach.
    pub shut: u32,
    pub distance: u32,
}

/// What is known of the floor, for any plan.
pub(super) struct Terrain {
    doorway: Vec<bool>,
    surroundings: Surroundings,
    /// For each spot, the set of spots where a box bars one there, and then the set that it bars.
    barring: Vec<u64>,
    /// For each spot, the set of spots around it.
    pub nearby: Vec<u64>,
}

impl Terrain {
    pub fn new(course: &Course) -> Self {
        let (map, words) = (course.map, course.map.words());
        // A box is in a doorway if its free neighbours do not all join up around it.
        let is_doorway = |spot: Spot| {
            let ring = [0, 3, 1, 2].map(|way| (way, map.step(spot, way)));
            let joins = (0..4).filter(|&index| {
                ring[index].1 != WALL
                    && ring[(index + 1) % 4].1 != WALL
                    && map.step(ring[index].1, ring[(index + 1) % 4].0) != WALL
            });
            ring.iter().filter(|side| side.1 != WALL).count() > joins.count() + 1
        };
        let (mut barring, mut nearby) = (Vec::new(), Vec::new());
        if map.len() <= MAX_HOTSPOT_SPOTS {
            barring.resize(map.len() * 2 * words, 0);
            nearby.resize(map.len() * words, 0);
            for spot in map.spots() {
                let around = map.outward_from(spot).take_while(|&(_, steps)| steps <= NEIGHBOURHOOD);
                around.for_each(|(near, _)| toggle(&mut nearby[spot as usize * words..], near));
            }
            let mut mover = Mover::new(map);
            let is_open = |&spot: &Spot| course.useful[spot as usize] != 0 && !course.is_target(spot);
            for bar in map.spots().filter(is_open) {
                let blocked = map.blocked_by([bar]);
                mover.cuts.analyse_all(map, &blocked);
                mover.of_lone_box(map, &blocked, course.targets, course.motion.reversed());
                for barred in map.spots().filter(is_open).filter(|&spot| spot != bar && mover.sides_at(spot) == 0) {
                    toggle(&mut barring[barred as usize * 2 * words..], bar);
                    toggle(&mut barring[(bar as usize * 2 + 1) * words..], barred);
                }
            }
        }
        Terrain {
            doorway: (0..map.len()).map(|spot| is_doorway(spot as Spot) && !course.is_target(spot as Spot)).collect(),
            surroundings: Surroundings::new(map),
            barring,
            nearby,
        }
    }

    #[inline]
    fn hotspots(&self, spot: Spot, boxes: &[u64]) -> u32 {
        let sets = self
            .barring
            .get(spot as usize * 2 * boxes.len()..(spot as usize + 1) * 2 * boxes.len())
            .unwrap_or_default();
        sets.chunks_exact(boxes.len())
            .flat_map(|set| set.iter().zip(boxes))
            .map(|(set, boxes)| (set & boxes).count_ones())
            .sum()
    }
}

pub(super) struct Judge<'a> {
    course: &'a Course<'a>,
    pub terrain: &'a Terrain,
    plan: Option<Plan>,
    packing: Option<Packing>,
    /// The position's. Its moves are judged by the same, and their own is worked out only if they are made.
    outlook: Option<Rc<Outlook>>,
    clusters: Option<Clusters>,
    assignment: Option<Assignment>,
    /// The index of the lifted box's own target.
    target: Option<usize>,
    /// How many boxes are in place at each stage.
    placed: Vec<i32>,
    whole: Features,
    /// The stages that lack one box at most, with that box's spot or [`WALL`].
    near_stages: Vec<(usize, Spot)>,
    /// Without the lifted box: the set, its features, its stage, and how many boxes are stranded if
    /// one more is added with each deadline.
    others: Vec<u64>,
    rest: Features,
    lifted: Spot,
    stage: usize,
    stranded_by_deadline: Vec<u32>,
    scratch: Vec<i32>,
}

impl<'a> Judge<'a> {
    pub fn new(course: &'a Course<'a>, terrain: &'a Terrain, plan: Option<Plan>, style: Style) -> Self {
        let placed = plan
            .iter()
            .flat_map(|plan| &plan.stages)
            .map(|set| set.iter().map(|word| word.count_ones() as i32).sum())
            .collect();
        let (whole, near_stages, others, rest, stranded_by_deadline, scratch) = Default::default();
        Judge {
            course,
            terrain,
            packing: (plan.is_none() && style.cells_by_stranded && course.motion == Motion::Push)
                .then(|| Packing::new(course)),
            outlook: None,
            plan,
            clusters: style.counts_loops.then(Clusters::default),
            assignment: (style.matches_boxes && course.can_match()).then(Assignment::default),
            target: None,
            placed,
            whole,
            near_stages,
            others,
            rest,
            lifted: WALL,
            stage: 0,
            stranded_by_deadline,
            scratch,
        }
    }

    pub fn bytes(&self) -> usize {
        self.packing.as_ref().map_or(0, Packing::bytes)
    }

    /// Needs the regions.
    pub fn prepare(&mut self, position: &Position, work: &mut u64) -> Features {
        self.target = None;
        let mut whole = Features {
            regions: position.regions.len() as u32,
            shut: self.shut(position.regions[0].size),
            ..Features::default()
        };
        for &spot in &position.boxes {
            whole.unpacked += u32::from(!self.course.is_target(spot));
            whole.in_doorways += u32::from(self.terrain.doorway[spot as usize]);
            whole.hotspots += self.terrain.hotspots(spot, &position.set);
            whole.distance += self.distance(spot, self.course.side_of(spot, position.player));
        }
        whole.hotspots /= 2;
        if let Some(clusters) = &mut self.clusters {
            clusters.find(&self.terrain.surroundings, position.boxes.iter().copied());
            whole.in_doorways = clusters.barred;
        }
        if let Some(assignment) = &mut self.assignment {
            whole.distance = assignment.settle(self.course, &position.boxes, position.player).unwrap_or(u32::MAX / 2);
        }
        if let Some(plan) = &self.plan {
            self.near_stages.clear();
            for (stage, set) in plan.stages.iter().enumerate() {
                let mut missing = members(set.iter().zip(&position.set).map(|(needed, boxes)| needed & !boxes));
                let first = missing.next().unwrap_or(WALL);
                self.near_stages.extend(missing.next().is_none().then_some((stage, first)));
            }
            let stage = self.stage_without(WALL, WALL);
            (whole.unpacked, whole.stranded) =
                ((self.placed.len() - 1 - stage) as u32, self.count_stranded(stage, &position.set, WALL));
        }
        if let Some(packing) = &mut self.packing {
            let outlook = self.outlook.insert(packing.outlook(self.course, &position.set));
            let cut_off = position.boxes.iter().filter(|&&spot| outlook.is_cut_off[spot as usize]);
            whole.stranded = outlook.unfillable + cut_off.count() as u32;
            *work += std::mem::take(&mut packing.work);
        }
        self.whole = whole;
        whole
    }

    /// Whether the plan has yet to come to one of these boxes of the prepared position.
    pub fn is_ahead_of_plan(&self, boxes: &[u64]) -> bool {
        let stage = self.plan.as_ref().map(|plan| &plan.stages[self.stage_without(WALL, WALL)]);
        stage.is_some_and(|stage| boxes.iter().zip(stage).any(|(boxes, stage)| boxes & !stage != 0))
    }

    pub fn lift(&mut self, position: &Position, spot: Spot) {
        self.others.clone_from(&position.set);
        toggle(&mut self.others, spot);
        self.lifted = spot;
        self.target = self.assignment.as_ref().and_then(|assignment| assignment.target_of(spot));
        let in_doorways = match &mut self.clusters {
            Some(clusters) => {
                clusters
                    .find(&self.terrain.surroundings, position.boxes.iter().copied().filter(|&other| other != spot));
                clusters.barred
            }
            None => self.whole.in_doorways - u32::from(self.terrain.doorway[spot as usize]),
        };
        self.rest = Features {
            in_doorways,
            hotspots: self.whole.hotspots - self.terrain.hotspots(spot, &self.others),
            distance: self.whole.distance - self.distance(spot, self.course.side_of(spot, position.player)),
            ..self.whole
        };
        if self.plan.is_none() {
            self.rest.unpacked -= u32::from(!self.course.is_target(spot));
            self.rest.stranded -=
                u32::from(self.outlook.as_ref().is_some_and(|outlook| outlook.is_cut_off[spot as usize]));
            return;
        }
        self.stage = self.stage_without(spot, WALL);
        let others = std::mem::take(&mut self.others);
        let stranded = self.count_stranded(self.stage, &others, WALL);
        self.others = others;
        // One more box adds to the excess at its deadline and at every later one.
        let mut worst_later = i32::MIN;
        self.stranded_by_deadline.clear();
        self.stranded_by_deadline.extend(self.scratch.iter().rev().map(|&excess| {
            worst_later = worst_later.max(excess);
            (worst_later + 1).max(stranded as i32) as u32
        }));
        self.stranded_by_deadline.reverse();
    }

    #[inline]
    pub fn with_box_at(&mut self, spot: Spot, side: usize, regions: u32, reach: u16) -> Features {
        let mut features = Features {
            regions,
            shut: self.shut(reach),
            in_doorways: match &self.clusters {
                Some(clusters) => clusters.barred_with(&self.terrain.surroundings, spot),
                None => self.rest.in_doorways + u32::from(self.terrain.doorway[spot as usize]),
            },
            hotspots: self.rest.hotspots + self.terrain.hotspots(spot, &self.others),
            distance: self.rest.distance + self.distance(spot, side),
            unpacked: self.rest.unpacked + u32::from(!self.course.is_target(spot)),
            ..Features::default()
        };
        if let Some(outlook) = &self.outlook {
            let fills = self.course.is_target(spot) && !self.course.is_target(self.lifted);
            features.stranded = self.rest.stranded + u32::from(outlook.is_cut_off[spot as usize]);
            features.shallowness = DEEP.saturating_sub(if fills { outlook.depth[spot as usize].into() } else { 0 });
        }
        if let Some(plan) = &self.plan {
            let (deadline, stage) = (
                plan.deadline[spot as usize],
                if spot == self.lifted {
                    self.stage_without(WALL, WALL)
                } else {
                    self.stage_without(self.lifted, spot)
                },
            );
            features.unpacked = (self.placed.len() - 1 - stage) as u32;
            features.stranded = if stage == self.stage {
                self.stranded_by_deadline[deadline as usize]
            } else {
                let others = std::mem::take(&mut self.others);
                let stranded = self.count_stranded(stage, &others, spot);
                self.others = others;
                stranded
            };
        }
        features
    }

    fn shut(&self, reach: u16) -> u32 {
        (self.course.map.len() - 1 - self.course.targets.len()) as u32 - u32::from(reach)
    }

    #[inline]
    fn distance(&self, spot: Spot, side: usize) -> u32 {
        if let Some(&steps) = self.plan.as_ref().and_then(|plan| plan.steps_to_wait.get(spot as usize)) {
            return steps.into();
        }
        let nearest = self.course.nearest(spot, side).min(1000);
        self.target.map_or(nearest, |target| self.course.distances(spot, side)[target].min(nearest + SWAP)).into()
    }

    /// The last stage that is in place, with one box taken away and one added.
    #[inline]
    fn stage_without(&self, taken: Spot, added: Spot) -> usize {
        let stages = self.plan.as_ref().map_or(&[][..], |plan| &plan.stages);
        let holds =
            |&&(stage, missing): &&(usize, Spot)| (missing == WALL || missing == added) && !has(&stages[stage], taken);
        self.near_stages.iter().rev().find(holds).map_or(0, |near| near.0)
    }

    /// Leaves in `scratch`, for each deadline, by how many the boxes that are due by then exceed what the plan takes.
    fn count_stranded(&mut self, stage: usize, boxes: &[u64], extra: Spot) -> u32 {
        let Some(plan) = &self.plan else { return 0 };
        self.scratch.clear();
        self.scratch.resize(plan.stages.len(), 0);
        let loose = members(boxes.iter().copied())
            .chain(Some(extra).filter(|&spot| spot != WALL))
            .filter(|&spot| !has(&plan.stages[stage], spot));
        loose.for_each(|spot| self.scratch[plan.deadline[spot as usize] as usize] += 1);
        let mut due = 0;
        for (deadline, excess) in self.scratch.iter_mut().enumerate() {
            due += *excess;
            *excess = due - (self.placed[(deadline + 1).min(self.placed.len() - 1)] - self.placed[stage]).max(0);
        }
        self.scratch.iter().copied().max().unwrap_or(0).max(0) as u32
    }
}
