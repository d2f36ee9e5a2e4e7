//! The bodies of methods and reactions: blocks, branches and loops.

mod achieve;
mod one_line;
mod single;

use std::borrow::Cow;

use program::{Condition, Op, Operator, Order, Query, RelationId, Selection, Setback, Step, StepId, Term, Type, Value};

use self::one_line::unfold;
use crate::compiler::Compiler;
use crate::lexer::Token;
use crate::outline::{Line, Result, after, before, name, wording};
use crate::reader::Scope;

/// An activity that others can see, and its arguments.
pub(crate) type Tag = (RelationId, Vec<Term>);

const OPENERS: [&str; 12] = [
    "if",
    "until",
    "while",
    "repeat",
    "together",
    "meanwhile",
    "try",
    "for",
    "within",
    "in order",
    "in any order",
    "as long as",
];

fn is_otherwise(line: &Line) -> bool {
    line.starts("otherwise") || line.starts("else")
}

fn is_handler(line: &Line) -> bool {
    after(&line.tokens, "on failure").is_some()
}

fn is_only(line: &Line, words: &str) -> bool {
    after(&line.tokens, words).is_some_and(<[Token]>::is_empty)
}

impl Compiler<'_> {
    /// The lines under `line`, in order. `name` is that of their method or reaction.
    pub fn body(&mut self, line: &Line, scope: &Scope, name: &str, tags: &[Tag]) -> StepId {
        let first = self.program.steps.len();
        let mut body = self.block(line, scope);
        for (activity, args) in tags.iter().cloned() {
            body = self.add(line, Op::Show { activity, args, body });
        }
        // The tags are not in its own text, and an intention cannot go on once they have changed.
        let name = tags
            .iter()
            .fold(name.to_owned(), |name, tag| format!("{name}+{}", self.program.relations[tag.0].phrase.key()));
        for (index, step) in self.program.steps.ids().skip(first).enumerate() {
            self.program.steps[step].name = format!("{name}/{index}");
        }
        body
    }

    fn add(&mut self, line: &Line, op: Op) -> StepId {
        self.program.steps.push(Step { name: String::new(), origin: line.origin(), op })
    }

    fn lines_under<'l>(&mut self, parent: &'l Line) -> Cow<'l, [Line]> {
        if parent.children.is_empty() && !parent.has_gaps {
            self.problems
                .push(parent.error(&parent.tokens, "this has no steps").help("indent them under it, one to a line"));
        }
        if parent.children.iter().all(|line| matches!(unfold(line), Ok(None))) {
            return Cow::Borrowed(&parent.children);
        }
        let unfolded = |line: &Line| Some(self.report(unfold(line))?.unwrap_or_else(|| vec![line.clone()]));
        parent.children.iter().filter_map(unfolded).flatten().collect()
    }

    fn block(&mut self, parent: &Line, scope: &Scope) -> StepId {
        let lines = self.lines_under(parent);
        self.sequence(parent, &lines, scope.clone())
    }

    fn sequence(&mut self, parent: &Line, lines: &[Line], mut scope: Scope) -> StepId {
        let (lines, shown) = lines
            .split_at(lines.iter().position(|line| after(&line.tokens, "seen as").is_some()).unwrap_or(lines.len()));
        let mut steps: Vec<StepId> = clauses(lines).filter_map(|lines| self.clause(lines, &mut scope)).collect();
        self.note_scope(parent, &scope);
        if let [line, rest @ ..] = shown {
            let tag = line.no_children().and_then(|()| self.reader(line, &line.tokens[2..]).activity(&scope));
            let (tag, body) = (self.report(tag), self.sequence(parent, rest, scope));
            steps.extend(tag.map(|(activity, args)| self.add(line, Op::Show { activity, args, body })));
        }
        if let [only] = steps[..] { only } else { self.add(parent, Op::Sequence(steps)) }
    }

    fn together(&mut self, parent: &Line, scope: &Scope) -> Op {
        let (mut scope, mut branches) = (scope.clone(), Vec::new());
        scope.output = None;
        for lines in clauses(&self.lines_under(parent)) {
            let (line, scope) = (&lines[0], &mut scope.clone());
            let Some(rest) = after(&line.tokens, "meanwhile") else {
                branches.extend(self.clause(lines, scope));
                continue;
            };
            let own = if rest.is_empty() {
                line.clone()
            } else {
                line.part(&line.tokens, vec![line.part(rest, line.children.clone())])
            };
            let body = self.block(&own, scope);
            branches.push(self.add(line, Op::Meanwhile(body)));
        }
        Op::Together(branches)
    }

    /// One step, with the lines that go on from it. A name that it gives is added to `scope`.
    fn clause(&mut self, lines: &[Line], scope: &mut Scope) -> Option<StepId> {
        let op = match lines {
            [line, alternatives @ ..] if line.starts("if") && alternatives.iter().all(is_otherwise) => {
                self.choice(line, &line.tokens[1..], alternatives, scope)
            }
            [line, handler] if line.starts("try") && is_handler(handler) => {
                self.step(line, scope).and_then(|op| match op {
                    Op::Try { body, .. } => Ok(Op::Try { body, handler: Some(self.handler(handler, scope)?) }),
                    declared => Ok(declared),
                })
            }
            [.., stray] if is_otherwise(stray) => {
                Err(stray.error(&stray.tokens[..1], "this follows no \"if\"").help("line it up with its \"if\""))
            }
            [.., stray] if is_handler(stray) => {
                Err(stray.error(&stray.tokens, "this follows no \"try\"").help("line it up with its \"try\""))
            }
            _ => self.step(lines.first()?, scope),
        };
        self.report(op).map(|op| self.add(&lines[0], op))
    }

    fn handler(&mut self, line: &Line, scope: &Scope) -> Result<StepId> {
        if is_only(line, "on failure") {
            return Ok(self.block(line, scope));
        }
        let Some([name]) = after(&line.tokens, "on failure , giving") else {
            return Err(line.malformed("on failure:, or: on failure, giving why:"));
        };
        let (mut scope, words) = (scope.clone(), &self.program.ontology.words);
        let choices = Type::Choice(Setback::WORDS.iter().filter_map(|own| words.find(own)).collect());
        let var = self.local(line, name, choices, &mut scope)?;
        let steps = vec![self.add(line, Op::Let(var, Term::Setback)), self.block(line, &scope)];
        Ok(self.add(line, Op::Sequence(steps)))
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

    fn step(&mut self, line: &Line, scope: &mut Scope) -> Result<Op> {
        let tokens = &line.tokens[..];
        if is_only(line, "together") {
            Ok(self.together(line, scope))
        } else if is_only(line, "in order") || is_only(line, "(") {
            Ok(Op::Sequence(vec![self.block(line, scope)]))
        } else if is_only(line, "in any order") {
            let (mut scope, lines) = (scope.clone(), self.lines_under(line));
            scope.output = None;
            Ok(Op::AnyOrder(clauses(&lines).filter_map(|lines| self.clause(lines, &mut scope.clone())).collect()))
        } else if line.starts("achieve") && !line.children.is_empty() {
            self.most_pressing(line, scope)
        } else if is_only(line, "try") {
            Ok(Op::Try { body: self.block(line, scope), handler: None })
        } else if is_only(line, "repeat") {
            Ok(self.until(line, Query::Any(Vec::new()), scope))
        } else if let Some(rest) = after(tokens, "until").or(after(tokens, "while")).or(after(tokens, "repeat until")) {
            let (query, inner) = self.reader(line, rest).condition(scope)?;
            let query = if line.starts("while") { Query::Not(Box::new(query)) } else { query };
            // The condition is tested again while the body runs, so the two must not share variables.
            Ok(self.until(line, query, &scope.past(&inner)))
        } else if let Some(rest) = after(tokens, "as long as") {
            let (condition, inner) = self.condition(line, rest, scope)?;
            Ok(Op::Maintain { condition, wording: wording(rest, scope), body: self.block(line, &scope.past(&inner)) })
        } else if let Some(rest) = after(tokens, "for each").or(after(tokens, "for every")) {
            let comma = before(rest, "first").and_then(|rest| rest.iter().rposition(|token| token.is(",")));
            let (rest, order) = comma.map_or((rest, None), |at| (&rest[..at], Some(&rest[at + 1..rest.len() - 1])));
            let (things, inner) = self.reader(line, after(rest, "known").unwrap_or(rest)).selection(scope)?;
            let order = order.map_or(Ok(Order::Any), |words| self.order(line, words, &things, &inner))?;
            Ok(Op::ForEach { things, order, body: self.block(line, &inner) })
        } else if line.starts("meanwhile") {
            Err(line.error(&tokens[..1], "this is not a branch of a \"together\"").help("indent it under one"))
        } else if line.children.is_empty() {
            self.warn_of_slots(line, scope);
            self.single(line, tokens, scope)
        } else if let Some(rest) = after(tokens, "repeat").and_then(|rest| before(rest, "times")) {
            let count = self.reader(line, rest).value(scope, &Type::Number)?;
            Ok(Op::Times { count, body: self.block(line, scope) })
        } else if line.starts("for") || line.starts("within") {
            let duration_s = self.reader(line, &tokens[1..]).duration(scope)?;
            Ok(Op::Timed { duration_s, is_deadline: line.starts("within"), body: self.block(line, scope) })
        } else {
            match base::spelling::closest(&tokens[0].text, OPENERS) {
                Some("repeat") if line.starts("repeat") => Err(line.malformed("repeat:, or: repeat 3 times:")),
                Some(_) => Err(line.unexpected("with steps under it", &OPENERS)),
                None => line.no_children().map(|()| Op::Sequence(Vec::new())),
            }
        }
    }

    /// `nearest`, `highest injury`, or `lowest p's pulse / p's age`.
    fn order(&self, line: &Line, words: &[Token], things: &Selection, scope: &Scope) -> Result<Order> {
        let (sign, key) = match (words, after(words, "highest"), after(words, "lowest")) {
            ([word], ..) if word.is("nearest") => return Ok(Order::NearestFirst),
            (_, Some(key), _) => (Operator::Subtract, key),
            (.., Some(key)) => (Operator::Add, key),
            _ => {
                return Err(line
                    .error(words, "this is not an order")
                    .help("write: nearest first, or like: highest pulse first"));
            }
        };
        let ontology = &self.program.ontology;
        let is_its_own = |&quality: &_| {
            ontology.kinds[things.kind].slot(quality).is_some()
                && ontology.qualities[quality].value_type == Type::Number
        };
        let key = match ontology.quality_named(&name(key)).filter(is_its_own) {
            Some(quality) => Term::Quality(Box::new(Term::Var(things.var)), quality),
            None => self.reader(line, key).value(scope, &Type::Number)?,
        };
        Ok(Order::Rising(Term::Arithmetic(Box::new([Term::Const(Value::Number(0.0)), key]), sign)))
    }

    fn until(&mut self, line: &Line, query: Query, scope: &Scope) -> Op {
        Op::Until { condition: Condition::new(query, &self.program.concepts), body: self.block(line, scope) }
    }
}

fn clauses(lines: &[Line]) -> impl Iterator<Item = &[Line]> {
    lines.chunk_by(|_, next| is_otherwise(next) || is_handler(next))
}
