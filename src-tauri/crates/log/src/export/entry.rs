//! The parts of a conversation, the same for every format.

/// One thing that happened in a session. Times are milliseconds since 1970.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Entry {
    /// From the log's header.
    Start {
        project: Option<String>,
        created_ms: Option<u64>,
        format: u64,
    },
    TurnStart {
        number: Option<u64>,
        time_ms: Option<u64>,
    },
    /// `reason` is DSH's word for why the turn ended early, and `None` if it completed.
    TurnEnd {
        reason: Option<String>,
    },
    /// What the person wrote.
    Prompt(Vec<Block>),
    /// A message that DSH or a plugin added for the model, such as the system prompt.
    Context {
        source: String,
        blocks: Vec<Block>,
    },
    Reply(Vec<Block>),
    /// What the model had streamed when a call failed or DSH crashed.
    PartialReply(Vec<Block>),
    ToolResult {
        tool: Option<String>,
        failed: bool,
        blocks: Vec<Block>,
    },
    /// From here on the model saw this summary in place of earlier messages.
    Compaction(Vec<Block>),
    /// The next message took the place of earlier ones, as after a rewind.
    Replacement,
    Gap(Gap),
}

/// One part of a message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Block {
    Text(String),
    Reasoning(String),
    ToolCall {
        tool: String,
        arguments: String,
    },
    /// An image, a file or a plugin's own kind of content, with its JSON.
    Other {
        kind: String,
        json: String,
    },
}

/// A part of the file that could not be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gap {
    /// Bytes that do not decode.
    Bytes(u64),
    /// Damaged bytes of which the start did decode. The entries just before may be altered.
    Unverified(u64),
    /// Lines that decode, but are not JSON or are past our limits.
    Lines(u64),
}
