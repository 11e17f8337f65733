//! Tells folders that another system can reach, whose hosts are in no process list of ours.

use std::path::Path;

/// Mapped drives and WSL's shares resolve to UNC paths.
#[cfg(windows)]
pub(super) fn is_remote(folder: &Path) -> bool {
    use std::path::{Component, Prefix};
    let real = folder.canonicalize();
    matches!(
        real.as_deref().unwrap_or(folder).components().next(),
        Some(Component::Prefix(prefix))
            if matches!(prefix.kind(), Prefix::UNC(..) | Prefix::VerbatimUNC(..))
    )
}

#[cfg(target_os = "linux")]
pub(super) fn is_remote(folder: &Path) -> bool {
    const NFS: u32 = 0x6969;
    const SMB: u32 = 0x517B;
    const SMB2: u32 = 0xFE53_4D42;
    const CIFS: u32 = 0xFF53_4D42;
    const CEPH: u32 = 0x00C3_6400;
    const AFS: u32 = 0x5346_414F;
    /// How WSL 2 mounts the drives of Windows.
    const PLAN_9: u32 = 0x0102_1997;
    /// How WSL 1 mounts them.
    const WSL: u32 = 0x5346_4846;
    rustix::fs::statfs(folder).is_ok_and(|volume| {
        matches!(volume.f_type as u32, NFS | SMB | SMB2 | CIFS | CEPH | AFS | PLAN_9 | WSL)
    })
}

#[cfg(target_os = "macos")]
pub(super) fn is_remote(folder: &Path) -> bool {
    const MNT_LOCAL: u32 = 0x1000;
    rustix::fs::statfs(folder).is_ok_and(|volume| volume.f_flags & MNT_LOCAL == 0)
}
