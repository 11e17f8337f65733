//! The engine's tests, in one program so that it is linked once.

mod aside;
mod encoding;
mod home;
mod hosts;
mod lease;
mod patches;
mod reclaim;
mod scratch;
mod second_process;
mod settings;
mod space;
mod spill_store;
mod spill_sweep;
mod tiny_home;
