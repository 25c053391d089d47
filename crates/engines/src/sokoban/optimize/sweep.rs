//! One beam search along a solution.
//!
//! Each position belongs to the stage of the solution that it is most like. The stages are taken in order, and each
//! tries only its most promising positions. Those with no stray are always tried, so the solution itself is never lost.

use super::flood::Flood;
use super::line::{Cost, Line, Push, cost_of, with_player};
use super::style::{MOVE, Style};
use super::terrain::Terrain;
use super::window::{MAX_STRAYS, Window};
use crate::sokoban::map::{Map, Spot, WALL};
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

/// A position that has been tried, with its share of a table that may be half empty, and of the queues.
pub(super) const BYTES_A_POSITION: usize = size_of::<Node>() + 64;
/// Counted in spots looked at.
const WORK_BETWEEN_CHECKS: usize = 20_000;
const WORK_A_POSITION: usize = 40;
const ROOT: u32 = 0;

pub(super) struct Swept {
    /// No worse than the line that was swept.
    pub line: Line,
    pub ending: Ending,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ending {
    /// Nothing was left out, so no line is better.
    Exhaustive,
    Finished,
    Stopped,
    /// So many pushes of the new line have been swept.
    OutOfMemory {
        reached: usize,
    },
}

/// A position that waits to be tried.
#[derive(Clone, Copy, Default)]
struct Candidate {
    parent: u32,
    push: Push,
    cost: Cost,
    /// The boxes' height above that of the goals.
    height: i32,
    strays: u8,
}

/// A position that has been tried.
struct Node {
    parent: u32,
    push: Push,
    cost: Cost,
    boxes_hash: u64,
    stage: u32,
    /// The spots on which it differs from that stage, and then walls.
    differences: [Spot; 2 * MAX_STRAYS],
}

/// A way to a position of the old line, or to the end, and what the whole costs that way.
struct Join {
    parent: u32,
    push: Push,
    stage: usize,
    total: Cost,
}

struct Sweep<'a> {
    terrain: &'a Terrain<'a>,
    map: &'a Map,
    style: &'a Style,
    line: &'a Line,
    /// For each stage, the boxes' height and the cost from there to the end.
    heights: Vec<i32>,
    rests: Vec<Cost>,
    last_stage_with: FxHashMap<u64, u32>,

    stage: usize,
    stage_blocked: Vec<bool>,
    window: Window,
    /// From where the old line pushes next, as if there were no boxes.
    way_back: Flood,
    /// The steps that boxes add to the old line's walk to there, and the most that `way_back` tells.
    obstruction: i32,
    horizon: i32,
    /// How far the scores tried at one stage have lately been apart.
    spread: i32,
    /// How many positions with strays this stage may try.
    quota: usize,
    candidates: Vec<Candidate>,
    queue: BinaryHeap<Reverse<(i32, u32)>>,
    later: BTreeMap<usize, Vec<Candidate>>,
    waiting_later: usize,

    nodes: Vec<Node>,
    seen: FxHashMap<u64, u32>,
    best: Option<Join>,
    is_exhaustive: bool,
    work: usize,

    /// The position being tried.
    blocked: Vec<bool>,
    differences: Vec<Spot>,
    walks: Flood,
}

/// Looks for a better line that begins with the same `start` pushes.
pub(super) fn sweep(
    terrain: &Terrain,
    line: &Line,
    start: usize,
    style: &Style,
    go_on: &mut dyn FnMut() -> bool,
) -> Swept {
    let mut sweep = Sweep::new(terrain, line, start, style);
    let ending = sweep.run(go_on);
    let Some(join) = sweep.best else { return Swept { line: line.clone(), ending } };
    let ancestors = std::iter::successors(Some(join.parent), |&node| Some(sweep.nodes[node as usize].parent));
    let found = ancestors.take_while(|&node| node != ROOT).map(|node| sweep.nodes[node as usize].push);
    let mut pushes: Vec<_> = [join.push].into_iter().chain(found).collect();
    pushes.extend(line.pushes[..start].iter().rev());
    pushes.reverse();
    let reached = pushes.len();
    pushes.extend(&line.pushes[join.stage..]);
    let ending = if let Ending::OutOfMemory { .. } = ending { Ending::OutOfMemory { reached } } else { ending };
    Swept { line: Line { pushes }, ending }
}

