//! Whom an order is for: one actor, several, a kind, a role, or one of a script's groups.

use std::ops::Range;
use std::rc::Rc;

use base::Diagnostic;
use base::spelling::{advice, squash};
use program::{Addressee, Casting, Part, Query, Relation, Selection, Term, Value};

use super::{Tutor, check_length, spoken};
use crate::lexer::Token;
use crate::names::Named;
use crate::outline::{Line, Result, Source, after, before, name};
use crate::reader::{Scope, kind_called, singulars};

const GREETINGS: [&str; 6] = ["please", "hey", "ok", "okay", "now", ","];
const PARTINGS: [&str; 5] = [".", ",", "please", "thanks", "thank you"];
const EVERYONE: [&str; 5] = ["everyone", "everybody", "all", "all of you", "you all"];
const LONGEST_NAME: usize = 5;

impl<'a> Tutor<'a> {
    /// It is about the truth, and may use the main script's names.
    pub fn audience(self, text: &str) -> Result<Vec<Addressee>> {
        let source = Rc::new(Source::new("whom the order is for", text.replace(char::is_control, " ")));
        check_length(&source, 0..source.text.len())?;
        let nobody =
            || Diagnostic::error("the order is for nobody").help("say whom it is for, like: Kim, go to the refuge");
        let line = spoken(&source, 0..source.text.len())?.ok_or_else(nobody)?;
        self.listeners(&line, &line.tokens)
    }

    /// Those whom an order names before it begins, or after it ends, and the bytes of the rest of it.
    pub fn vocative(self, source: &Rc<Source>, bytes: Range<usize>) -> Option<(Vec<Addressee>, Range<usize>)> {
        check_length(source, bytes.clone()).ok()?;
        let line = spoken(source, bytes.clone()).ok()??;
        let tokens =
            &line.tokens[line.tokens.iter().take_while(|own| GREETINGS.iter().any(|word| own.is(word))).count()..];
        let opens_step = |token: &Token| {
            self.program.verbs().any(|own| matches!(&own.1.parts[0], Part::Word(word) if token.is(word)))
        };
        let ends = (1..=tokens.len().min(8 * LONGEST_NAME)).rev().filter(|&end| match tokens.get(end) {
            Some(next) if next.is(",") => true,
            _ => {
                end <= 2 * LONGEST_NAME
                    && !opens_step(&tokens[0])
                    && !tokens[end - 1].is(",")
                    && !tokens[end - 1].is("and")
            }
        });
        let may_open = tokens
            .first()
            .is_some_and(|first| !["if", "until", "first", "either", "define", "("].iter().any(|own| first.is(own)));
        let opening = ends.filter(|_| may_open).find_map(|end| {
            let whom = self.plain_listeners(&line, &tokens[..end])?;
            Some((whom, tokens[end - usize::from(!tokens.get(end).is_some_and(|own| own.is(",")))].span.end..bytes.end))
        });
        opening.or_else(|| {
            let mut tokens = tokens;
            while let Some(rest) = PARTINGS.into_iter().find_map(|own| before(tokens, own)) {
                tokens = rest;
            }
            let comma = tokens.iter().rposition(|own| own.is(",")).filter(|own| tokens.len() - own <= LONGEST_NAME)?;
            Some((self.plain_listeners(&line, &tokens[comma + 1..])?, bytes.start..tokens[comma].span.start))
        })
    }

