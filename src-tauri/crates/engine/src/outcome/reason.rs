//! Why one log was left as it is. The sentences are in `locales/reasons.yml`.

use std::io::ErrorKind;
use std::path::Path;

use dsh_vacuum_log::Fault;
use dsh_vacuum_log::salvage::Missing;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::certainty::Certainty;
use super::issues::Issues;
use super::status::Status;
use crate::support::disk::DiskError;
use crate::support::progress::is_cancellation;
use crate::support::text::{Explain, Explanation, Language, explain_variant};

/// Why one log or backup was not changed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "reason", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum Reason {
    RecentlyWritten {
        idle_in_seconds: u64,
    },
    OpenInDsh,
    DshRunning {
        process: String,
        pid: Option<u32>,
        #[serde(default)]
        certainty: Certainty,
    },
    /// A row log of this home grew while no host could be seen.
    UnseenWriter {
        written_session: String,
    },
    ChangedMeanwhile,
    RemoteHome,

    NothingToRemove,
    /// Repack has nothing left to do, and Slim is not safe.
    OnlyRepacked,
    TooFewFragments {
        found: u64,
        needed: u64,
    },
    LowRatio {
        percent: f64,
        needed_percent: f64,
    },
    NoGain,
    StreamsOff,
    NeverClean,
    Linked,

    ReadOnly,
    Vanished {
        path: String,
    },
    NoRoom {
        needed_bytes: u64,
        free_bytes: u64,
    },
    DiskFull {
        path: String,
    },
    ReadFailed {
        path: String,
        cause: String,
    },
    FileError {
        path: String,
        cause: String,
    },
    VerifyFailed {
        problems: Vec<String>,
    },
    /// The new log is in place, but the old one still has its staging name.
    BackupUnnamed {
        cause: String,
    },
    Cancelled,

    /// A DSH that we could not see appended to a log that was renumbered under it.
    StaleAppend,
    StaleSeedLength {
        found: u64,
        expected: u64,
        events: u64,
    },
    WrongVersion,
    CopiedFolder {
        expected: String,
    },
    StrayLog,
    MixedEncoding,
    DuplicateId {
        other: String,
    },
    WorkspaceStoreUnreadable,
    WorkspaceStoreInconsistent,
    ProjectFolderGone {
        folder: String,
    },

    NoBackup,
    NoSuchBackup {
        name: String,
    },
    BackupSuperseded {
        name: String,
    },
    BackupDamaged {
        name: String,
    },
    WouldLoseTurns {
        turns: u64,
    },
    /// As `WouldLoseTurns`, and damage may hide more.
    WouldLoseTurnsOrMore {
        turns: u64,
    },
    /// Every turn stays, but some of its messages do not.
    WouldLoseMessages {
        messages: u64,
    },
    /// Some bytes of the log cannot be decoded, and may be turns.
    MayLoseTurns,
    /// A backup has turns that the session's log lacks.
    HoldsTurns {
        turns: u64,
    },
    HoldsMessages {
        messages: u64,
    },
    HoldsUnreadable {
        bytes: u64,
    },
    /// The volume has no hard links, and cannot replace a file that is open.
    NoSafeSwap,
    AlreadyShrunk,
    LogNeedsBackup,
    NoRepair,

    #[serde(untagged)]
    Fault(Fault),
    #[serde(untagged)]
    Issues(Box<Issues>),
}

impl Reason {
    /// Of an error from the log crate while it read `source` and wrote beside it.
    pub(crate) fn of_log_error(error: dsh_vacuum_log::Error, source: &Path) -> Self {
        use dsh_vacuum_log::Error;
        match error {
            Error::Fault(fault) => Self::Fault(fault),
            Error::Read(error) => Self::of_read(DiskError { path: source.into(), source: error }),
            Error::Write(error) => DiskError { path: source.into(), source: error }.into(),
            Error::Mismatch(_) | Error::Obstacle(_) => {
                Self::VerifyFailed { problems: vec![error.to_string()] }
            }
        }
    }

    /// What a person must agree to before the session loses `missing`. `None` if that is nothing.
    pub(crate) fn of_loss(missing: Missing) -> Option<Self> {
        let Missing { turns, messages, unreadable_bytes } = missing;
        match (turns, messages, unreadable_bytes) {
            (0, 0, 0) => None,
            (1.., _, 0) => Some(Self::WouldLoseTurns { turns }),
            (1.., _, 1..) => Some(Self::WouldLoseTurnsOrMore { turns }),
            (0, 1.., 0) => Some(Self::WouldLoseMessages { messages }),
            (0, _, 1..) => Some(Self::MayLoseTurns),
        }
    }