impl<'a> Sweep<'a> {
    fn new(terrain: &'a Terrain<'a>, line: &'a Line, start: usize, style: &'a Style) -> Self {
        let map = terrain.map;
        let (mut heights, mut rests) = (vec![0; line.len() + 1], vec![Cost::default(); line.len() + 1]);
        for (stage, &push) in line.pushes.iter().enumerate().rev() {
            heights[stage] = heights[stage + 1] - terrain.rise(push.from, push.to(map)).unwrap_or(0);
            rests[stage] = rests[stage + 1].after(push);
        }
        let mut blocked = map.blocked_by(map.boxes.iter().copied());
        line.pushes[..start].iter().for_each(|push| blocked.swap(push.from.into(), push.to(map).into()));
        let capacity = (style.width + 4).saturating_mul(line.len() + 1 - start).min(style.memory / BYTES_A_POSITION);
        let mut nodes = Vec::with_capacity(capacity.max(1));
        nodes.push(Node {
            parent: ROOT,
            push: line.pushes[..start].last().copied().unwrap_or(Push { from: map.player, ..Push::default() }),
            cost: cost_of(&line.pushes[..start]),
            boxes_hash: line.hashes(map).take(start).last().unwrap_or(0),
            stage: start as u32,
            differences: [WALL; 2 * MAX_STRAYS],
        });
        Sweep {
            terrain,
            map,
            style,
            line,
            heights,
            rests,
            last_stage_with: line.hashes(map).zip(1..).collect(),
            stage: start,
            stage_blocked: blocked.clone(),
            window: Window::new(map),
            way_back: Flood::new(map),
            obstruction: 0,
            horizon: 0,
            quota: 0,
            spread: Self::longest_detour(style) * MOVE,
            candidates: Vec::new(),
            queue: BinaryHeap::new(),
            later: BTreeMap::new(),
            waiting_later: 0,
            nodes,
            seen: FxHashMap::with_capacity_and_hasher(capacity, Default::default()),
            best: None,
            is_exhaustive: start == 0,
            work: 0,
            blocked,
            differences: Vec::new(),
            walks: Flood::new(map),
        }
    }

    /// Keeps narrow sweeps quick on a large floor.
    fn longest_detour(style: &Style) -> i32 {
        style.detour + 16 + style.width.min(1 << 20) as i32
    }

    fn run(&mut self, go_on: &mut dyn FnMut() -> bool) -> Ending {
        self.open_stage();
        self.expand(ROOT, self.heights[self.stage], self.spread);
        loop {
            if let Err(ending) = self.try_stage(go_on) {
                return ending;
            }
            let Some((stage, candidates)) = self.later.pop_first() else {
                return if self.is_exhaustive { Ending::Exhaustive } else { Ending::Finished };
            };
            for push in &self.line.pushes[self.stage..stage] {
                for blocked in [&mut self.stage_blocked, &mut self.blocked] {
                    blocked.swap(push.from.into(), push.to(self.map).into());
                }
            }
            self.waiting_later -= candidates.len();
            (self.stage, self.candidates) = (stage, candidates);
            self.open_stage();
        }
    }

    fn open_stage(&mut self) {
        let coming = &self.line.pushes[self.stage..];
        self.window.open(self.map, &self.stage_blocked, coming);
        let player = self.line.pushes[..self.stage].last().map_or(self.map.player, |push| push.from);
        let (stand, walk) = coming.first().map_or((player, 0), |push| (push.stand(self.map), push.walk as i32));
        self.horizon = walk + Self::longest_detour(self.style);
        self.way_back.spread(self.map, stand, |_, distance| i32::from(distance) < self.horizon, |_, _| true);
        self.obstruction = walk - self.steps_back(player);
        self.work += self.way_back.reached().len() + WORK_A_POSITION;
        self.quota = self.style.width;
        if let [next @ Push { walk: 0, .. }, _, ..] = *coming
            && !self.is_exhaustive
            && self.style.hurries_at(self.stage)
        {
            self.quota = self.style.width / 8 + 1;
            self.push_on(next);
        }
        let mut queue = std::mem::take(&mut self.queue).into_vec();
        queue.clear();
        queue.extend((0..).zip(&self.candidates).map(|(index, candidate)| self.place_in_queue(candidate, index)));
        self.queue = queue.into();
    }

    /// In the middle of a straight run of pushes, passes on the candidates that are making that run, without a search.
    fn push_on(&mut self, next: Push) {
        let (to, mut candidates) = (next.to(self.map), std::mem::take(&mut self.candidates));
        let rise = self.heights[self.stage + 1] - self.heights[self.stage];
        candidates.retain(|candidate @ &Candidate { parent, push, cost, height, strays }| {
            if strays == 0 || push.to(self.map) != next.from || push.way != next.way {
                return true;
            }
            let differences = self.compare(candidate);
            let boxes_hash = self.nodes[parent as usize].boxes_hash ^ push.hash(self.map);
            if differences.contains(&to) || self.last_stage_with.contains_key(&boxes_hash) {
                return true;
            }
            let node = self.nodes.len() as u32;
            self.nodes.push(Node { parent, push, cost, boxes_hash, stage: self.stage as u32, differences });
            let onward = Candidate { parent: node, push: next, cost: cost.after(next), height: height + rise, strays };
            self.postpone(onward, self.stage + 1);
            self.work += WORK_A_POSITION / 8;
            false
        });
        self.candidates = candidates;
    }

