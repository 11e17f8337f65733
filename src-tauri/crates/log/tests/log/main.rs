//! The log crate's tests, in one program so that it is linked once.

mod collapse;
mod edit;
mod faults;
mod generated;
mod json;
mod large;
mod properties;
mod rebuild;
mod repack;
mod session;
mod slim;
mod support;
mod verdict;
mod verifier;
