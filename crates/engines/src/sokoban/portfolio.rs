//! Several searches that take turns, since each is best at another kind of level. Those that push
//! and those that pull also look for each other's positions, and a meeting is a solution.

use super::best_first::BestFirst;
use super::course::Course;
use super::deadlock::Deadlocks;
use super::features::{Judge, Terrain};
use super::fess::Fess;
use super::map::Spot;
use super::moves::Motion;
use super::plan::Planner;
use super::tree::{NO_NODE, NodeId, State, Tree};
use super::tune;
use std::cell::OnceCell;

/// The work of one turn, in spots looked at: about a tenth of a millisecond.
const TURN: u64 = 30_000;

/// What one step of a search came to.
pub(super) enum Progress {
    Nothing,
    Reached(NodeId),
    /// Every position that could lead to a solution has been tried.
    Exhausted,
}

pub(super) enum Turn {
    Undecided,
    /// Positions from the start to the end.
    Solved(Vec<State>),
    Unsolvable,
    /// Every search has used its memory.
    Spent,
}

/// A course with what is worked out for it on first use.
pub(super) struct Side<'a> {
    pub course: Course<'a>,
    terrain: OnceCell<Terrain>,
}

impl<'a> Side<'a> {
    pub fn new(course: Course<'a>) -> Self {
        Side { course, terrain: OnceCell::new() }
    }

    fn judge(&self, plan: Option<super::plan::Plan>) -> Judge<'_> {
        Judge::new(&self.course, self.terrain.get_or_init(|| Terrain::new(&self.course)), plan)
    }
}

#[derive(Clone, Copy)]
enum Method {
    Shortest,
    Features { planned: bool, style: u64 },
}

enum Search<'a> {
    NotStarted,
    Planning(Box<Planner<'a>>),
    Features(Box<Fess<'a>>),
    Shortest(Box<BestFirst<'a>>),
    Dropped,
}

struct Member<'a> {
    motion: Motion,
    method: Method,
    /// Its work counts this many times, so a higher number gets fewer turns.
    handicap: u64,
    /// Weighted by the handicap. One that starts late begins with some.
    spent: u64,
    search: Search<'a>,
}

pub(super) struct Portfolio<'a> {
    sides: &'a [Side<'a>; 2],
    members: Vec<Member<'a>>,
    deadlocks: [Deadlocks; 2],
    /// The positions at the start of each course, which are the other's ends.
    roots: [Tree; 2],
    memory: usize,
    pub positions: u64,
    pub work: u64,
}

