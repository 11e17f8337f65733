//! DSH's log formats. Bytes in, bytes out.
