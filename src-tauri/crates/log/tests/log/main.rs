//! The log crate's tests, in one program so that it is linked once.

mod collapse;
mod edit;
mod faults;
mod generated;
mod json;
mod large;
mod properties;

mod repack;
mod salvage;
mod session;
mod slim;
mod support;
mod survey;
mod verdict;
mod verifier;
