//! Reads the whole of one log.

use dsh_vacuum_log::{Outline, inspect};

use super::walk::LogFile;
use crate::dsh::context::Context;
use crate::outcome::Reason;
use crate::support::progress::Meter;

pub(crate) fn read_outline(
    context: Context,
    file: &LogFile,
    meter: &Meter,
) -> Result<Outline, Reason> {
    let reader = meter.reader(context.disk.open(&file.path).map_err(Reason::of_read)?);
    inspect(reader, file.name.encoding).map_err(|error| Reason::of_log_error(error, &file.path))
}