    #[inline]
    fn steps_back(&self, spot: Spot) -> i32 {
        self.way_back.distance(spot).map_or(self.horizon, i32::from)
    }

    /// Less is more promising. Only the scores of one stage can be compared.
    #[inline]
    fn score(&self, candidate: &Candidate) -> i32 {
        let Candidate { cost, height, strays, push, .. } = *candidate;
        (cost.moves as i32 + self.steps_back(push.from)) * MOVE
            + cost.pushes as i32 * self.style.push
            + height * self.style.height
            + i32::from(strays) * self.style.stray
    }

    #[inline]
    fn place_in_queue(&self, candidate: &Candidate, index: u32) -> Reverse<(i32, u32)> {
        const AHEAD_OF_ALL: i32 = 1 << 30;
        Reverse((self.score(candidate) - if candidate.strays == 0 { AHEAD_OF_ALL } else { 0 }, index))
    }

    fn try_stage(&mut self, go_on: &mut dyn FnMut() -> bool) -> Result<(), Ending> {
        let lowest = self.candidates.iter().map(|candidate| self.score(candidate)).min().unwrap_or(0);
        let (mut tried, mut highest) = (0, lowest);
        while let Some(Reverse((_, index))) = self.queue.pop() {
            let candidate = self.candidates[index as usize];
            if candidate.strays > 0 && tried >= self.quota {
                self.is_exhaustive = false;
                if self.quota == self.style.width {
                    self.spread = (self.spread + highest - lowest) / 2;
                }
                return Ok(());
            }
            self.check_limits(go_on)?;
            if let Some(node) = self.admit(&candidate) {
                let score = self.score(&candidate);
                // A detour usually ends in one more stray, which uses up most of the room below the last score tried.
                let room = lowest + self.spread - score - self.style.stray * 3 / 4;
                let leeway = if candidate.strays == 0 { i32::MAX } else { room };
                self.expand(node, candidate.height, leeway);
                tried += usize::from(candidate.strays > 0);
                highest = if candidate.strays > 0 { highest.max(score) } else { highest };
            }
        }
        self.spread = (2 * self.spread + MOVE).min(Self::longest_detour(self.style) * MOVE);
        Ok(())
    }

    #[inline]
    fn check_limits(&mut self, go_on: &mut dyn FnMut() -> bool) -> Result<(), Ending> {
        self.work += WORK_A_POSITION;
        if self.work < WORK_BETWEEN_CHECKS {
            return Ok(());
        }
        self.work = 0;
        // A list that grows may be half empty.
        let waiting = 2 * (self.candidates.len() + self.waiting_later) * (size_of::<Candidate>() + 8);
        let tried = self.nodes.capacity() * size_of::<Node>() + self.seen.capacity() * 20;
        if !go_on() {
            Err(Ending::Stopped)
        } else if tried + waiting > self.style.memory {
            Err(Ending::OutOfMemory { reached: 0 })
        } else {
            Ok(())
        }
    }

    /// Makes a node of a candidate that is worth trying at this stage.
    fn admit(&mut self, candidate: &Candidate) -> Option<u32> {
        let Candidate { parent, push, cost, .. } = *candidate;
        let (metric, index) = (self.style.metric, self.nodes.len() as u32);
        let boxes_hash = self.nodes[parent as usize].boxes_hash ^ push.hash(self.map);
        let same_boxes = self.last_stage_with.get(&boxes_hash).map(|&stage| stage as usize);
        match same_boxes {
            Some(stage) if stage == self.line.len() => return self.join(candidate, stage).and(None),
            Some(stage) if stage > self.stage => {
                self.postpone(Candidate { strays: 0, ..*candidate }, stage);
                return None;
            }
            _ => {}
        }
        let hash = with_player(boxes_hash, push.from);
        let known = self.seen.entry(hash).or_insert(index);
        if let Some(node) = self.nodes.get_mut(*known as usize) {
            // Taking another way that is just as good lets the next sweep start from somewhere new.
            if cost == node.cost && (hash ^ self.style.seed).count_ones().is_multiple_of(2) {
                (node.parent, node.push) = (parent, push);
            }
            if cost.rank(metric) >= node.cost.rank(metric) {
                return None;
            }
            *known = index;
        }
        if same_boxes == Some(self.stage) && self.line.pushes[self.stage - 1].from == push.from {
            self.join(candidate, self.stage);
        }
        let differences = if same_boxes == Some(self.stage) { [WALL; 2 * MAX_STRAYS] } else { self.compare(candidate) };
        self.nodes.push(Node { parent, push, cost, boxes_hash, stage: self.stage as u32, differences });
        Some(index)
    }

