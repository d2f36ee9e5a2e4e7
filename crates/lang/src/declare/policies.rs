//! `policy` declarations: how an actor tells whose turn it is.

use program::{Phrase, Policy, Query, Regard, Term, Type};

use super::phrases;
use crate::compiler::Compiler;
use crate::lexer::Token;
use crate::outline::{Line, Result, after, name, split, split_off};
use crate::reader::Scope;

const CLAUSES: [&str; 5] = ["applies", "puts", "ignores everybody", "takes no turn", "waits in a huddle"];

pub(super) fn lines(all: &[Line]) -> impl Iterator<Item = &Line> {
    all.iter().filter(|line| line.starts("policy"))
}

/// `None` if it is not made of words.
pub(super) fn name_of(line: &Line) -> Option<String> {
    Some(&line.tokens[1..]).filter(|own| !own.is_empty() && own.iter().all(Token::is_word)).map(name)
}

impl Compiler<'_> {
    /// A second one of the same name adds to the first.
    pub fn define_policies(&mut self, all: &[Line]) {
        for line in lines(all) {
            let Some(name) = name_of(line).map(|own| self.program.ontology.words.intern(&own)) else {
                self.problems.push(line.malformed("policy elders first:"));
                continue;
            };
            if self.program.turn_taking.is_none() && !line.is_library() {
                let error = line.error(&line.tokens, "a policy is of no use where nobody takes turns");
                self.problems.push(error.help("add the line: use turns"));
            }
            let index = self.program.policies.iter().position(|own| own.name == name).unwrap_or_else(|| {
                let (applies, precedence, regard) = (Vec::new(), Vec::new(), Regard::Everybody);
                self.program.policies.push(Policy { name, regard, is_huddle: false, applies, precedence });
                self.program.policies.len() - 1
            });
            for child in &line.children {
                let read = self.policy_clause(index, child);
                self.report(read);
            }
        }
    }

    fn policy_clause(&mut self, index: usize, line: &Line) -> Result<()> {
        line.no_children()?;
        let clause = CLAUSES.into_iter().find_map(|words| Some((words, after(&line.tokens, words)?)));
        let (words, rest) = clause.ok_or_else(|| line.unexpected("of a policy", &CLAUSES))?;
        let (head, condition) = split_off(rest, "if");
        match words {
            "applies" => {
                let malformed = || line.malformed("applies at <c: Counter> if you are inside a Ward");
                let phrase = match after(head, "at") {
                    Some(_) => phrases::read(&self.program.ontology, line, head)?.0,
                    None if head.is_empty() => Phrase::default(),
                    None => return Err(malformed()),
                };
                if phrase.parts.len() != 2 * phrase.kinds().count() || phrase.slots.len() > 1 {
                    return Err(malformed());
                }
                let query = self.guarded(line, &phrase, condition)?;
                self.program.policies[index].applies.push(query);
            }
            "puts" => {
                let malformed = || line.malformed("puts <a: Patient> before <b> if a is urgent and b is not urgent");
                let (mut phrase, untyped) =
                    phrases::read(&self.program.ontology, line, head).map_err(|_| malformed())?;
                if split(head, "before").is_none() || phrase.parts.len() != 3 || phrase.kinds().count() != 2 {
                    return Err(malformed());
                }
                for (slot, _) in phrase.slots.iter_mut().zip(untyped).filter(|(_, name)| name.is_some()) {
                    slot.value_type = Type::Thing(self.program.ontology.core.actor);
                }
                let query = self.guarded(line, &phrase, condition)?;
                self.program.policies[index].precedence.push(query);
            }
            _ if !rest.is_empty() => return Err(line.malformed(words)),
            "ignores everybody" => self.program.policies[index].regard = Regard::Nobody,
            "takes no turn" => self.program.policies[index].regard = Regard::Exempt,
            _ => self.program.policies[index].is_huddle = true,
        }
        Ok(())
    }

    /// That the slots have things of their kinds, and the condition holds.
    fn guarded(&self, line: &Line, phrase: &Phrase, condition: Option<&[Token]>) -> Result<Query> {
        let scope = Scope::of(Some(self.program.ontology.core.actor)).with_slots(phrase);
        let condition = condition.map(|tokens| self.reader(line, tokens).condition(&scope)).transpose()?;
        let guards = phrase.kinds().map(|(slot, kind)| Query::IsA(Term::Var(slot), kind));
        Ok(Query::all(guards.chain(condition.map(|(query, _)| query))))
    }
}
