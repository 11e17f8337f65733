//! Reads the whole of one log or backup.

use dsh_vacuum_log::salvage::Contents;
use dsh_vacuum_log::{Outline, inspect};

use super::Session;
use super::walk::LogFile;
use crate::dsh::context::Context;
use crate::outcome::Reason;
use crate::support::disk::Disk;
use crate::support::progress::{Meter, Progress};

/// A log without a turn holds only a header and a few settings.
const LARGEST_EMPTY_LOG: u64 = 16 << 10;

/// Reads `file` as DSH would, up to its first damage.
pub(crate) fn read_outline(
    context: Context,
    file: &LogFile,
    meter: &Meter,
) -> Result<Outline, Reason> {
    let reader = meter.reader(context.disk.open(&file.path).map_err(Reason::of_read)?);
    inspect(reader, file.name.encoding).map_err(|error| Reason::of_log_error(error, &file.path))
}

/// Reads all that can be read of `file`, also past damage.
pub(crate) fn read_contents(
    disk: &Disk,
    file: &LogFile,
    meter: &Meter,
) -> Result<Contents, Reason> {
    let reader = meter.reader(disk.open(&file.path).map_err(Reason::of_read)?);
    Contents::read(reader, file.name.encoding, file.name.version)
        .map_err(|error| Reason::of_log_error(error, &file.path))
}

/// Whether nobody has ever taken a turn in the session. With a backup or an older log, somebody may
/// have.
pub(crate) fn is_empty_session(context: Context, session: &Session) -> bool {
    let outline = || read_outline(context, session.current(), &Progress::default().meter(0));
    session.bytes <= LARGEST_EMPTY_LOG
        && session.backups().chain(session.superseded()).next().is_none()
        && outline().is_ok_and(|it| it.is_sound() && it.turns() == 0)
}