impl<'a> Portfolio<'a> {
    /// Portfolios with different `variant`s search differently, for threads that run side by side.
    pub fn new(sides: &'a [Side<'a>; 2], variant: u64, memory: usize) -> Self {
        let planned = |style| Method::Features { planned: true, style };
        let plain = |style| Method::Features { planned: false, style };
        let (push, pull) = (Motion::Push, Motion::Pull);
        let s = tune(1) as u64;
        let mut members = vec![
            (push, planned(s), 1, 0),
            (pull, planned(s), 3, 0),
            (push, plain(s), 4, 0),
            (pull, plain(s), 4, 0),
            (push, Method::Shortest, 8, 0),
            (pull, Method::Shortest, 8, 0),
        ];
        if let Ok(spec) = std::env::var("MEMBERS") {
            members = spec
                .split(' ')
                .map(|m| {
                    let p: Vec<&str> = m.split(',').collect();
                    let n = |i: usize| p.get(i).map_or(0, |v| v.parse::<u64>().unwrap());
                    (
                        if p[0].starts_with('f') { push } else { pull },
                        match &p[0][1..] {
                            "p" => planned(n(1)),
                            "n" => plain(n(1)),
                            _ => Method::Shortest,
                        },
                        n(2).max(1),
                        n(3) * 300_000,
                    )
                })
                .collect();
        }
        let _ = variant;
        let members = members
            .into_iter()
            .map(|(motion, method, handicap, spent)| Member {
                motion,
                method,
                handicap,
                spent,
                search: Search::NotStarted,
            })
            .collect();
        let roots = sides.each_ref().map(|side| roots_of(&side.course));
        Portfolio {
            sides,
            members,
            deadlocks: sides.each_ref().map(|side| Deadlocks::new(&side.course)),
            roots,
            memory,
            positions: 0,
            work: 0,
        }
    }

    pub fn take_turn(&mut self) -> Turn {
        let running = self.members.iter().enumerate().filter(|(_, member)| !matches!(member.search, Search::Dropped));
        let Some((index, _)) = running.min_by_key(|(_, member)| member.spent) else { return Turn::Spent };
        let mut search = std::mem::replace(&mut self.members[index].search, Search::Dropped);
        let Member { motion, method, .. } = self.members[index];
        let (own, other) = (&self.sides[motion as usize], &self.sides[motion.reversed() as usize]);
        let work = |search: &Search, deadlocks: &[Deadlocks; 2]| search.work() + deadlocks[motion as usize].work;
        let (start, mut turn) = (work(&search, &self.deadlocks), Turn::Undecided);
        while matches!(turn, Turn::Undecided) && work(&search, &self.deadlocks).wrapping_sub(start) < TURN {
            let deadlocks = &mut self.deadlocks[motion as usize];
            let progress = match (&mut search, method) {
                (Search::Features(fess), _) => fess.step(deadlocks),
                (Search::Shortest(best), _) => best.step(deadlocks, u32::MAX),
                (Search::Planning(planner), Method::Features { style, .. }) => {
                    if planner.work > (PLANNING_WORK << tune(6)) || !planner.step() {
                        if tune(7) == 1 {
                            eprint!(
                                "[{motion:?} plan {} {} w{}] ",
                                planner.is_complete(),
                                planner.plan(&own.course).stages.len() - 1 - own.course.targets.len(),
                                planner.work / 300_000
                            );
                        }
                        let mut fess = Fess::new(&own.course, own.judge(Some(planner.plan(&own.course))), style);
                        fess.work = planner.work;
                        search = Search::Features(Box::new(fess));
                    }
                    Progress::Nothing
                }
                (_, Method::Features { planned: true, style }) if Planner::suits(&own.course) => {
                    search = Search::Planning(Box::new(Planner::new(&other.course, style >> 4)));
                    Progress::Nothing
                }
                (_, Method::Features { style, .. }) => {
                    search = Search::Features(Box::new(Fess::new(&own.course, own.judge(None), style)));
                    Progress::Nothing
                }
                (_, Method::Shortest) => {
                    search = Search::Shortest(Box::new(BestFirst::new(&own.course, false)));
                    Progress::Nothing
                }
            };
            turn = match (progress, search.tree()) {
                (Progress::Reached(node), Some(tree)) => {
                    self.positions += 1;
                    self.meeting(motion, tree, node).map_or(Turn::Undecided, Turn::Solved)
                }
                (Progress::Exhausted, _) => Turn::Unsolvable,
                _ => Turn::Undecided,
            };
        }
        if tune(7) == 1 && matches!(turn, Turn::Solved(_)) {
            eprint!("by{index} ");
        }
        let done = work(&search, &self.deadlocks).saturating_sub(start);
        self.work += done;
        self.members[index].spent += done * self.members[index].handicap;
        self.members[index].search = search;
        self.keep_within_memory();
        turn
    }

    fn meeting(&self, motion: Motion, tree: &Tree, node: NodeId) -> Option<Vec<State>> {
        let opposite =
            self.members.iter().filter(|member| member.motion != motion).filter_map(|member| member.search.tree());
        let mut others = std::iter::once(&self.roots[motion.reversed() as usize]).chain(opposite);
        others.find_map(|other| {
            Some(joined(motion, (tree, node), (other, other.find(tree.set(node), tree.player(node))?)))
        })
    }

    /// The largest search makes room for the others.
    fn keep_within_memory(&mut self) {
        let bytes =
            self.members.iter().map(|member| member.search.bytes()).chain(self.deadlocks.iter().map(Deadlocks::bytes));
        if bytes.sum::<usize>() > self.memory {
            self.members
                .iter_mut()
                .filter(|member| !matches!(member.search, Search::Dropped))
                .max_by_key(|member| member.search.bytes())
                .into_iter()
                .for_each(|member| member.search = Search::Dropped);
        }
    }
}

const PLANNING_WORK: u64 = 60_000_000;

pub(super) fn roots_of(course: &Course) -> Tree {
    let (mut tree, set) = (Tree::new(course.map.words()), course.map.set_of(course.sources));
    course.first_players().into_iter().for_each(|player: Spot| _ = tree.insert(&set, player, NO_NODE));
    tree
}

/// The positions from the start to the end, through a node that two opposite searches share.
pub(super) fn joined(motion: Motion, own: (&Tree, NodeId), other: (&Tree, NodeId)) -> Vec<State> {
    let (pushed, pulled) = if motion == Motion::Push { (own, other) } else { (other, own) };
    pushed.0.ancestry(pushed.1).into_iter().rev().chain(pulled.0.ancestry(pulled.1).into_iter().skip(1)).collect()
}

impl Search<'_> {
    fn tree(&self) -> Option<&Tree> {
        match self {
            Search::Features(fess) => Some(&fess.tree),
            Search::Shortest(best) => Some(&best.tree),
            _ => None,
        }
    }

    fn work(&self) -> u64 {
        match self {
            Search::Planning(planner) => planner.work,
            Search::Features(fess) => fess.work,
            Search::Shortest(best) => best.work,
            _ => 0,
        }
    }

    fn bytes(&self) -> usize {
        match self {
            Search::Planning(planner) => planner.bytes(),
            Search::Features(fess) => fess.bytes(),
            Search::Shortest(best) => best.bytes(),
            _ => 0,
        }
    }
}
