"""Tests of the downloads, run by `cargo xtask package`."""
