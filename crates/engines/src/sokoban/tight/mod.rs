//! A search for small, tight levels, where nothing tells a good position from a bad one. It judges next to nothing, and so
//! gets through some fifty times as many positions as the others. It pushes from the start and pulls from the end until the
//! two meet.

mod bits;
mod floor;

use super::course::Course;
use super::member::Progress;
use super::moves::Motion;
use super::tree::{NO_NODE, NodeId, State, Tree};
use bits::{Bits, Layout};
use floor::Floor;
use std::collections::VecDeque;

/// Positions with more regions than this wait together.
const MOST_REGIONS: usize = 8;

pub(super) trait Sweep {
    /// Gives the work that it took, too.
    fn step(&mut self) -> (Progress, u64);
    /// The positions from the start to the end, once the two sides have met.
    fn solution(&self) -> Option<Vec<State>>;
    fn bytes(&self) -> usize;
}

/// The [handicap](super::member::Role::handicap) that a sweep deserves on this level, if it has any hope. It goes by the
/// number of ways to place the boxes where they can be of use.
pub(super) fn handicap(course: &Course, variant: u64) -> Option<u64> {
    let cells = course.useful.iter().filter(|&&sides| sides != 0).count().max(course.targets.len());
    let ways = (0..course.targets.len()).fold(1.0, |ways, placed| ways * (cells - placed) as f64 / (placed + 1) as f64);
    // Every sweep of a level is the same. A second thread helps only by doing nothing else, where that is likely to succeed.
    match (variant, (ways.max(1.0) as u128).ilog2()) {
        (0, ..30) => Some(1),
        (0, 30..43) => Some(4),
        (1, ..30) => Some(0),
        _ => None,
    }
}

/// `None` for a level that does not fit into a few words.
pub(super) fn sweep<'a>(courses: [&'a Course<'a>; 2]) -> Option<Box<dyn Sweep + 'a>> {
    let layout = Layout::new(courses[0].map)?;
    match layout.words() {
        0..=2 => Some(Box::new(BothWays::<2>::new(courses, layout))),
        3 => Some(Box::new(BothWays::<3>::new(courses, layout))),
        4..=5 => Some(Box::new(BothWays::<5>::new(courses, layout))),
        _ => None,
    }
}

/// The positions that wait on one side, by their regions and by how many boxes are on targets. These kinds take turns,
/// so a rare one is never lost among the common.
struct Frontier {
    queues: Vec<VecDeque<NodeId>>,
    in_use: Vec<usize>,
    turn: usize,
    waiting: usize,
}

impl Frontier {
    fn push(&mut self, kind: usize, node: NodeId) {
        if self.queues[kind].is_empty() {
            self.in_use.push(kind);
        }
        self.queues[kind].push_back(node);
        self.waiting += 1;
    }

    fn pop(&mut self) -> Option<NodeId> {
        self.turn += 1;
        let place = self.turn.checked_rem(self.in_use.len())?;
        let queue = &mut self.queues[self.in_use[place]];
        let node = queue.pop_front();
        if queue.is_empty() {
            self.in_use.swap_remove(place);
        }
        self.waiting -= 1;
        node
    }
}

struct BothWays<'a, const WORDS: usize> {
    course: &'a Course<'a>,
    layout: Layout,
    floors: [Floor<WORDS>; 2],
    /// Of both sides, with each player as the first bit of their region.
    tree: Tree,
    reached_by: Vec<Motion>,
    frontiers: [Frontier; 2],
    turns: usize,
    /// Two neighbours that opposite sides have reached.
    meeting: Option<[NodeId; 2]>,
}

impl<'a, const WORDS: usize> BothWays<'a, WORDS> {
    fn new(courses: [&'a Course<'a>; 2], layout: Layout) -> Self {
        let floors = courses.map(|course| Floor::new(course, &layout));
        let kinds = MOST_REGIONS * (courses[0].targets.len() + 1);
        let frontiers = [(); 2].map(|()| Frontier {
            queues: vec![VecDeque::new(); kinds],
            in_use: Vec::new(),
            turn: 0,
            waiting: 0,
        });
        let (tree, reached_by) = (Tree::new(WORDS), Vec::new());
        let mut search =
            BothWays { course: courses[0], layout, floors, tree, reached_by, frontiers, turns: 0, meeting: None };
        for course in courses {
            let boxes = search.layout.bits_of(course.sources.iter().copied());
            for player in course.first_players() {
                search.reach(course.motion, boxes, search.layout.bits_of([player]), NO_NODE);
            }
        }
        search
    }

