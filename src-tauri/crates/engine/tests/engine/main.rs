//! The engine's tests, in one program so that it is linked once.

mod encoding;
mod home;
mod hosts;
mod lease;
mod patches;
mod scratch;
mod second_process;
mod settings;
mod spill_store;
mod spill_sweep;
