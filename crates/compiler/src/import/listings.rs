//! Gathers the chains into listings, and leaves out those that are chance.

use std::collections::BTreeMap;

use hp67_machine::Instruction;

use super::chains::{self, Chain};
use super::entries::{Entry, UNREADABLE};

/// A shorter chain may be chance, or a step that is quoted again. It gets only the steps that the others leave.
const FIRM_CHAIN: usize = 3;
/// The evidence that it takes to believe in each lost step before a chain, after the first few.
const PER_LOST_STEP: f32 = 3.0;
/// So many unreadable steps at the end are the empty rest of a form.
const EMPTY_ROWS: usize = 3;

/// The entry of each step number that has one.
pub(super) type Numbered = BTreeMap<usize, usize>;

/// A listing ends where its numbers start again. There is at least one, which is empty if nothing is numbered.
pub(super) fn of(entries: &[Entry]) -> Vec<Numbered> {
    let is_firm = |chain: &Chain| chain.links.len() >= FIRM_CHAIN;
    let (mut firm, loose): (Vec<Chain>, Vec<Chain>) = chains::of(entries).into_iter().partition(is_firm);
    let line = |chain: &Chain| entries[chain.links[0].1].row.line;
    let readable = |chain: &Chain| chain.links.iter().filter(|(_, at)| entries[*at].cost < UNREADABLE / 2.0).count();
    // The numbered paragraphs of the instructions are no listing.
    let most = firm.iter().map(readable).max().unwrap_or(0);
    let is_label = |(_, at): &(usize, usize)| matches!(entries[*at].step.instruction(), Some(Instruction::Label(_)));
    firm.retain(|chain| {
        chain.links[0].0 > FIRM_CHAIN || 4 * readable(chain) > most || chain.links.iter().any(is_label)
    });
    firm.sort_by_key(|chain| (line(chain), chain.links[0].0));

    let mut groups: Vec<(usize, Vec<Chain>)> = vec![(0, Vec::new())];
    for chain in firm {
        let starts = |chain: &Chain| chain.links[0].0 <= FIRM_CHAIN;
        let overlaps = |other: &Chain| other.links[other.links.len() - 1].0 >= chain.links[FIRM_CHAIN - 1].0;
        let last = groups.len() - 1;
        if starts(&chain) && groups[last].1.iter().any(|other| starts(other) && overlaps(other)) {
            groups.push((line(&chain), vec![chain]));
        } else {
            groups[last].1.push(chain);
        }
    }
    for chain in loose {
        let above = groups.partition_point(|(start, _)| *start <= line(&chain));
        groups[above - 1].1.push(chain);
    }
    groups.into_iter().map(|(_, chains)| numbered(entries, chains)).collect()
}

/// The better chain has the say where two have one number.
fn numbered(entries: &[Entry], mut chains: Vec<Chain>) -> Numbered {
    chains.sort_by_key(|chain| chain.links[0].0);
    let mut end = 0;
    chains.retain(|Chain { links, evidence }| {
        let lost = links[0].0.saturating_sub(end + 1);
        let is_readable = links.iter().any(|&(_, at)| entries[at].cost < UNREADABLE);
        let is_believed = lost == 0 || is_readable && PER_LOST_STEP * (lost as f32) < *evidence;
        if is_believed {
            end = end.max(links[links.len() - 1].0);
        }
        is_believed
    });
    chains.sort_by(|one, other| other.evidence.total_cmp(&one.evidence));
    let mut numbered = Numbered::new();
    for &(number, at) in chains.iter().flat_map(|chain| &chain.links) {
        numbered.entry(number).or_insert(at);
    }
    let last_readable =
        numbered.iter().rfind(|(_, at)| entries[**at].cost < UNREADABLE).map_or(0, |(number, _)| *number);
    if end >= last_readable + EMPTY_ROWS {
        numbered.retain(|&number, _| number <= last_readable);
    }
    numbered
}
