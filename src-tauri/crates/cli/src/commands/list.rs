//! `list`.

use dsh_vacuum_engine::space::spill::SpillScope;
use dsh_vacuum_engine::space::{Part, SessionSpace, Space};
use dsh_vacuum_engine::support::text::size;
use dsh_vacuum_engine::{Engine, Error, Progress};
use rust_i18n::t;
use serde_json::json;

use crate::Context;
use crate::console::{Console, session_name};
use crate::exit::{Exit, Outcome};
use crate::progress_bar::with_progress;

const MOST_PROJECTS: usize = 10;
const MOST_SESSIONS: usize = 20;

#[derive(clap::Args)]
pub struct Arguments {
    /// List every session, however many there are
    #[arg(long)]
    all: bool,
}

pub fn run(context: &Context, arguments: &Arguments) -> Outcome {
    let engine = context.engine()?;
    let console = &context.console;
    let space = with_progress(console, |progress| measure(&engine, progress))?;
    emit(console, &space);
    let limit = |most| if arguments.all { usize::MAX } else { most };
    for project in space.projects.iter().take(limit(MOST_PROJECTS)) {
        let name = project.project.as_deref().map_or_else(|| t!("list.no-project"), Into::into);
        console.say(format!("{:>8}  {name}", size(project.bytes)));
        project
            .sessions
            .iter()
            .take(limit(MOST_SESSIONS))
            .for_each(|row| show_session(console, row));
        console.say_more(project.sessions.len(), limit(MOST_SESSIONS));
        console.say("");
    }
    console.say_more(space.projects.len(), limit(MOST_PROJECTS));
    console.say(t!(
        "list.total",
        size = size(space.total_bytes),
        home = engine.home.root().display()
    ));
    for part in space.parts.iter().filter(|part| part.bytes > 0) {
        console.say(format!("  {:>8}  {}", size(part.bytes), part_text("part", part.part)));
        if part.freeable_bytes > 0 {
            let how = part_text("free", part.part);
            console.say(format!(
                "            {}",
                t!("list.freeable", size = size(part.freeable_bytes), how = how)
            ));
        }
    }
    space.unreadable.iter().for_each(|path| console.say(t!("list.unreadable", path = path)));
    space.spill.warnings.iter().for_each(|warning| console.warn(warning));
    console.warn_of_old_plugin(&engine);
    Ok(Exit::Done)
}

fn measure(engine: &Engine, progress: &Progress) -> Result<Space, Error> {
    let scope = SpillScope::of_user(&engine.host_finder().find(), &engine.environment);
    engine.measure(&scope, progress)
}

fn emit(console: &Console, space: &Space) {
    for project in &space.projects {
        console
            .emit_marked("project", &json!({ "project": project.project, "bytes": project.bytes }));
        for session in &project.sessions {
            let mut line = json!(session);
            line["project"] = json!(project.project);
            console.emit_marked("session", &line);
        }
    }
    space.parts.iter().for_each(|part| console.emit_marked("part", part));
    let Space { total_bytes, stale_cache, unreadable, .. } = space;
    let total =
        json!({ "totalBytes": total_bytes, "staleCache": stale_cache, "unreadable": unreadable });
    console.emit_marked("total", &total);
}

fn show_session(console: &Console, row: &SessionSpace) {
    console.say(format!(
        "  {:>8}  {}",
        size(row.bytes),
        session_name(row.title.as_deref(), &row.id)
    ));
    let telling = row.parts.iter().filter(|(part, _)| **part != Part::Other);
    let parts: Vec<_> = telling
        .map(|(&part, &bytes)| format!("{} {}", part_text("part", part), size(bytes)))
        .collect();
    console.say(format!("            {}", parts.join(" · ")));
}

fn part_text(group: &str, part: Part) -> String {
    t!(format!("{group}.{}", json!(part).as_str().unwrap_or_default())).into()
}
