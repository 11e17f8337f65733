//! `list`: the totals first, then the largest sessions.

use std::cmp::Reverse;

use dsh_vacuum_engine::dsh::suggestions::{suggestions, used_later};
use dsh_vacuum_engine::log::shortened;
use dsh_vacuum_engine::space::spill::SpillScope;
use dsh_vacuum_engine::space::{Part, ProjectSpace, SessionSpace, Space};
use dsh_vacuum_engine::support::text::size;
use dsh_vacuum_engine::{Engine, Error, Progress};
use rust_i18n::t;
use serde_json::json;

use crate::Context;
use crate::console::{Console, session_name};
use crate::exit::{CommandResult, Exit};
use crate::progress_bar::with_progress;

const MOST_PROJECTS: usize = 5;
const MOST_SESSIONS: usize = 10;
const LONGEST_PROJECT_CHARS: usize = 260;

/// The options of `list`.
#[derive(clap::Args)]
pub struct Arguments {
    /// List every session, however many there are
    #[arg(long)]
    all: bool,
}

pub fn run(context: &Context, arguments: &Arguments) -> CommandResult {
    let engine = context.engine()?;
    let console = &context.console;
    let space = with_progress(console, |progress| measure(&engine, progress))?;
    emit(console, &space);
    show_totals(console, &engine, &space);
    if arguments.all {
        show_all(console, &space);
    } else {
        show_largest(console, &space);
    }
    if context.home.is_none() {
        show_newer_homes(console, &engine);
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

fn show_totals(console: &Console, engine: &Engine, space: &Space) {
    let home = engine.home.root().display();
    console.say(t!("list.total", size = size(space.total_bytes), home = home));
    for part in space.parts.iter().filter(|part| part.bytes > 0) {
        console.say(format!("  {:>8}  {}", size(part.bytes), part_text("part", part.part)));
        if part.freeable_bytes > 0 {
            let how = part_text("free", part.part);
            let advice = t!("list.freeable", size = size(part.freeable_bytes), how = how);
            console.say(format!("            {advice}"));
        }
    }
}

fn show_largest(console: &Console, space: &Space) {
    let mut sessions: Vec<_> = space.projects.iter().flat_map(|it| &it.sessions).collect();
    if sessions.is_empty() {
        return;
    }
    sessions.sort_by_key(|session| Reverse(session.bytes));
    console.say("");
    console.say(t!("list.largest-sessions", count = sessions.len()));
    sessions.iter().take(MOST_SESSIONS).for_each(|session| show_session(console, session));
    console.say("");
    console.say(t!("list.largest-projects", count = space.projects.len()));
    for project in space.projects.iter().take(MOST_PROJECTS) {
        console.say(format!("  {}", project_line(project)));
    }
    if sessions.len() > MOST_SESSIONS || space.projects.len() > MOST_PROJECTS {
        console.say("");
        console.say(t!("list.how-to-see-all"));
    }
}

fn show_all(console: &Console, space: &Space) {
    for project in &space.projects {
        console.say("");
        console.say(project_line(project));
        project.sessions.iter().for_each(|session| show_session(console, session));
    }
}

fn show_newer_homes(console: &Console, engine: &Engine) {
    let others = suggestions(&engine.host_finder().find(), &engine.environment);
    for home in used_later(&[engine.home.root().into()], others) {
        console.say("");
        console.say(t!("list.newer-home", home = home.display()));
    }
}

fn project_line(project: &ProjectSpace) -> String {
    let name = match &project.project {
        Some(folder) => shortened(folder.chars(), LONGEST_PROJECT_CHARS),
        None => t!("list.no-project").into(),
    };
    format!("{:>8}  {name}", size(project.bytes))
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
