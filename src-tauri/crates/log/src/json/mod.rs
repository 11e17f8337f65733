//! A JSON scanner that finds where values lie in a line, without decoding them.
//!
//! Logs are edited as bytes. A general parser would lose what must survive: lone surrogates,
//! key order and the spelling of numbers.

mod compare;
mod scanner;
mod splice;
mod surrogates;
mod value;

pub(crate) use compare::is_same_string;
pub use scanner::{JsonError, MAX_NESTING, MAX_VALUES, Scanner};
pub(crate) use splice::{Splice, push_integer};
pub(crate) use surrogates::{surrogate_escapes, surrogate_escapes_in};
pub use value::Value;
pub(crate) use value::{MAX_SAFE_INTEGER, decode_string, is_blank};
