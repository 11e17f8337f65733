//! The project's page on the web, where people can report a problem.

/// `repository` in the app's `Cargo.toml`. A build without it offers no link.
pub const ADDRESS: Option<&str> = match env!("CARGO_PKG_REPOSITORY") {
    address if address.is_empty() => None,
    address => Some(address),
};
