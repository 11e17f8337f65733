//! The `dsh-vacuum` command.

fn main() {}
