//! Order and dominance in a graph that is entered at its node 0.

pub(super) struct Dominators {
    /// The nodes that can be reached, each before its successors unless a loop leads back to them.
    pub order: Vec<usize>,
    pub predecessors: Vec<Vec<usize>>,
    rank: Vec<usize>,
    parents: Vec<usize>,
}

impl Dominators {
    /// Where the order is free, it is that of each node's `successors`.
    pub fn of(successors: &[Vec<usize>]) -> Self {
        let order = reverse_postorder(successors);
        let (mut rank, mut predecessors) = (vec![usize::MAX; successors.len()], vec![Vec::new(); successors.len()]);
        for (position, &node) in order.iter().enumerate() {
            rank[node] = position;
            successors[node].iter().for_each(|&next| predecessors[next].push(node));
        }
        // Cooper, Harvey and Kennedy's iteration. The first predecessor of a node is always earlier in the order.
        let parents = predecessors
            .iter()
            .enumerate()
            .map(|(node, all)| all.first().filter(|_| node > 0).map_or(0, |&first| first));
        let mut tree = Self { parents: parents.collect(), order, predecessors, rank };
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for &node in &tree.order[1..] {
                let parent =
                    tree.predecessors[node].iter().fold(tree.parents[node], |a, &b| tree.common_ancestor(a, b));
                has_changed |= std::mem::replace(&mut tree.parents[node], parent) != parent;
            }
        }
        tree
    }

    /// The last node through which every path to this one leads.
    pub fn parent(&self, node: usize) -> usize {
        self.parents[node]
    }

    /// Whether every path to `node` leads through `ancestor`.
    pub fn dominates(&self, ancestor: usize, node: usize) -> bool {
        self.common_ancestor(ancestor, node) == ancestor
    }

    fn common_ancestor(&self, mut a: usize, mut b: usize) -> usize {
        while a != b {
            if self.rank[a] > self.rank[b] {
                a = self.parents[a];
            } else {
                b = self.parents[b];
            }
        }
        a
    }
}

fn reverse_postorder(successors: &[Vec<usize>]) -> Vec<usize> {
    let (mut order, mut is_seen) = (Vec::new(), vec![false; successors.len()]);
    let mut path = vec![(0, successors[0].iter())];
    is_seen[0] = true;
    while let Some((node, rest)) = path.last_mut() {
        match rest.rfind(|&&next| !is_seen[next]) {
            Some(&next) => {
                is_seen[next] = true;
                path.push((next, successors[next].iter()));
            }
            None => {
                order.push(*node);
                path.pop();
            }
        }
    }
    order.reverse();
    order
}
