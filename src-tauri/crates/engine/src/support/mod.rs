//! General tools that know nothing about DSH: the disk, paths, time, threads, progress and text.

pub mod clock;
pub mod disk;
pub(crate) mod parallel;
pub mod paths;
pub mod progress;
pub(crate) mod sizes;
pub mod text;
pub(crate) mod text_file;
