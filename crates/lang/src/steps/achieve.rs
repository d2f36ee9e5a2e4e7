//! `achieve CONDITION`, and its list of aims by priority.

use program::{Aim, Manner, Op, Query, Quest, Term, Type, Value, Walk};

use crate::compiler::Compiler;
use crate::lexer::Token;
use crate::outline::{Line, Result, after, split_off, wording};
use crate::reader::Scope;

const OPTIONS: [&str; 3] = ["costing at most", "at least cost", "searching backward"];
const LIST: &str = "achieve the most pressing of";

/// What comes before the first comma that does not belong to a condition, and what comes after it.
fn options(tokens: &[Token]) -> (&[Token], Option<&[Token]>) {
    let is_joiner = |token: &Token| token.is("and") || token.is("or");
    let comma = (0..tokens.len()).find(|&at| tokens[at].is(",") && !tokens.get(at + 1).is_some_and(is_joiner));
    comma.map_or((tokens, None), |at| (&tokens[..at], Some(&tokens[at + 1..])))
}

impl Compiler<'_> {
    /// What the condition names can be used in the steps after it.
    pub(super) fn achieve(&mut self, line: &Line, tokens: &[Token], scope: &mut Scope) -> Result<Op> {
        let (tokens, options) = options(tokens);
        if after(&line.tokens, LIST).is_some() {
            return Err(line.error(tokens, "this has no aims").help("indent them under it, one to a line"));
        }
        let (aim, wider) = self.aim(line, tokens, scope)?;
        let op = self.quest(line, vec![aim], options, scope)?;
        *scope = wider;
        Ok(op)
    }

    pub(super) fn most_pressing(&mut self, line: &Line, scope: &mut Scope) -> Result<Op> {
        let (words, of_all) = options(&line.tokens);
        if after(words, LIST).is_none_or(|rest| !rest.is_empty()) {
            return Err(line.malformed(&format!("{LIST}:")));
        }
        let mut aims = Vec::new();
        for line in &line.children {
            let read = line.no_children().and_then(|()| {
                let (tokens, own) = options(&line.tokens);
                let priority = line.options(own, &["priority"])?.first().map(|own| &own[1..]);
                let priority = priority.map(|own| self.reader(line, own).value(scope, &Type::Number)).transpose()?;
                let (tokens, applies) = split_off(tokens, "if");
                let applies = applies.map(|own| self.reader(line, own).condition(scope)).transpose()?;
                let (applies, inner) = applies.unwrap_or((Query::TRUE, scope.clone()));
                let (aim, inner) = self.aim(line, tokens, &inner)?;
                *scope = scope.past(&inner);
                Ok(Aim { applies, priority: priority.unwrap_or(aim.priority), ..aim })
            });
            aims.extend(self.report(read));
        }
        self.quest(line, aims, of_all, scope)
    }

    fn aim(&self, line: &Line, tokens: &[Token], scope: &Scope) -> Result<(Aim, Scope)> {
        let (query, mut wider) = self.reader(line, tokens).condition(&scope.with_baselines())?;
        let (wording, priority) = (wording(tokens, scope), Term::Const(Value::Number(0.0)));
        Ok((Aim { query, wording, applies: Query::TRUE, priority, baselines: wider.take_baselines() }, wider))
    }

    fn quest(&mut self, line: &Line, aims: Vec<Aim>, options: Option<&[Token]>, scope: &Scope) -> Result<Op> {
        let options = line.options(options, &OPTIONS)?;
        let [bound, optimal, backward] = OPTIONS.map(|words| options.iter().find_map(|own| after(own, words)));
        let most_cost = bound.map(|own| self.reader(line, own).value(scope, &Type::Number)).transpose()?;
        if let Some(rest) = optimal.into_iter().chain(backward).find(|rest| !rest.is_empty()) {
            return Err(line.error(rest, "nothing belongs here").help("put a comma between two options"));
        }
        let walk = self.add(line, Op::Walk(Walk { to: Term::Var(0), manner: Manner::To, load: None }));
        let (is_optimal, is_backward) = (optimal.is_some(), backward.is_some());
        Ok(Op::Achieve(Box::new(Quest { aims, most_cost, is_optimal, is_backward, walk })))
    }
}
