//! The layout of an exported conversation.

use std::io::{self, Write};

use dsh_vacuum_log::NEWEST_FORMAT;
use dsh_vacuum_log::export::{Block, Entry, Gap};
use rust_i18n::t;

use super::markdown::{self, inline};
use super::source::Located;
use super::{ExportRequest, Exported};
use crate::support::text::size;

/// Writes entries as they come. Text from the log reaches `out` only through [`markdown`].
pub(super) struct Document<W> {
    out: W,
    locale: &'static str,
    reasoning: bool,
    exported: Exported,
    has_messages: bool,
    /// The steps of one answer share a heading.
    is_in_reply: bool,
}

impl<W: Write> Document<W> {
    pub fn new(out: W, request: &ExportRequest) -> Self {
        Self {
            out,
            locale: request.language.tag(),
            reasoning: request.reasoning,
            exported: Exported::default(),
            has_messages: false,
            is_in_reply: false,
        }
    }

    pub fn start(&mut self, title: Option<&String>, located: &Located) -> io::Result<()> {
        writeln!(self.out, "# {}\n", inline(title.unwrap_or(&located.session)))?;
        self.fact("export.session", &located.session)?;
        self.fact("export.file", &located.file.file_name())
    }

    pub fn add(&mut self, entry: &Entry) -> io::Result<()> {
        let locale = self.locale;
        match entry {
            Entry::Start { project, created_ms, format } => {
                project.iter().try_for_each(|project| self.fact("export.project", project))?;
                created_ms.iter().try_for_each(|&time| self.fact("export.started", &date(time)))?;
                if *format > u64::from(NEWEST_FORMAT) {
                    self.note(&self.label("export.newer-format"))?;
                }
                Ok(())
            }
            Entry::TurnStart { number, time_ms } => {
                self.is_in_reply = false;
                let number = number.unwrap_or(self.exported.turns + 1);
                write!(self.out, "\n## {}", t!("export.turn", locale = locale, number = number))?;
                time_ms.iter().try_for_each(|&time| write!(self.out, " · {}", date(time)))?;
                writeln!(self.out)
            }
            Entry::TurnEnd { reason } => {
                self.exported.turns += 1;
                let Some(reason) = reason else { return Ok(()) };
                self.note(&t!("export.ended-early", locale = locale, reason = inline(reason)))
            }
            Entry::Prompt(blocks) => {
                self.is_in_reply = false;
                writeln!(self.out, "\n### {}", self.label("export.user"))?;
                self.message(blocks)
            }
            Entry::Reply(blocks) => self.reply(blocks),
            Entry::PartialReply(blocks) => {
                self.reply(blocks)?;
                self.note(&self.label("export.partial-reply"))
            }
            Entry::Context { source, blocks } => {
                self.folded(&self.named("export.context", source), blocks)
            }
            Entry::ToolResult { tool, failed, blocks } => {
                let key = if *failed { "export.tool-error" } else { "export.tool-result" };
                self.folded(&self.named(key, tool.as_deref().unwrap_or("?")), blocks)
            }
            Entry::Compaction(summary) => {
                self.note(&self.label("export.compaction"))?;
                self.folded(&self.label("export.summary"), summary)
            }
            Entry::Replacement => self.note(&self.label("export.replacement")),
            Entry::Gap(gap) => {
                self.exported.gaps += 1;
                self.note(&match *gap {
                    Gap::Bytes(bytes) => {
                        t!("export.bad-bytes", locale = locale, size = size(bytes))
                    }
                    Gap::Unverified(bytes) => {
                        t!("export.unverified", locale = locale, size = size(bytes))
                    }
                    Gap::Lines(count) => t!("export.bad-lines", locale = locale, count = count),
                })
            }
        }
    }

    pub fn finish(mut self) -> io::Result<Exported> {
        if !self.has_messages {
            self.note(&self.label("export.no-messages"))?;
        }
        self.out.flush()?;
        Ok(self.exported)
    }

    fn reply(&mut self, blocks: &[Block]) -> io::Result<()> {
        if !std::mem::replace(&mut self.is_in_reply, true) {
            writeln!(self.out, "\n### {}", self.label("export.assistant"))?;
        }
        self.message(blocks)
    }

    fn message(&mut self, blocks: &[Block]) -> io::Result<()> {
        self.has_messages = true;
        for block in blocks {
            let summary = match block {
                Block::Text(text) => {
                    markdown::write_quote(&mut self.out, text)?;
                    continue;
                }
                Block::Reasoning(_) if !self.reasoning => continue,
                Block::Reasoning(_) => self.label("export.reasoning"),
                Block::ToolCall { tool, .. } => self.named("export.tool-call", tool),
                Block::Other { kind, .. } => self.named("export.other-content", kind),
            };
            self.folded(&summary, std::slice::from_ref(block))?;
        }
        Ok(())
    }

    /// Writes `blocks` so that a viewer shows only `summary` until it is clicked.
    fn folded(&mut self, summary: &str, blocks: &[Block]) -> io::Result<()> {
        writeln!(self.out, "\n<details><summary>{summary}</summary>")?;
        for block in blocks {
            match block {
                Block::Reasoning(text) if self.reasoning => {
                    markdown::write_quote(&mut self.out, text)?
                }
                Block::Reasoning(_) => {}
                Block::Text(text) => markdown::write_code(&mut self.out, "", text)?,
                Block::ToolCall { arguments: json, .. } | Block::Other { json, .. } => {
                    markdown::write_code(&mut self.out, "json", json)?
                }
            }
        }
        writeln!(self.out, "\n</details>")
    }

    fn fact(&mut self, key: &str, value: &str) -> io::Result<()> {
        writeln!(self.out, "- {}", self.named(key, value))
    }

    /// A remark of ours. Messages are quoted, so none can pass for one.
    fn note(&mut self, text: &str) -> io::Result<()> {
        writeln!(self.out, "\n**[{text}]**")
    }

    fn label(&self, key: &str) -> String {
        t!(key, locale = self.locale).into_owned()
    }

    fn named(&self, key: &str, name: &str) -> String {
        t!(key, locale = self.locale, name = inline(name)).into_owned()
    }
}

fn date(milliseconds: u64) -> String {
    let time = jiff::Timestamp::from_millisecond(milliseconds.cast_signed()).unwrap_or_default();
    time.strftime("%Y-%m-%d %H:%M UTC").to_string()
}
