//! The engine's tests, in one program so that it is linked once.

mod aside;
mod backups;
mod bad_logs;
mod clean;
mod doctor;
mod encoding;
mod faults;
mod guards;
mod home;
mod hosts;
mod journal;
mod lease;
mod patches;
mod projection_cache;
mod reclaim;
mod recorded;
mod restore;
mod scratch;
mod second_process;
mod settings;
mod space;
mod spill_store;
mod spill_sweep;
mod tiny_home;
mod watch;
mod windows_files;