    fn listeners(self, line: &Line, tokens: &[Token]) -> Result<Vec<Addressee>> {
        if let Some(listeners) = self.plain_listeners(line, tokens) {
            return Ok(listeners);
        }
        let (ontology, scope) = (&self.program.ontology, Scope::of_script(self.program, self.program.main));
        if tokens.iter().any(|own| own.is("where")) {
            return self
                .glossary(&ontology.words)
                .addressee(line, tokens, &scope, ontology.core.actor)
                .map(|own| vec![own.0]);
        }
        let mut parts = tokens.split(|own| own.is(",") || own.is("and")).filter(|own| !own.is_empty());
        let part = parts.find(|own| self.listener(line, own).is_none()).unwrap_or(tokens);
        let (text, actors) =
            (line.text(part), self.names.all().filter(|own| ontology.is_a(own.kind, ontology.core.actor)));
        let alike: Vec<&str> = self.alike(text).into_iter().map(|own| own.name.as_str()).collect();
        Err(match alike[..] {
            [] => line
                .error(part, format!("there is no actor called \"{text}\""))
                .help(advice(text, actors.map(|own| own.name.as_str()))),
            [thing] => line.error(part, format!("{thing} is not an actor")).help("only actors can be given orders"),
            _ => {
                line.error(part, format!("\"{text}\" is ambiguous")).help(format!("it could be {}", alike.join(" or ")))
            }
        })
    }

    fn alike(self, text: &str) -> Vec<&'a Named> {
        self.names.like_or_part(text, |word| {
            kind_called(self.program, word).is_some() || self.program.casting(word).is_some()
        })
    }

    fn plain_listeners(self, line: &Line, tokens: &[Token]) -> Option<Vec<Addressee>> {
        let parts = || tokens.split(|own| own.is(",") || own.is("and")).filter(|own| !own.is_empty());
        let each =
            || parts().map(|own| self.listener(line, own)).collect::<Option<Vec<_>>>().filter(|own| !own.is_empty());
        self.listener(line, tokens).map(|own| vec![own]).or_else(each)
    }

    fn listener(self, line: &Line, tokens: &[Token]) -> Option<Addressee> {
        let (program, ontology) = (self.program, &self.program.ontology);
        let text = if let [only] = tokens { only.text.as_str() } else { line.text(tokens) };
        let is_actor = |kind| ontology.is_a(kind, ontology.core.actor);
        let is_wordy = tokens.iter().all(|own| own.class != crate::lexer::Class::Mark);
        let named = self
            .names
            .get(text)
            .filter(|own| !own.is_shared)
            .map_or_else(|| if is_wordy { self.alike(text) } else { Vec::new() }, |own| vec![own]);
        if let [named] = named[..] {
            return is_actor(named.kind).then_some(Addressee::One(Term::Const(Value::Thing(named.thing))));
        }
        let mut scope = Scope::of_script(program, program.main);
        let var = scope.add_unnamed();
        let every = |kind, filter| Some(Addressee::Every(Selection { var, kind, filter }));
        let words =
            ["all of the", "all the", "all", "every", "each", "the"].into_iter().find_map(|own| after(tokens, own));
        let words = name(words.unwrap_or(tokens));
        if EVERYONE.contains(&name(tokens).as_str()) {
            return every(ontology.core.actor, Query::TRUE);
        } else if let Some(symbol) = scope.symbol(&words).filter(|own| is_actor(own.kind)) {
            return every(symbol.kind, symbol.filter(var));
        } else if let Some((var, _)) = scope.find(&words).filter(|own| own.1.kind().is_some_and(is_actor)) {
            return Some(Addressee::One(Term::Var(var)));
        }
        if let Some(kind) =
            singulars(&squash(&words)).find_map(|own| kind_called(program, &own)).filter(|&own| is_actor(own))
        {
            return every(kind, Query::TRUE);
        }
        let (name, casting) =
            singulars(&squash(&words)).find_map(|own| program.castings().find(|other| squash(other.0) == own))?;
        match casting {
            Casting::Usual => None,
            Casting::Role(role) if let Some(kind) = program.roles[role].kind => every(kind, Query::TRUE),
            _ => {
                let part = Term::Const(Value::Word(ontology.words.find(name)?));
                every(
                    ontology.core.actor,
                    Query::Related(program.relation(Relation::IS_CAST_AS)?, vec![Term::Var(var), part]),
                )
            }
        }
    }
}
