//! Follows `use` lines, and settles which of two declarations counts.

use base::spelling::advice;
use base::{Diagnostic, Severity};

use crate::outline::{Line, Rank, Result, Source, parse};

/// The top lines of every file, in order of precedence: the scenario's own, those of shared folders, and then
/// each library before those that it uses.
pub(crate) fn gather(sources: Vec<Source>, libraries: &[(&str, &str)], problems: &mut Vec<Diagnostic>) -> Vec<Line> {
    let folder = |source: &Source| Some(source.name.rsplit('/').nth(1).filter(|_| source.is_shared)?.to_lowercase());
    let folders = sources.iter().filter_map(folder).collect();
    let read = |source: Source| {
        let rank = if source.is_shared { Rank::Shared } else { Rank::Own };
        parse(source, rank, problems)
    };
    let mut own: Vec<Line> = sources.into_iter().flat_map(read).collect();
    own.sort_by_key(|line| line.rank);
    let mut gatherer = Gatherer { libraries, folders, begun: Vec::new(), files: Vec::new(), problems };
    gatherer.add("core");
    gatherer.follow(&own);
    own.extend(gatherer.files.into_iter().rev().flatten());
    own
}

struct Gatherer<'a> {
    libraries: &'a [(&'a str, &'a str)],
    /// The names of the shared ones, which are in use whether a line says so or not.
    folders: Vec<String>,
    begun: Vec<&'a str>,
    /// Each after those that it uses.
    files: Vec<Vec<Line>>,
    problems: &'a mut Vec<Diagnostic>,
}

impl Gatherer<'_> {
    fn follow(&mut self, lines: &[Line]) {
        for line in lines.iter().filter(|line| line.starts("use")) {
            self.problems.extend(line.no_children().err());
            for name in line.tokens[1..].iter().filter(|token| !token.is(",") && !token.is("and")) {
                if !self.add(&name.lower) && !self.folders.contains(&name.lower) {
                    let error =
                        line.error(std::slice::from_ref(name), format!("there is no library called \"{}\"", name.text));
                    self.problems.push(error.help(advice(&name.text, self.libraries.iter().map(|&(name, _)| name))));
                }
            }
        }
    }

    /// Returns whether there is such a library.
    fn add(&mut self, wanted: &str) -> bool {
        let Some(&(name, text)) = self.libraries.iter().find(|&&(name, _)| name == wanted) else { return false };
        if !self.begun.contains(&name) {
            self.begun.push(name);
            let lines = parse(Source::new(format!("library/{name}.play"), text), Rank::BuiltIn, self.problems);
            self.follow(&lines);
            self.files.push(lines);
        }
        true
    }
}

/// Whether `line` gives way to `first`, which declares the same `what`. If neither does, it is an error.
pub(crate) fn give_way(line: &Line, first: &Line, what: &str, problems: &mut Vec<Diagnostic>) -> Result<()> {
    if first.rank >= line.rank {
        let error = line.error(&line.tokens[1..], format!("this {what} is already declared, at {}", first.place()));
        return Err(error.help("word one of them differently"));
    } else if line.rank == Rank::Shared || first.rank == Rank::Shared {
        // Whoever wrote the one may not know of the other.
        let message = format!("this {what} takes the place of that at {}", line.place());
        let warning = first.note(Severity::Warning, &first.tokens[1..], message);
        problems.push(warning.help("if both are wanted, word one of them differently"));
    }
    Ok(())
}
