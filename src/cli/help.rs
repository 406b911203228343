//! The layout of the help. `-h` fits one screen, and `--help` has the rest.

use clap::{Command, CommandFactory};

use super::args::Cli;

/// Clap has one heading for all commands, so their list is written here.
const GROUPS: [(&str, &[&str]); 4] = [
    ("Main commands", &["judge", "check", "cover", "bench"]),
    ("Find a bug", &["run", "stress", "show"]),
    ("Cases and inputs", &["add", "generate", "infer"]),
    ("Set-up and reports", &["init", "import", "doctor", "report", "completions"]),
];

pub fn command() -> Command {
    let root = Cli::command();
    let heading = *root.get_styles().get_header();
    let literal = *root.get_styles().get_literal();
    let mut template = "{about}\n\n{usage-heading} {usage}\n".to_owned();
    for (title, names) in GROUPS {
        template += &format!("\n{heading}{title}:{heading:#}\n");
        for command in names.iter().filter_map(|name| root.find_subcommand(name)) {
            let about = command.get_about().unwrap_or_default();
            template += &format!("  {literal}{:<13}{literal:#}{about}\n", command.get_name());
        }
    }
    // The flags that many commands share are those with a heading.
    let shorten = |command: Command| {
        command.mut_args(|arg| {
            let is_shared = arg.get_help_heading().is_some();
            arg.hide_short_help(is_shared)
        })
    };
    shorten(root).mut_subcommands(shorten).help_template(template + "\n{options}{after-help}")
}
