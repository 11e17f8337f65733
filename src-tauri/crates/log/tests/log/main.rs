//! The log crate's tests, in one program so that it is linked once.

mod collapse;
mod faults;
mod generated;
mod json;
mod large;
mod properties;
mod rebuild;
mod repack;
mod slim;
mod support;
mod verifier;
