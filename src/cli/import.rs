//! `rj import`.

use std::collections::HashMap;
use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::Path;
use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

use super::args::Import;
use super::console::{self, Console};
use super::starter;
use crate::error::{Context, Error, Result};
use crate::{decode, files, import, interrupt, page, text};

pub fn run(args: &Import, console: &Console) -> Result<()> {
    let source = &args.source;
    let is_pasted = source == Path::new("-");
    let looks_like_a_file = source.extension().is_some() && (page::is_page(source) || page::is_picture(source));
    // A file that is missing must get its error, and not start the listener.
    let is_missing_file = !source.is_dir() && (looks_like_a_file || args.dir.is_some());
    let is_statement = is_pasted || source.is_file() || is_missing_file;
    if !is_statement {
        return match &args.dir {
            None => listen(args, console),
            Some(_) => Err(Error::new("this is a folder; name a saved statement first").in_file(source)),
        };
    }
    let text = if is_pasted { decode::text(console.read_input(None)?)? } else { page::text_of(source)? };
    let target = args.dir.as_deref().unwrap_or(Path::new("."));
    crate::problem::protect::check_new_problem(target)?;
    let (dir, is_new) =
        import::from_statement(&text, if is_pasted { Path::new("standard input") } else { source }, target)?;
    finish(&dir, is_new)
}

/// Names the folder, and gives it the user's template.
fn finish(dir: &Path, is_new: bool) -> Result<()> {
    console::print(&format!(
        "{} {}\n",
        if is_new { "made" } else { "already have" },
        text::escape_line(&text::show_path(dir))
    ))?;
    if let Some((name, content)) = starter::template(dir)? {
        // Whatever is there may be the user's work.
        match File::create_new(dir.join(&name)) {
            Err(cause) if cause.kind() == ErrorKind::AlreadyExists => {}
            made => made.and_then(|mut file| file.write_all(&content)).for_file("write it", &dir.join(name))?,
        }
    }
    Ok(())
}

fn listen(args: &Import, console: &Console) -> Result<()> {
    crate::problem::protect::check_new_problem(&args.source)?;
    files::stage_folder(&args.source).for_file("write to it", &args.source)?;
    starter::template(&args.source)?;
    let (port, tasks) = import::listen(args.port)?;
    interrupt::catch();
    console.note(&format!(
        "listening on 127.0.0.1:{port}; press Competitive Companion's button on a problem or a contest"
    ));
    let mut received: HashMap<String, usize> = HashMap::new();
    loop {
        interrupt::check()?;
        let task = match tasks.recv_timeout(Duration::from_millis(50)) {
            Ok(Ok(task)) => task,
            Ok(Err(why)) => {
                console.warn(&format!("refused a request: {why}"));
                continue;
            }
            Err(RecvTimeoutError::Timeout) => continue,
            Err(RecvTimeoutError::Disconnected) => return Err(Error::judge("the listener stopped")),
        };
        let (dir, is_new) = import::write(&task, &args.source)?;
        finish(&dir, is_new)?;
        task.caveat().into_iter().for_each(|caveat| console.warn(&format!("{}: {caveat}", task.name)));
        // A contest has no last message, so its problems are counted.
        let complete = match task.batch {
            Some(batch) => {
                let count = received.entry(batch.id).or_default();
                *count += 1;
                *count >= batch.size
            }
            None => true,
        };
        if args.once && complete {
            return Ok(());
        }
    }
}
