//! What scenes and actors' steps both can ask of the director: to start or stop a script, or to rule on a situation.

use std::slice;

use base::spelling::{advice, with_article};
use program::{Addressee, Invocation, Prompting, Ruling, Script};

use crate::glossary::Glossary;
use crate::lexer::Token;
use crate::outline::{Line, Result, after, name};
use crate::reader::Scope;

const RULINGS: [(&str, Ruling); 5] = [
    ("assert", Ruling::Fix(true)),
    ("retract", Ruling::Fix(false)),
    ("release", Ruling::Release),
    ("monitor", Ruling::Monitor),
    ("stop monitoring", Ruling::Ignore),
];

impl Glossary<'_> {
    /// `None` unless `tokens` start as one does.
    pub fn prompting(self, line: &Line, tokens: &[Token], scope: &Scope) -> Option<Result<Prompting>> {
        if let Some((ruling, rest)) = RULINGS.into_iter().find_map(|(words, own)| Some((own, after(tokens, words)?))) {
            let stated = self.reader(line, after(rest, "that").unwrap_or(rest)).situation(scope);
            return Some(stated.map(|(concept, args, holds)| {
                Prompting::Rule(
                    concept,
                    args,
                    if let Ruling::Fix(own) = ruling { Ruling::Fix(own == holds) } else { ruling },
                )
            }));
        }
        let start = after(tokens, "start").map(|rest| self.invocation(line, rest, scope, true).map(Prompting::Start));
        start.or_else(|| {
            after(tokens, "stop").map(|rest| self.invocation(line, rest, scope, false).map(Prompting::Stop))
        })
    }

    /// `put out the fire with origin as room and 30 s as pause`
    pub(super) fn invocation(self, line: &Line, tokens: &[Token], scope: &Scope, is_start: bool) -> Result<Invocation> {
        let (scripts, tokens) = (&self.program.scripts, after(tokens, "the script").unwrap_or(tokens));
        let ends = || (0..=tokens.len()).filter(|&end| tokens.get(end).is_none_or(|next| next.is("with")));
        let found = ends().rev().find_map(|end| {
            let wanted = name(&tokens[..end]);
            Some((scripts.find(|own| own.name == wanted)?, end))
        });
        let (script, end) = found.ok_or_else(|| {
            let words = &tokens[..ends().next().unwrap_or_default()];
            let error = line.error(words, format!("there is no script called \"{}\"", name(words)));
            error.help(advice(&name(words), scripts.rows().iter().map(|own| own.name.as_str())))
        })?;
        let (mut args, mut rest): (Vec<(String, _)>, _) = (Vec::new(), &tokens[end..]);
        while let [_, more @ ..] = rest {
            let more = after(more, "and").unwrap_or(more);
            let is_end = |at: usize| more.get(at + 2).is_none_or(|next| next.is(",") || next.is("and"));
            let Some(at) = (1..more.len().saturating_sub(1)).find(|&at| more[at].is("as") && is_end(at)) else {
                return Err(
                    line.malformed(&format!("{} ... with Room 4 as origin and Kim as leader", line.tokens[0].text))
                );
            };
            let own = &more[at + 1];
            if args.iter().any(|arg| arg.0 == own.lower) {
                return Err(line.error(slice::from_ref(own), "this is given twice").help("give it once"));
            }
            args.push((own.lower.clone(), self.argument(line, &more[..at], own, &scripts[script], scope)?));
            rest = &more[at + 2..];
        }
        let is_given = |name: &String| args.iter().any(|arg| arg.0 == *name);
        match scripts[script].parameters.iter().find(|own| is_start && own.default.is_none() && !is_given(&own.name)) {
            Some(own) => Err(line
                .error(tokens, format!("this script must be given its \"{}\"", own.name))
                .help(format!("add: with ... as {}", own.name))),
            None => Ok(Invocation { script, args }),
        }
    }

    fn argument(self, line: &Line, value: &[Token], name: &Token, script: &Script, scope: &Scope) -> Result<Addressee> {
        let known = || {
            script
                .needs
                .iter()
                .map(|own| own.name.as_str())
                .chain(script.parameters.iter().map(|own| own.name.as_str()))
        };
        let single = script.vars.iter().find(|own| own.0 == name.lower).map(|own| &own.2);
        let group = script.groups.iter().find(|own| own.0 == name.lower).map(|own| own.1);
        match (known().any(|own| own == name.lower), single, group) {
            (true, Some(_), _) if scope.symbol(&crate::outline::name(value)).is_some() => Err(line
                .error(value, format!("this is a group, and \"{}\" is a name for one", name.text))
                .help(format!("give one of them, like: a random {}", line.text(value)))),
            (true, Some(own), _) => self.reader(line, value).value(scope, own).map(Addressee::One),
            (true, _, Some(wanted)) => match self.addressee(line, value, scope, wanted)? {
                (things, kind) if self.program.ontology.overlap(kind, wanted) => Ok(things),
                _ => Err(line
                    .error(
                        value,
                        format!("none of these can be {}", with_article(&self.program.ontology.kinds[wanted].name)),
                    )
                    .help(format!(
                        "see what \"{}\" needs, at {}:{}",
                        script.name, script.origin.file, script.origin.line
                    ))),
            },
            _ => Err(line
                .error(
                    slice::from_ref(name),
                    format!("the script \"{}\" takes nothing called \"{}\"", script.name, name.text),
                )
                .help(advice(&name.text, known().filter(|own| !own.is_empty())))),
        }
    }
}
