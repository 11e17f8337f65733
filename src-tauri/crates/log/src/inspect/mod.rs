//! Reads a whole log and describes it: its turns, its faults, and whether DSH will upgrade it.

use std::io::BufRead;

use crate::frames::{lines, prefetch_blocks_if_long, root_cause};
use crate::rows::surface::Surface;
use crate::rows::{Body, Row, RowParser};
use crate::verdict::Checker;
use crate::{Blocks, Encoding, Error, Fault, Header, Verdict, has_rows};

/// A log with more breaks in its numbering than this is beyond repair, so reading stops.
const MAX_FAULTS: usize = 1000;

/// What [`inspect`] found in a log.
#[derive(Default)]
pub struct Outline {
    /// `None` if the first fault came before it.
    pub header: Option<Header>,
    /// In the order of the file. Reading goes on past a break in the numbering, and no other.
    pub faults: Vec<Fault>,
    /// Hosts read the first frame of every log to list the sessions.
    pub has_bad_first_frame: bool,
    /// What DSH makes of its events. Empty unless it [has every line](Self::has_every_line).
    pub verdict: Verdict,
    pub title: Option<String>,
    /// The seq that the next event would get.
    pub events: u64,
    /// Whole lines, the header included.
    pub rows: u64,
    turns: u64,
}

/// Fails only if `log` cannot be read; what is wrong with its content is in the outline.
pub fn inspect(log: impl BufRead + Send, encoding: Encoding) -> Result<Outline, Error> {
    inspect_rows(log, encoding, |_| {})
}

/// As [`inspect`], and shows each row to `visit`.
pub(crate) fn inspect_rows(
    log: impl BufRead + Send,
    encoding: Encoding,
    mut visit: impl FnMut(&Row),
) -> Result<Outline, Error> {
    let mut outline = Outline::default();
    let mut blocks = Blocks::new(log, encoding);
    let header = blocks.header();
    outline.faults.extend(
        blocks.first_line_shares_frame.then_some(Fault::HeaderNotAlone).filter(|_| header.is_ok()),
    );
    let mut checker = header.as_ref().ok().map(Checker::new);
    let visit = |row: &Row| {
        checker.iter_mut().for_each(|checker| checker.row(row));
        visit(row);
    };
    let read = std::thread::scope(|scope| {
        let mut rest = prefetch_blocks_if_long(scope, &mut blocks);
        let read = header.and_then(|header| outline.read(header, &mut rest, visit));
        read.map_err(|error| root_cause(error, rest))
    });
    match read {
        Ok(()) => {}
        Err(Error::Fault(fault)) => outline.faults.push(fault),
        Err(error) => return Err(error),
    }
    outline.verdict =
        checker.filter(|_| outline.has_every_line()).map(Checker::finish).unwrap_or_default();
    outline.has_bad_first_frame = blocks.first_line_shares_frame
        || matches!(
            outline.faults[..],
            [Fault::BadMagic { offset: 0 }
                | Fault::BadChecksum { offset: 0 }
                | Fault::BadFrame { offset: 0 }]
        );
    Ok(outline)
}

impl Outline {
    pub fn is_sound(&self) -> bool {
        self.faults.is_empty()
    }

    /// Whether its whole lines make a sound log, however they are framed and whatever follows them.
    pub fn has_every_line(&self) -> bool {
        self.header.is_some()
            && self.faults.iter().all(|it| it.is_at_tail() || *it == Fault::HeaderNotAlone)
    }

    pub fn turns(&self) -> u64 {
        self.turns
    }

    fn read(
        &mut self,
        header: Header,
        blocks: impl Iterator<Item = Result<Vec<u8>, Error>>,
        mut visit: impl FnMut(&Row),
    ) -> Result<(), Error> {
        let version = header.version;
        let seed_length = header.seed_length.unwrap_or(0);
        self.header = Some(header);
        self.rows = 1;
        let mut rows = RowParser::new(version);
        // A break in the numbering also breaks references, so those are not reported after one.
        let mut surface = has_rows(version).then(Surface::default);
        for block in blocks {
            for line in lines(&block?) {
                let row = rows.next_at_any_seq(line)?;
                visit(&row);
                if let Some(fault) = row.seq_fault(self.events) {
                    if self.faults.len() == MAX_FAULTS {
                        return Err(fault.into());
                    }
                    self.faults.push(fault);
                    surface = None;
                }
                self.rows = row.number;
                self.events = row.seq + row.events;
                let Body::Event(event) = &row.body else { continue };
                self.turns += u64::from(event.kind == b"turn/start");
                self.title = event.title().or(self.title.take());
                if let Some(Err(rule)) = surface.as_mut().map(|it| it.apply(row.seq, event)) {
                    self.faults.push(Fault::BrokenReference { row: row.number, rule });
                    surface = None;
                }
            }
        }

        if seed_length > self.events {
            return Err(Fault::SeedPastEnd { seed_length, events: self.events }.into());
        }
        Ok(())
    }
}