    /// Why a file must stay that holds `missing` beyond the session's log. `None` if that is nothing.
    pub(crate) fn of_holding(missing: Missing) -> Option<Self> {
        match missing {
            Missing { turns: turns @ 1.., .. } => Some(Self::HoldsTurns { turns }),
            Missing { messages: messages @ 1.., .. } => Some(Self::HoldsMessages { messages }),
            Missing { unreadable_bytes: bytes @ 1.., .. } => Some(Self::HoldsUnreadable { bytes }),
            _ => None,
        }
    }

    pub(crate) fn of_read(error: DiskError) -> Self {
        match error.into() {
            Self::FileError { path, cause } => Self::ReadFailed { path, cause },
            other => other,
        }
    }

    /// Whether something went wrong. The other reasons are skips.
    pub fn is_failure(&self) -> bool {
        self.status().is_failure()
    }

    /// Every reason is listed, so whoever adds one has to decide whether it is a failure.
    pub fn status(&self) -> Status {
        match self {
            Self::RecentlyWritten { .. }
            | Self::OpenInDsh
            | Self::DshRunning { .. }
            | Self::ChangedMeanwhile => Status::SkippedLive,
            Self::NothingToRemove
            | Self::OnlyRepacked
            | Self::TooFewFragments { .. }
            | Self::LowRatio { .. }
            | Self::NoGain
            | Self::StreamsOff => Status::BelowThreshold,
            Self::NeverClean
            | Self::Linked
            | Self::RemoteHome
            | Self::UnseenWriter { .. }
            | Self::AlreadyShrunk
            | Self::HoldsTurns { .. }
            | Self::HoldsMessages { .. }
            | Self::HoldsUnreadable { .. }
            | Self::ProjectFolderGone { .. }
            | Self::Cancelled => Status::Kept,
            Self::Vanished { .. } | Self::ReadFailed { .. } => Status::Unreadable,
            Self::VerifyFailed { .. } => Status::VerifyFailed,
            Self::WrongVersion => Status::PruneFailed,
            Self::Fault(fault) => status_of_fault(fault),
            Self::ReadOnly
            | Self::NoRoom { .. }
            | Self::DiskFull { .. }
            | Self::FileError { .. }
            | Self::BackupUnnamed { .. }
            | Self::StaleAppend
            | Self::StaleSeedLength { .. }
            | Self::CopiedFolder { .. }
            | Self::StrayLog
            | Self::MixedEncoding
            | Self::DuplicateId { .. }
            | Self::NoBackup
            | Self::NoSuchBackup { .. }
            | Self::BackupSuperseded { .. }
            | Self::BackupDamaged { .. }
            | Self::WouldLoseTurns { .. }
            | Self::MayLoseTurns
            | Self::WouldLoseTurnsOrMore { .. }
            | Self::WouldLoseMessages { .. }
            | Self::NoSafeSwap
            | Self::LogNeedsBackup
            | Self::NoRepair
            | Self::WorkspaceStoreUnreadable
            | Self::WorkspaceStoreInconsistent
            | Self::Issues(_) => Status::Error,
        }
    }
}

fn status_of_fault(fault: &Fault) -> Status {
    match fault {
        Fault::EmptyFile
        | Fault::BadMagic { .. }
        | Fault::BadChecksum { .. }
        | Fault::BadFrame { .. } => Status::Unreadable,
        Fault::TornTail { .. } | Fault::TrailingZeros { .. } | Fault::UnfinishedLine => {
            Status::UnreadableTail
        }
        Fault::NotJson { .. } | Fault::NotAnEvent { .. } | Fault::ByteOrderMark => {
            Status::Unparsable
        }
        Fault::NewerFormat { .. }
        | Fault::LineTooLong { .. }
        | Fault::TooManyValues { .. }
        | Fault::NestingTooDeep { .. } => Status::Unsupported,
        Fault::NoHeader
        | Fault::HeaderNotAlone
        | Fault::SeqGap { .. }
        | Fault::SeqStepsBack { .. }
        | Fault::SeedPastEnd { .. }
        | Fault::BrokenReference { .. } => Status::PruneFailed,
    }
}

impl From<DiskError> for Reason {
    fn from(DiskError { path, source }: DiskError) -> Self {
        let path = path.display().to_string();
        match source.kind() {
            ErrorKind::NotFound => Self::Vanished { path },
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => Self::DiskFull { path },
            _ if is_cancellation(&source) => Self::Cancelled,
            _ => Self::FileError { path, cause: source.to_string() },
        }
    }
}

impl Explain for Reason {
    fn explain(&self, language: Language) -> Explanation {
        let group = match self {
            Self::Issues(issues) => return issues.explain(language),
            Self::DshRunning { pid: None, .. } => "unlisted",
            Self::DshRunning { certainty: Certainty::Guessed, .. } => "guessed",
            Self::DshRunning { certainty: Certainty::Uninspectable, .. } => "uninspectable",
            _ => "reason",
        };
        explain_variant(group, self, language)
    }
}
