//! The positions that a search has reached, each once, with the one that it came from.

use super::map::{Spot, scramble};

pub(super) type NodeId = u32;
pub(super) const NO_NODE: NodeId = NodeId::MAX;

/// A set of boxes, and the player.
pub(super) type State = (Vec<u64>, Spot);

pub(super) struct Tree {
    words: usize,
    /// For each node: its set, then its parent and its player in one word.
    nodes: Vec<u64>,
    /// Open addressing. A slot has the high half of a hash above the node's id + 1.
    slots: Vec<u64>,
}

impl Tree {
    pub fn new(words: usize) -> Self {
        Tree { words, nodes: Vec::new(), slots: vec![0; 256] }
    }

    pub fn len(&self) -> usize {
        self.nodes.len() / (self.words + 1)
    }

    pub fn bytes(&self) -> usize {
        8 * (self.nodes.capacity() + self.slots.len())
    }

    #[inline]
    pub fn set(&self, node: NodeId) -> &[u64] {
        &self.nodes[node as usize * (self.words + 1)..][..self.words]
    }

    #[inline]
    pub fn player(&self, node: NodeId) -> Spot {
        self.links(node) as Spot
    }

    pub fn parent(&self, node: NodeId) -> NodeId {
        (self.links(node) >> 32) as NodeId
    }

    pub fn find(&self, set: &[u64], player: Spot) -> Option<NodeId> {
        self.probe(hash(set, player), set, player).ok()
    }

    /// The error is the node that has this position already.
    pub fn insert(&mut self, set: &[u64], player: Spot, parent: NodeId) -> Result<NodeId, NodeId> {
        let (hash, node) = (hash(set, player), self.len());
        let slot = match self.probe(hash, set, player) {
            Ok(known) => return Err(known),
            Err(slot) => slot,
        };
        self.slots[slot] = u64::from(hash) << 32 | (node as u64 + 1);
        self.nodes.extend_from_slice(set);
        self.nodes.push(u64::from(parent) << 32 | u64::from(player));
        if node * 2 > self.slots.len() {
            self.grow();
        }
        Ok(node as NodeId)
    }

    /// From a node up to its root.
    pub fn ancestry(&self, node: NodeId) -> Vec<State> {
        let nodes =
            std::iter::successors(Some(node), |&node| Some(self.parent(node)).filter(|&parent| parent != NO_NODE));
        nodes.map(|node| (self.set(node).to_vec(), self.player(node))).collect()
    }

    #[inline]
    fn links(&self, node: NodeId) -> u64 {
        self.nodes[node as usize * (self.words + 1) + self.words]
    }

    /// The node, or else the free slot where it would go.
    #[inline]
    fn probe(&self, hash: u32, set: &[u64], player: Spot) -> Result<NodeId, usize> {
        let mut slot = hash as usize;
        loop {
            slot &= self.slots.len() - 1;
            let (entry, node) = (self.slots[slot], (self.slots[slot] as NodeId).wrapping_sub(1));
            if entry == 0 {
                return Err(slot);
            }
            if (entry >> 32) as u32 == hash && self.player(node) == player && self.set(node).iter().eq(set) {
                return Ok(node);
            }
            slot += 1;
        }
    }

    fn grow(&mut self) {
        let mut slots = vec![0; self.slots.len() * 2];
        let mask = slots.len() - 1;
        for &entry in self.slots.iter().filter(|&&entry| entry != 0) {
            let mut slot = (entry >> 32) as usize & mask;
            while slots[slot] != 0 {
                slot = (slot + 1) & mask;
            }
            slots[slot] = entry;
        }
        self.slots = slots;
    }
}

#[inline]
fn hash(set: &[u64], player: Spot) -> u32 {
    (set.iter().fold(scramble(player.into()), |hash, &word| scramble(hash ^ word)) >> 32) as u32
}
