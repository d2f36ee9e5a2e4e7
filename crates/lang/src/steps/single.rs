//! The steps that have none under them.

use program::{Op, Term, Type, Var, Verb, Walk, Word};

use crate::compiler::Compiler;
use crate::lexer::{Class, Token};
use crate::outline::{Line, Result, after, split};
use crate::reader::Scope;

impl Compiler<'_> {
    /// A declared phrase comes first, so that a scenario can have its own "start the engine".
    pub(super) fn single(&mut self, line: &Line, tokens: &[Token], scope: &mut Scope) -> Result<Op> {
        if let Ok((verb, args)) = self.reader(line, tokens).on_trial().verb(scope) {
            Ok(op(verb, args))
        } else if let Some(rest) = after(tokens, "try") {
            // A name that it gave would have no value after a failure.
            let body = self.single(line, rest, &mut scope.clone())?;
            Ok(Op::Try { body: self.add(line, body), handler: None })
        } else if let Some(op) = after(tokens, "achieve").map(|rest| self.achieve(line, rest, scope)) {
            // "within" may be of its condition, or of its time.
            op.or_else(|error| self.timed(line, tokens, scope).ok().flatten().ok_or(error))
        } else if let Some(op) = self.timed(line, tokens, scope)? {
            Ok(op)
        } else if let [call @ .., comma, giving, name] = tokens
            && comma.is(",")
            && giving.is("giving")
        {
            let (goal, args) = self.reader(line, call).goal(scope)?;
            let output = self.program.goals[goal].output.clone().ok_or_else(|| {
                line.error(call, "this goal gives nothing back").help("end its \"goal\" line like: , giving a Room")
            })?;
            Ok(Op::Pursue { goal, args, output: Some(self.local(line, name, output, scope)?) })
        } else if let Some(rest) = after(tokens, "let") {
            let Some(([name], rest)) = split(rest, "be") else {
                return Err(line.malformed("let p be the nearest Patient"));
            };
            let (term, value_type) = match scope.find(&name.lower) {
                Some((_, own)) => (self.reader(line, rest).value(scope, own)?, own.clone()),
                None => self.reader(line, rest).any_value(scope)?,
            };
            Ok(Op::Let(self.local(line, name, value_type, scope)?, term))
        } else if let Some(rest) = after(tokens, "give back") {
            let output = scope.output.as_ref().ok_or_else(|| {
                let help =
                    "do it in a method, outside any \"together\", and end the \"goal\" line like: , giving a Room";
                line.error(tokens, "nothing can be given back here").help(help)
            })?;
            self.reader(line, rest).value(scope, output).map(Op::GiveBack)
        } else if let Some(rest) = after(tokens, "find it") {
            self.reader(line, rest).appraisal().map(Op::Feel)
        } else if is_for_director(tokens)
            && let Some(prompting) = self.glossary().prompting(line, tokens, scope)
        {
            prompting.map(Op::Prompt)
        } else if let Some(rest) = after(tokens, "start") {
            self.reader(line, rest).goal(scope).map(|(goal, args)| Op::Start(goal, args))
        } else if let Some(rest) = after(tokens, "wait until") {
            self.condition(line, rest, scope).map(|(condition, _)| Op::WaitUntil(condition))
        } else if let Some(rest) = after(tokens, "wait") {
            self.reader(line, after(rest, "for").unwrap_or(rest)).duration(scope).map(Op::Wait)
        } else if let Some(rest) = after(tokens, "note that") {
            self.reader(line, rest).fact(scope).map(|(relation, args, holds)| Op::Note { relation, args, holds })
        } else if let Some(rest) = after(tokens, "give up") {
            if rest.is_empty() {
                Ok(Op::GiveUp(None))
            } else {
                self.because(line, rest, "give up").map(Some).map(Op::GiveUp)
            }
        } else if let Some(rest) = after(tokens, "fail") {
            self.because(line, rest, "fail").map(Op::Fail)
        } else {
            self.reader(line, tokens).verb(scope).map(|(verb, args)| op(verb, args))
        }
    }

    pub(super) fn warn_of_slots(&mut self, line: &Line, scope: &Scope) {
        for text in line.tokens.iter().filter(|own| own.class == Class::Text) {
            let mut slots = text.text.split('<').skip(1).filter_map(|own| Some(own.split_once('>')?.0));
            if let Some(name) = slots.find(|own| scope.find(&own.to_lowercase()).is_some()) {
                let warning = line.note(
                    base::Severity::Warning,
                    std::slice::from_ref(text),
                    format!("<{name}> is not filled in here"),
                );
                self.problems
                    .push(warning.help("declare an action with that slot, and give it a line like: says \"...\""));
            }
        }
    }

    /// `wave for 5 s`, or `go to the lobby within 1 min`. `None` if it does not end in a time.
    fn timed(&mut self, line: &Line, tokens: &[Token], scope: &Scope) -> Result<Option<Op>> {
        let Some(at) = tokens.iter().rposition(|token| token.is("for") || token.is("within")) else { return Ok(None) };
        let duration_s = self.reader(line, &tokens[at + 1..]).on_trial().duration(scope).ok();
        let Some(duration_s) = duration_s.filter(|_| at > 0 && !(at == 1 && tokens[0].is("wait"))) else {
            return Ok(None);
        };
        let is_deadline = tokens[at].is("within");
        Ok(Some(match self.single(line, &tokens[..at], &mut scope.clone())? {
            Op::Act { action, args, duration_s: None } if !is_deadline => {
                Op::Act { action, args, duration_s: Some(duration_s) }
            }
            body => Op::Timed { duration_s, is_deadline, body: self.add(line, body) },
        }))
    }

    /// The variable of this name, which is new unless there is one of the same type.
    pub(super) fn local(&self, line: &Line, name: &Token, value_type: Type, scope: &mut Scope) -> Result<Var> {
        match scope.find(&name.lower) {
            Some((var, own)) if *own == value_type => Ok(var),
            _ if Scope::can_name(name) => Ok(scope.add(&name.lower, value_type)),
            _ => Err(line
                .error(std::slice::from_ref(name), format!("\"{}\" cannot be a name", name.text))
                .help("use another word")),
        }
    }

    fn because(&self, line: &Line, tokens: &[Token], step: &str) -> Result<Word> {
        let reason = match after(tokens, "because") {
            Some([reason]) if reason.class == Class::Text => self.program.ontology.words.find(&reason.text),
            _ => None,
        };
        reason.ok_or_else(|| line.malformed(&format!("{step} because \"the way is blocked\"")))
    }
}

/// The other words of scenes are too likely to open a scenario's own phrase, misspelt.
fn is_for_director(tokens: &[Token]) -> bool {
    ["start the script", "stop the script", "assert", "retract"].iter().any(|words| after(tokens, words).is_some())
}

fn op(verb: Verb, mut args: Vec<Term>) -> Op {
    match verb {
        Verb::Action(action) => Op::Act { action, args, duration_s: None },
        Verb::Goal(goal) => Op::Pursue { goal, args, output: None },
        Verb::Walk(manner) => Op::Walk(Walk { to: args.pop().unwrap_or(Term::You), manner, load: args.pop() }),
    }
}
