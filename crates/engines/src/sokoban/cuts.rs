//! What a box would do to the free floor, for every spot at once. One depth-first search finds the
//! cut vertices; after it, "can the player get around?" and "how many pieces?" take constant time.

use super::map::{Map, Spot, WALL, ones};
use super::position::Region;

#[derive(Clone, Copy, Default)]
struct Node {
    /// The order of entry, from 1: this spot's, the last of its subtree, and the earliest that the subtree touches.
    entered: u16,
    last: u16,
    low: u16,
    /// The lowest spot of the subtree.
    first: Spot,
    /// A bit for each way: to a free neighbour, and to a child whose subtree hangs on this spot alone.
    free: u8,
    hanging: u8,
}

pub(super) struct Cuts {
    nodes: Vec<Node>,
    /// Spots, each with the way from its parent and the ways not yet tried.
    path: Vec<(Spot, u8, u8)>,
    root: Spot,
    count: u16,
}

impl Cuts {
    pub fn new(map: &Map) -> Self {
        Cuts { nodes: vec![Node::default(); map.len()], path: Vec::new(), root: WALL, count: 0 }
    }

    /// Of the piece of floor whose lowest spot is `root`.
    pub fn analyse(&mut self, map: &Map, blocked: &[bool], root: Spot) {
        self.nodes.fill(Node::default());
        (self.root, self.count) = (root, 0);
        self.add(map, blocked, root);
    }

    /// Of all the floor. Only [`sides_with`](Self::sides_with) holds after this.
    pub fn analyse_all(&mut self, map: &Map, blocked: &[bool]) {
        self.nodes.fill(Node::default());
        self.count = 0;
        for spot in map.spots() {
            if !blocked[spot as usize] && self.nodes[spot as usize].entered == 0 {
                self.add(map, blocked, spot);
            }
        }
    }

    fn add(&mut self, map: &Map, blocked: &[bool], root: Spot) {
        let (mut spot, mut way_in) = (root, 0);
        let mut untried = self.enter(map, blocked, root);
        loop {
            while untried != 0 {
                let way = untried.trailing_zeros() as u8;
                untried &= untried - 1;
                let next = map.step(spot, way.into());
                if self.nodes[next as usize].entered == 0 {
                    self.path.push((spot, way_in, untried));
                    (spot, way_in, untried) = (next, way, self.enter(map, blocked, next));
                }
            }
            self.nodes[spot as usize].last = self.count;
            let (child, way) = (self.nodes[spot as usize], way_in);
            let Some(above) = self.path.pop() else { return };
            (spot, way_in, untried) = above;
            let parent = &mut self.nodes[spot as usize];
            parent.hanging |= u8::from(child.low >= parent.entered) << way;
            (parent.low, parent.first) = (parent.low.min(child.low), parent.first.min(child.first));
        }
    }

    /// Gives the ways to neighbours that are still to be entered. Every other free neighbour is an ancestor.
    #[inline]
    fn enter(&mut self, map: &Map, blocked: &[bool], spot: Spot) -> u8 {
        self.count += 1;
        let (mut free, mut untried, mut low) = (0, 0, self.count - 1);
        for (way, next) in map.around(spot).into_iter().enumerate() {
            let (is_free, entered) = (!blocked[next as usize], self.nodes[next as usize].entered);
            free |= u8::from(is_free) << way;
            untried |= u8::from(is_free & (entered == 0)) << way;
            low = low.min(entered.wrapping_sub(1));
        }
        self.nodes[spot as usize] = Node { entered: self.count, last: 0, low: low + 1, first: spot, free, hanging: 0 };
        untried
    }

    #[inline]
    pub fn free_sides(&self, spot: Spot) -> u8 {
        self.nodes[spot as usize].free
    }

    /// The sides of a box in `spot` that a player in `player` can walk to, a bit each.
    #[inline]
    pub fn sides_with(&self, map: &Map, spot: Spot, player: Spot) -> u8 {
        let node = self.nodes[spot as usize];
        if node.hanging == 0 {
            return node.free;
        }
        let own = self.piece(map, spot, player);
        ones(node.free.into())
            .fold(0, |sides, way| sides | u8::from(self.piece(map, spot, map.step(spot, way)) == own) << way)
    }

    /// The player's region, with a box in `spot`.
    #[inline]
    pub fn region_with(&self, map: &Map, spot: Spot, player: Spot) -> Region {
        let size = |node: Node| node.last - node.entered + 1;
        match self.piece(map, spot, player) {
            WALL => {
                let hanging = ones(self.nodes[spot as usize].hanging.into())
                    .map(|way| size(self.nodes[map.step(spot, way) as usize]));
                Region { first: self.root, size: self.count - 1 - hanging.sum::<u16>() }
            }
            child => Region { first: self.nodes[child as usize].first, size: size(self.nodes[child as usize]) },
        }
    }

    /// Into how many pieces a box in `spot` parts this floor.
    #[inline]
    pub fn pieces_with(&self, spot: Spot) -> u32 {
        self.nodes[spot as usize].hanging.count_ones() + u32::from(spot != self.root)
    }

    /// The hanging child of `cut` that `spot` is under, or [`WALL`] for the rest of the floor.
    #[inline]
    fn piece(&self, map: &Map, cut: Spot, spot: Spot) -> Spot {
        let entered = self.nodes[spot as usize].entered;
        let holds =
            |&child: &Spot| (self.nodes[child as usize].entered..=self.nodes[child as usize].last).contains(&entered);
        ones(self.nodes[cut as usize].hanging.into()).map(|way| map.step(cut, way)).find(holds).unwrap_or(WALL)
    }
}
