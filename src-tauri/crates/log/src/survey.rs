//! Counts what has been appended to a log, without reading what came before.

use std::io::{BufRead, Seek, SeekFrom};
use std::ops::Range;

use crate::frames::lines;
use crate::rows::{Body, RowParser};
use crate::{Blocks, Encoding, Error, Tally, has_rows};

/// Adds `part` of `log` to `tally`. Its ends are 0 or lengths that the log has had.
///
/// For a row log this is a lower bound: it counts the rows that continue a run, which every method
/// removes, and not the starts and ends of blocks, which only Slim may.
pub fn survey(
    mut log: impl BufRead + Seek,
    (encoding, version): (Encoding, u32),
    part: Range<u64>,
    mut tally: Tally,
) -> Result<Tally, Error> {
    log.seek(SeekFrom::Start(part.start)).map_err(Error::Read)?;
    let mut blocks = Blocks::new(log.take(part.end - part.start), encoding);
    if part.start == 0 {
        blocks.sound_header()?;
    }
    let mut rows = RowParser::new(version);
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
