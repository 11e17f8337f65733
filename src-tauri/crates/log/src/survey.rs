//! Counts what has been appended to a log, without reading what came before.

use std::io::{BufRead, Seek, SeekFrom};

use crate::frames::lines;
use crate::rows::{Body, Rows};
use crate::{Blocks, Encoding, Error, Tally, has_rows};

/// Adds the part of `log` from `offset` on to `tally`. `offset` is 0 or a length that the log had.
///
/// For a row log this is a floor: it counts the rows that continue a run, which every method
/// removes, and not the starts and ends of blocks, which only Slim may.
pub fn survey(
    mut log: impl BufRead + Seek,
    (encoding, version): (Encoding, u32),
    offset: u64,
    mut tally: Tally,
) -> Result<Tally, Error> {
    log.seek(SeekFrom::Start(offset)).map_err(Error::Read)?;
    let mut blocks = Blocks::new(log, encoding);
    if offset == 0 {
        blocks.sound_header()?;
    }
    let mut rows = Rows::new(version);
    let mut run = None;
    for block in blocks {
        for line in lines(&block?) {
            let previous = run.take();
            match rows.next_at_any_seq(line)?.body {
                Body::Event(event) if !has_rows(version) => tally.add_stream(&event.stream),
                Body::Deltas(deltas) => {
                    run = Some((deltas.step, deltas.key.owned()));
                    *if run == previous { &mut tally.removable } else { &mut tally.others } += 1;
                }
                _ => tally.others += 1,
            }
        }
    }
    Ok(tally)
}