    fn join(&mut self, &Candidate { parent, push, cost, .. }: &Candidate, stage: usize) -> Option<()> {
        let (rest, metric) = (self.rests[stage], self.style.metric);
        let total = Cost { moves: cost.moves + rest.moves, pushes: cost.pushes + rest.pushes };
        (total.rank(metric) <= self.bound().rank(metric)).then(|| self.best = Some(Join { parent, push, stage, total }))
    }

    #[inline]
    fn bound(&self) -> Cost {
        self.best.as_ref().map_or(self.rests[0], |join| join.total)
    }

    fn postpone(&mut self, candidate: Candidate, stage: usize) {
        self.later.entry(stage).or_default().push(candidate);
        self.waiting_later += 1;
    }

    /// The spots on which a candidate differs from this stage.
    fn compare(&mut self, candidate: &Candidate) -> [Spot; 2 * MAX_STRAYS] {
        let (parent, list) = (&self.nodes[candidate.parent as usize], &mut self.differences);
        list.clear();
        list.extend(parent.differences.iter().take_while(|&&spot| spot != WALL));
        for push in self.line.pushes[parent.stage as usize..self.stage].iter().chain([&candidate.push]) {
            for spot in [push.from, push.to(self.map)] {
                match list.iter().position(|&other| other == spot) {
                    Some(index) => drop(list.swap_remove(index)),
                    None => list.push(spot),
                }
            }
        }
        std::array::from_fn(|index| list.get(index).copied().unwrap_or(WALL))
    }

    /// Makes candidates of a node's pushes. The more `leeway` its score has, the further the player may go for them.
    fn expand(&mut self, index: u32, height: i32, leeway: i32) {
        let Node { push: Push { from: player, .. }, cost, differences, .. } = self.nodes[index as usize];
        let differences = &differences[..differences.iter().take_while(|&&spot| spot != WALL).count()];
        differences.iter().for_each(|&spot| self.blocked[spot as usize] ^= true);
        let detour = (self.style.detour + leeway.max(0) / MOVE).min(Self::longest_detour(self.style));
        let (limit, mut is_cut) = (self.steps_back(player) + self.obstruction + detour, false);
        let may_enter = |spot: Spot, distance: u16| {
            let is_near = i32::from(distance) + self.way_back.distance(spot).map_or(self.horizon, i32::from) <= limit;
            is_cut |= !is_near;
            is_near && !self.blocked[spot as usize]
        };
        self.walks.spread(self.map, player, may_enter, |_, _| true);
        self.is_exhaustive &= !is_cut;
        self.work += self.walks.reached().len();
        let likeness = self.window.likeness(differences, &self.stage_blocked);
        let bound = self.bound().rank(self.style.metric);
        for nth in 0..self.walks.reached().len() {
            let stand = self.walks.reached()[nth];
            for (way, from) in self.map.around(stand).into_iter().enumerate() {
                if from == WALL || !self.blocked[from as usize] {
                    continue;
                }
                let to = self.map.step(from, way);
                let Some(rise) = self.terrain.rise(from, to).filter(|_| !self.blocked[to as usize]) else { continue };
                let push = Push { from, way: way as u8, walk: self.walks.distance(stand).map_or(0, u32::from) };
                let (cost, height) = (cost.after(push), height + rise);
                let left = height.max(0) as u32;
                if self.style.metric.rank(cost.moves + left, cost.pushes + left) > bound
                    || self.terrain.is_jammed(&self.blocked, to, way)
                {
                    continue;
                }
                match self.window.closest(&likeness, from, to, &self.stage_blocked) {
                    Some(closest) => {
                        let candidate = Candidate { parent: index, push, cost, height, strays: closest.strays as u8 };
                        self.file(candidate, closest.first, closest.in_step);
                    }
                    None => self.is_exhaustive = false,
                }
            }
        }
        differences.iter().for_each(|&spot| self.blocked[spot as usize] ^= true);
    }

    /// Of two stages that a candidate is equally like, it belongs to the one whose boxes have come about as far.
    #[inline]
    fn file(&mut self, candidate: Candidate, first: usize, in_step: Option<usize>) {
        let gap = |ahead: usize| (self.heights[self.stage + ahead] - candidate.height).abs();
        match in_step.filter(|&ahead| gap(ahead) < gap(first)).unwrap_or(first) {
            0 => {
                self.queue.push(self.place_in_queue(&candidate, self.candidates.len() as u32));
                self.candidates.push(candidate);
            }
            ahead => self.postpone(candidate, self.stage + ahead),
        }
    }
}
