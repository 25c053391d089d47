//! Several searches that take turns, since each is best at another kind of level. Those that push
//! and those that pull also look for each other's positions, and a meeting is a solution.

use super::course::Course;
use super::deadlock::Deadlocks;
use super::fess::Fess;
use super::member::{Member, Method, Progress, Restarts, Role, Side};
use super::moves::Motion;
use super::tight;
use super::tree::{NO_NODE, NodeId, State, Tree};

/// The work of one turn: about a fifth of a millisecond.
pub(super) const TURN: u64 = 30_000;

const ROLES: [Role; 7] = [
    Role { motion: Motion::Push, method: Method::Planned, restarts: Restarts::ToGather, handicap: 4 },
    Role { motion: Motion::Pull, method: Method::Planned, restarts: Restarts::InAnyStyle, handicap: 5 },
    Role { motion: Motion::Push, method: Method::Planned, restarts: Restarts::InAnyStyle, handicap: 2 },
    Role { motion: Motion::Push, method: Method::Unplanned, restarts: Restarts::InAnyStyle, handicap: 12 },
    Role { motion: Motion::Pull, method: Method::Unplanned, restarts: Restarts::InAnyStyle, handicap: 8 },
    Role { motion: Motion::Push, method: Method::Shortest, restarts: Restarts::Never, handicap: 30 },
    Role { motion: Motion::Pull, method: Method::Shortest, restarts: Restarts::Never, handicap: 20 },
];

/// For the short searches of a [bridge](super::bridges), which count on the pulls as much as on the pushes.
const BRIDGE_ROLES: [Role; 6] = [
    Role { motion: Motion::Push, method: Method::Planned, restarts: Restarts::Never, handicap: 4 },
    Role { motion: Motion::Pull, method: Method::Planned, restarts: Restarts::Never, handicap: 6 },
    Role { motion: Motion::Push, method: Method::Unplanned, restarts: Restarts::Never, handicap: 4 },
    Role { motion: Motion::Pull, method: Method::Unplanned, restarts: Restarts::Never, handicap: 3 },
    Role { motion: Motion::Push, method: Method::Shortest, restarts: Restarts::Never, handicap: 30 },
    Role { motion: Motion::Pull, method: Method::Shortest, restarts: Restarts::Never, handicap: 30 },
];

pub(super) enum Turn {
    Undecided,
    /// Positions from the start to the end.
    Solved(Vec<State>),
    Unsolvable,
    /// Every search has used its memory.
    Spent,
}

pub(super) struct Portfolio<'a> {
    members: Vec<Member<'a>>,
    deadlocks: [Deadlocks; 2],
    /// The positions at the start of each course, which are the other's ends.
    roots: [Tree; 2],
    memory: usize,
    pub positions: u64,
}

impl<'a> Portfolio<'a> {
    /// Portfolios with different `variant`s search in different styles.
    pub fn new(sides: &'a [Side<'a>; 2], variant: u64, memory: usize) -> Self {
        let sweep = tight::handicap(&sides[0].course, variant).map(|handicap| Role {
            motion: Motion::Push,
            method: Method::Sweep,
            restarts: Restarts::Never,
            handicap,
        });
        Self::with_roles(ROLES.into_iter().chain(sweep), sides, variant, memory)
    }

    pub fn for_bridge(sides: &'a [Side<'a>; 2], variant: u64, memory: usize) -> Self {
        Self::with_roles(BRIDGE_ROLES.into_iter(), sides, variant, memory)
    }

    fn with_roles(roles: impl Iterator<Item = Role>, sides: &'a [Side<'a>; 2], variant: u64, memory: usize) -> Self {
        // The first two start in the all-round style.
        let member =
            |(index, role): (u64, Role)| Member::new(role, sides, variant << 40 | index.saturating_sub(1) << 32);
        let (deadlocks, roots) = (
            sides.each_ref().map(|side| Deadlocks::new(&side.course)),
            sides.each_ref().map(|side| roots_of(&side.course)),
        );
        Portfolio { members: (0..).zip(roles).map(member).collect(), deadlocks, roots, memory, positions: 0 }
    }

    pub fn feature_searches(&self, motion: Motion) -> impl Iterator<Item = &Fess<'a>> {
        self.members.iter().filter(move |member| member.role.motion == motion).filter_map(Member::feature_search)
    }

    pub fn work(&self) -> u64 {
        self.members.iter().map(|member| member.work).sum()
    }

    pub fn take_turn(&mut self) -> Turn {
        let running = self.members.iter().enumerate().filter(|(_, member)| !member.is_retired());
        let Some((index, member)) = running.min_by_key(|(_, member)| member.work * member.role.handicap) else {
            return Turn::Spent;
        };
        let (motion, end) = (member.role.motion, member.work + TURN);
        while self.members[index].work < end {
            match self.members[index].step(&mut self.deadlocks[motion as usize]) {
                Progress::Nothing => {}
                Progress::Exhausted => return Turn::Unsolvable,
                Progress::Reached(node) => {
                    self.positions += 1;
                    if let Some(states) = self.meeting(&self.members[index], node) {
                        return Turn::Solved(states);
                    }
                }
            }
        }
        self.keep_within_memory();
        Turn::Undecided
    }

    fn meeting(&self, member: &Member, node: NodeId) -> Option<Vec<State>> {
        let Some(tree) = member.tree() else { return member.solution() };
        let motion = member.role.motion;
        let opposite = self.members.iter().filter(|other| other.role.motion != motion).filter_map(Member::tree);
        let mut others = std::iter::once(&self.roots[motion.reversed() as usize]).chain(opposite);
        others.find_map(|other| {
            Some(joined(motion, (tree, node), (other, other.find(tree.set(node), tree.player(node))?)))
        })
    }

    /// Whichever takes the most makes room: the tables of deadlocks, or a search.
    fn keep_within_memory(&mut self) {
        let tables: usize = self.deadlocks.iter().map(Deadlocks::bytes).sum();
        if tables + self.members.iter().map(Member::bytes).sum::<usize>() <= self.memory {
            return;
        }
        match self.members.iter_mut().max_by_key(|member| member.bytes()) {
            Some(largest) if largest.bytes() > tables => largest.make_room(),
            _ => self.deadlocks.iter_mut().for_each(Deadlocks::forget),
        }
    }
}

pub(super) fn roots_of(course: &Course) -> Tree {
    let (mut tree, set) = (Tree::new(course.map.words()), course.map.set_of(course.sources));
    course.first_players().into_iter().for_each(|player| _ = tree.insert(&set, player, NO_NODE));
    tree
}

/// The positions from the start to the end, through a node that two opposite searches share.
pub(super) fn joined(motion: Motion, own: (&Tree, NodeId), other: (&Tree, NodeId)) -> Vec<State> {
    let (pushed, pulled) = if motion == Motion::Push { (own, other) } else { (other, own) };
    pushed.0.ancestry(pushed.1).into_iter().rev().chain(pulled.0.ancestry(pulled.1).into_iter().skip(1)).collect()
}