    /// Notes a position. Gives the node that has it already, if the other side reached that.
    #[inline(always)]
    fn reach(&mut self, motion: Motion, boxes: Bits<WORDS>, player: Bits<WORDS>, parent: NodeId) -> Option<NodeId> {
        let (layout, floor) = (&self.layout, &self.floors[motion as usize]);
        let free = floor.cells & !boxes;
        let reach = layout.flood(player, free);
        let node = match self.tree.insert(&boxes.0, reach.first() as u16, parent) {
            Ok(node) => node,
            Err(known) => return Some(known).filter(|&known| self.reached_by[known as usize] != motion),
        };
        self.reached_by.push(motion);
        let (mut shut, mut corrals) = (free ^ reach, 0);
        while shut.any() && corrals + 1 < MOST_REGIONS {
            (shut, corrals) = (shut ^ layout.flood(Bits::only(shut.first()), shut), corrals + 1);
        }
        self.frontiers[motion as usize].push((boxes & floor.targets).count() * MOST_REGIONS + corrals, node);
        None
    }

    /// The positions from the start to the end, through two neighbours that opposite sides have reached.
    fn joined(&self, nodes: [NodeId; 2]) -> Vec<State> {
        let [pushed, pulled] =
            if self.reached_by[nodes[0] as usize] == Motion::Push { nodes } else { [nodes[1], nodes[0]] };
        self.ancestry(pushed).rev().chain(self.ancestry(pulled)).collect()
    }

    /// From a node up to its root, in the map's spots.
    fn ancestry(&self, node: NodeId) -> impl DoubleEndedIterator<Item = State> {
        self.tree.ancestry(node).into_iter().map(|(boxes, player)| {
            let boxes = Bits::<WORDS>(std::array::from_fn(|word| boxes[word]));
            let spots: Vec<_> = boxes.each().map(|bit| self.layout.spot_of(bit)).collect();
            (self.course.map.set_of(&spots), self.layout.spot_of(player.into()))
        })
    }
}

impl<const WORDS: usize> Sweep for BothWays<'_, WORDS> {
    fn step(&mut self) -> (Progress, u64) {
        // The side with less to do may be about to run out, so it gets most of the turns.
        self.turns += 1;
        let smaller = if self.frontiers[0].waiting <= self.frontiers[1].waiting { Motion::Push } else { Motion::Pull };
        let motion = if self.turns.is_multiple_of(4) { smaller.reversed() } else { smaller };
        let Some(node) = self.frontiers[motion as usize].pop() else { return (Progress::Exhausted, 0) };
        let boxes = Bits::<WORDS>(std::array::from_fn(|word| self.tree.set(node)[word]));
        let free = self.floors[0].cells & !boxes;
        let reach = self.layout.flood(Bits::only(self.tree.player(node).into()), free);
        let chosen = self.floors[motion as usize].boxes_to_move(&self.layout, boxes, reach);
        let mut tried = 2;
        for way in 0..4 {
            for from in
                (chosen & self.floors[motion as usize].movable(&self.layout, way, reach, free)).each().map(Bits::only)
            {
                let to = self.layout.moved(from, way);
                let player = if motion == Motion::Push { from } else { self.layout.moved(to, way) };
                tried += 1;
                if !self.floors[motion as usize].is_frozen(&self.layout, boxes ^ from ^ to)
                    && let Some(met) = self.reach(motion, boxes ^ from ^ to, player, node)
                {
                    self.meeting = Some([node, met]);
                    break;
                }
            }
        }
        (Progress::Reached(node), tried * (20 + 10 * WORDS as u64))
    }

    fn solution(&self) -> Option<Vec<State>> {
        self.meeting.map(|nodes| self.joined(nodes))
    }

    fn bytes(&self) -> usize {
        self.tree.bytes() + self.reached_by.capacity() + 8 * (self.frontiers[0].waiting + self.frontiers[1].waiting)
    }
}
