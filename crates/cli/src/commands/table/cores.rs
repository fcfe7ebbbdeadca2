//! A table's rows from all cores, in order and in bounded memory.
//!
//! Each worker claims the next rows, and puts a channel for them in a queue. The reader empties the channels in turn.
//! All of them are short, so the workers wait for a slow reader, and end when it has gone.

use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Arc, Mutex};

use hp67_workbench::Remarks;
use hp67_workbench::table::{Rows, Table, TableWriter, Tabulator};

/// Enough to make the handing over cheap, and few enough to stay in the processor's cache.
const MOST_CLAIMED: u64 = 4_096;
const CLAIMS_A_WORKER: usize = 4;
/// A claim comes in several portions only where its rows turn out slower than those before.
const PORTIONS_A_CLAIM: usize = 8;

/// Some rows, with their text if that is wanted.
pub struct Portion {
    pub rows: Rows,
    pub text: String,
}

type Worked = Result<Portion, Remarks>;

struct Claims {
    next_row: u64,
    queue: SyncSender<Receiver<Worked>>,
}

/// Starts the work. Nobody waits for the workers, so the process can end in the middle of a long row.
pub fn portions(table: &Arc<Table>, writer: Option<&TableWriter>) -> impl Iterator<Item = Worked> + use<> {
    let workers = rayon::current_num_threads();
    let (queue, claimed) = sync_channel(CLAIMS_A_WORKER * workers);
    let claims = Arc::new(Mutex::new(Claims { next_row: 0, queue }));
    for _ in 0..workers {
        let (table, writer, claims) = (table.clone(), writer.cloned(), claims.clone());
        rayon::spawn(move || _ = work(&table, writer.as_ref(), &claims));
    }
    claimed.into_iter().flatten()
}

/// Goes on until there is no row or no reader left.
fn work(table: &Table, writer: Option<&TableWriter>, claims: &Mutex<Claims>) -> Option<()> {
    let (mut tabulator, mut size) = (Tabulator::new(table), 1);
    loop {
        let (sender, receiver) = sync_channel(PORTIONS_A_CLAIM);
        let mut wanted = {
            let mut claims = claims.lock().ok()?;
            let start = Some(claims.next_row).filter(|&row| row < table.row_count())?;
            claims.next_row = table.row_count().min(start + size);
            claims.queue.send(receiver).ok()?;
            start..claims.next_row
        };
        // Quick rows are claimed in ever greater numbers, and slow ones as many as made one portion.
        size = MOST_CLAIMED.min(2 * size);
        while !wanted.is_empty() {
            let rows = tabulator.run(wanted.clone()).map_err(|fault| sender.send(Err(fault))).ok()?;
            wanted.start += rows.count();
            if !wanted.is_empty() {
                size = rows.count();
            }
            let text = writer.map(|writer| writer.rows(&rows)).unwrap_or_default();
            sender.send(Ok(Portion { rows, text })).ok()?;
        }
    }
}
