//! Parses the command line, and gives its help in the system's language.
//!
//! The English texts are the doc comments on the arguments. `help/zh-CN.json` has the Chinese for
//! each, under the English text, so a test notices when one is added or reworded.

use std::collections::BTreeMap;

use clap::builder::{Resettable, StyledStr};
use clap::error::ErrorKind;
use clap::{Arg, Command, CommandFactory, Parser};
use dsh_vacuum_engine::support::text::Language;

use crate::Arguments;

type Translate<'a> = &'a dyn Fn(&str) -> String;

/// Prints the help or a usage error and exits, if the command line calls for that.
pub fn parse(language: Language) -> Arguments {
    Arguments::try_parse().unwrap_or_else(|error| {
        let is_help = matches!(
            error.kind(),
            ErrorKind::DisplayHelp | ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand
        );
        if is_help && language == Language::Chinese {
            let texts = chinese_texts();
            translated(&|english| texts.get(english).cloned().unwrap_or_else(|| english.into()))
                .get_matches();
        }
        error.exit()
    })
}

fn chinese_texts() -> BTreeMap<String, String> {
    serde_json::from_str(include_str!("../help/zh-CN.json")).expect("a test reads this file")
}

fn translated(translate: Translate) -> Command {
    let mut command = Arguments::command();
    // This adds clap's own `--help`, `--version` and `help`.
    command.build();
    translate_command(command, translate)
}

fn translate_command(command: Command, translate: Translate) -> Command {
    let text = |english: Option<&StyledStr>| english.map(|it| translate(&it.to_string()).into());
    let about: Option<StyledStr> = text(command.get_about());
    let long_about: Option<StyledStr> = text(command.get_long_about());
    let after_help: Option<StyledStr> = text(command.get_after_help());
    let template = "{about-with-newline}\nUSAGE {usage}\n\n{all-args}{after-help}";
    command
        .about(Resettable::from(about))
        .long_about(Resettable::from(long_about))
        .after_help(Resettable::from(after_help))
        .help_template(template.replace("USAGE ", &translate("Usage: ")))
        .subcommand_help_heading(translate("Commands"))
        .mut_args(|argument| translate_argument(argument, translate))
        .mut_subcommands(|subcommand| translate_command(subcommand, translate))
}

fn translate_argument(argument: Arg, translate: Translate) -> Arg {
    let text = |english: Option<&StyledStr>| english.map(|it| translate(&it.to_string()).into());
    let help: Option<StyledStr> = text(argument.get_help());
    let long_help: Option<StyledStr> = text(argument.get_long_help());
    let usual_heading = if argument.is_positional() { "Arguments" } else { "Options" };
    let heading = translate(argument.get_help_heading().unwrap_or(usual_heading));
    argument
        .help(Resettable::from(help))
        .long_help(Resettable::from(long_help))
        .help_heading(heading)
}

#[test]
fn every_help_text_has_its_chinese_and_no_other_is_kept() {
    let used = std::cell::RefCell::new(std::collections::BTreeSet::new());
    translated(&|english| {
        used.borrow_mut().insert(english.to_owned());
        english.into()
    });
    let used = used.into_inner();
    let texts = chinese_texts();
    let is_translated = |english: &String| texts.get(english).is_some_and(|it| !it.is_ascii());
    let missing: Vec<_> = used.iter().filter(|english| !is_translated(english)).collect();
    let unused: Vec<_> = texts.keys().filter(|english| !used.contains(*english)).collect();
    assert!(missing.is_empty(), "help/zh-CN.json lacks {missing:#?}");
    assert!(unused.is_empty(), "help/zh-CN.json no longer needs {unused:#?}");
}
