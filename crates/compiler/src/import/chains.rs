//! Finds the entries whose step numbers count up, however some of those are garbled. A chain is most often a column.

use super::entries::{Entry, UNREADABLE};

/// A form has a number on every tenth step, so the next is no further off.
const REACH: usize = 16;
/// A number that fits worse is no evidence.
const WEAKEST_NUMBER: f32 = -2.0;
/// Nor is one that fits so much worse than another. The numbers around it may still say that it is the right one.
const RIVAL_NUMBER: f32 = 3.0;
/// What it costs that the numbers and the entries between them do not add up, and each by which they differ.
const MISCOUNT: f32 = 4.0;
const MISCOUNT_EACH: f32 = 1.5;
/// What each entry costs that a chain takes without its number.
const UNNUMBERED: f32 = 0.3;
/// More than a listing has in which no two numbers follow each other. It bounds the time.
const MOST_CHAINS: usize = 500;

pub(super) struct Chain {
    /// Step numbers with their entries, both rising.
    pub links: Vec<(usize, usize)>,
    /// What its numbers speak for it, in bits.
    pub evidence: f32,
}

/// An entry as one of the numbers that it may have.
struct Anchor {
    number: usize,
    entry: usize,
    evidence: f32,
}

/// The best chain first. No entry is in two.
pub(super) fn of(entries: &[Entry]) -> Vec<Chain> {
    let mut anchors: Vec<Anchor> = entries.iter().enumerate().flat_map(|(at, entry)| anchors(at, entry)).collect();
    let mut chains = Vec::new();
    while let Some(chain) = best(&anchors).filter(|_| chains.len() < MOST_CHAINS) {
        anchors.retain(|anchor| chain.links.binary_search_by_key(&anchor.entry, |&(_, entry)| entry).is_err());
        chains.push(chain);
    }
    chains
}

fn anchors(at: usize, entry: &Entry) -> impl Iterator<Item = Anchor> {
    let reach = entry.number.matches.best.map_or(0.0, |best| best.cost + RIVAL_NUMBER).min(WEAKEST_NUMBER);
    let numbers = entry.number.matches.all.iter().filter(move |found| found.cost < reach);
    let of_fields = entry.cost.clamp(-UNREADABLE, UNREADABLE) / 2.0;
    let anchors =
        numbers.map(move |found| Anchor { number: found.value.into(), entry: at, evidence: -found.cost - of_fields });
    anchors.filter(|anchor| anchor.evidence > 0.0)
}

fn best(anchors: &[Anchor]) -> Option<Chain> {
    // For each anchor, the evidence of the best chain that ends in it, and the anchor before it there.
    let mut ending: Vec<(f32, Option<usize>)> = Vec::with_capacity(anchors.len());
    for (at, anchor) in anchors.iter().enumerate() {
        let near = (0..at).rev().take_while(|&before| anchor.entry - anchors[before].entry <= REACH);
        let linked =
            near.filter_map(|before| Some((ending[before].0 - link_cost(&anchors[before], anchor)?, Some(before))));
        let (evidence, before) = linked.fold((0.0, None), |best, next| if next.0 > best.0 { next } else { best });
        ending.push((evidence + anchor.evidence, before));
    }
    let last = (0..anchors.len()).rev().max_by(|&one, &other| ending[one].0.total_cmp(&ending[other].0))?;
    let mut links: Vec<(usize, usize)> = Vec::new();
    for Anchor { number, entry, .. } in std::iter::successors(Some(last), |&at| ending[at].1).map(|at| &anchors[at]) {
        if let Some(&(_, later)) = links.last().filter(|(later_number, later)| later_number - number == later - entry) {
            links.extend((1..later - entry).rev().map(|offset| (number + offset, entry + offset)));
        }
        links.push((*number, *entry));
    }
    links.reverse();
    Some(Chain { links, evidence: ending[last].0 })
}

fn link_cost(from: &Anchor, to: &Anchor) -> Option<f32> {
    let numbers = to.number.checked_sub(from.number).filter(|numbers| (1..=REACH).contains(numbers))?;
    let entries = Some(to.entry - from.entry).filter(|&entries| entries > 0)?;
    Some(match numbers.abs_diff(entries) {
        0 => UNNUMBERED * (entries - 1) as f32,
        miscount => MISCOUNT + MISCOUNT_EACH * miscount as f32,
    })
}
