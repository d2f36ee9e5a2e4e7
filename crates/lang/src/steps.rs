//! The bodies of methods and reactions: blocks, branches, loops and single steps.

use program::{Condition, Op, Query, Step, StepId, Walk, Word};

use crate::compiler::Compiler;
use crate::lexer::{Class, Token};
use crate::outline::{Line, Result, after, before};
use crate::reader::{Scope, Verb};

impl Compiler<'_> {
    /// The lines under `line`, in order. `name` is that of their method or reaction.
    pub fn body(&mut self, line: &Line, scope: &Scope, name: &str) -> StepId {
        let first = self.program.steps.len();
        let body = self.block(line, scope);
        for (index, step) in self.program.steps.ids().skip(first).enumerate() {
            self.program.steps[step].name = format!("{name}/{index}");
        }
        body
    }

    fn add(&mut self, line: &Line, op: Op) -> StepId {
        self.program.steps.push(Step { name: String::new(), text: line.text(&line.tokens).to_owned(), op })
    }

    fn block(&mut self, line: &Line, scope: &Scope) -> StepId {
        match self.steps(line, scope)[..] {
            [only] => only,
            ref steps => self.add(line, Op::Sequence(steps.to_vec())),
        }
    }

    fn steps(&mut self, parent: &Line, scope: &Scope) -> Vec<StepId> {
        if parent.children.is_empty() {
            self.problems
                .push(parent.error(&parent.tokens, "this has no steps").help("indent them under it, one to a line"));
        }
        let is_otherwise = |_: &Line, next: &Line| next.starts("otherwise") || next.starts("else");
        let mut steps = Vec::new();
        for lines in parent.children.chunk_by(is_otherwise) {
            let op = match lines {
                [line, alternatives @ ..] if line.starts("if") => {
                    self.choice(line, &line.tokens[1..], alternatives, scope)
                }
                [line] if !is_otherwise(line, line) => self.step(line, scope),
                [.., stray] => {
                    Err(stray.error(&stray.tokens[..1], "this follows no \"if\"").help("line it up with its \"if\""))
                }
                [] => continue,
            };
            steps.extend(self.report(op).map(|op| self.add(&lines[0], op)));
        }
        steps
    }

    fn choice(&mut self, line: &Line, tokens: &[Token], alternatives: &[Line], scope: &Scope) -> Result<Op> {
        let (condition, inner) = self.reader(line, tokens).condition(scope)?;
        let then = self.block(line, &inner);
        let otherwise = match alternatives {
            [] => None,
            [next, rest @ ..] => Some(match (after(&next.tokens[1..], "if"), rest) {
                (Some(tokens), _) => self.choice(next, tokens, rest, scope).map(|op| self.add(next, op))?,
                (None, []) if next.tokens.len() == 1 => self.block(next, scope),
                _ => return Err(next.malformed("otherwise: (as the last branch), or otherwise if <condition>:")),
            }),
        };
        Ok(Op::Choose { condition, then, otherwise })
    }

    fn step(&mut self, line: &Line, scope: &Scope) -> Result<Op> {
        let tokens = &line.tokens[..];
        let is_only = |word| after(tokens, word).is_some_and(<[Token]>::is_empty);
        if is_only("together") {
            Ok(Op::Together(self.steps(line, scope)))
        } else if is_only("in order") {
            Ok(Op::Sequence(self.steps(line, scope)))
        } else if is_only("try") {
            Ok(Op::Try(self.block(line, scope)))
        } else if is_only("repeat") {
            Ok(self.until(line, Query::Any(Vec::new()), scope))
        } else if let Some(rest) = after(tokens, "until").or(after(tokens, "while")) {
            let (query, inner) = self.reader(line, rest).condition(scope)?;
            let query = if line.starts("while") { Query::Not(Box::new(query)) } else { query };
            // The condition is tested again while the body runs, so the two must not share variables.
            Ok(self.until(line, query, &scope.past(&inner)))
        } else if let Some(rest) = after(tokens, "for each") {
            let ordered = before(rest, ", nearest first");
            let rest = ordered.unwrap_or(rest);
            let (things, inner) = self.reader(line, after(rest, "known").unwrap_or(rest)).selection(scope)?;
            Ok(Op::ForEach { things, nearest_first: ordered.is_some(), body: self.block(line, &inner) })
        } else if line.children.is_empty() {
            self.single(line, tokens, scope)
        } else {
            const OPENERS: [&str; 8] = ["if", "until", "while", "repeat", "together", "try", "for", "in order"];
            match base::spelling::closest(&tokens[0].text, OPENERS) {
                Some(_) => Err(line.unexpected("with steps under it", &OPENERS)),
                None => line.no_children().map(|()| Op::Sequence(Vec::new())),
            }
        }
    }

    fn until(&mut self, line: &Line, query: Query, scope: &Scope) -> Op {
        Op::Until { condition: Condition::new(query, &self.program.concepts), body: self.block(line, scope) }
    }

    /// A declared phrase comes first, so that a scenario can have its own "start the engine".
    fn single(&mut self, line: &Line, tokens: &[Token], scope: &Scope) -> Result<Op> {
        let unknown = match self.reader(line, tokens).verb(scope) {
            Ok((verb, args)) => return Ok(op(verb, args)),
            Err(error) => error,
        };
        if let Some(rest) = after(tokens, "try") {
            let body = self.single(line, rest, scope)?;
            Ok(Op::Try(self.add(line, body)))
        } else if let Some(rest) = after(tokens, "start") {
            self.reader(line, rest).goal(scope).map(|(goal, args)| Op::Start(goal, args))
        } else if let Some(rest) = after(tokens, "wait until") {
            let (query, _) = self.reader(line, rest).condition(scope)?;
            Ok(Op::WaitUntil(Condition::new(query, &self.program.concepts)))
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
            Err(unknown)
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

fn op(verb: Verb, mut args: Vec<program::Term>) -> Op {
    match verb {
        Verb::Action(action) => Op::Act(action, args),
        Verb::Goal(goal) => Op::Pursue(goal, args),
        Verb::Walk(manner) => Op::Walk(Walk { to: args.pop().unwrap_or(program::Term::You), manner, load: args.pop() }),
    }
}
