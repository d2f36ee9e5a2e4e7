//! Follows `use` lines.

use base::Diagnostic;
use base::spelling::advice;

use crate::outline::{Line, Source, parse};

/// The top lines of every file, in order of precedence: the scenario's own, then each library before those that it uses.
pub(crate) fn gather(sources: Vec<Source>, libraries: &[(&str, &str)], problems: &mut Vec<Diagnostic>) -> Vec<Line> {
    let mut own: Vec<Line> = sources.into_iter().flat_map(|source| parse(source, false, problems)).collect();
    let mut gatherer = Gatherer { libraries, begun: Vec::new(), files: Vec::new(), problems };
    gatherer.add("core");
    gatherer.follow(&own);
    own.extend(gatherer.files.into_iter().rev().flatten());
    own.retain(|line| !line.starts("use"));
    own
}

struct Gatherer<'a> {
    libraries: &'a [(&'a str, &'a str)],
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
                if !self.add(&name.lower) {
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
            let lines =
                parse(Source { name: format!("library/{name}.play"), text: text.to_owned() }, true, self.problems);
            self.follow(&lines);
            self.files.push(lines);
        }
        true
    }
}
