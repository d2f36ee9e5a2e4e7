//! The clauses of actions and of feelings.

use base::Id;
use program::{
    ActionId, Comparison, Creation, Effect, Executors, Feeling, FeelingId, Need, Operator, Part, Query, Term, Type,
    Value,
};

use super::kinds::without_article;
use super::libraries::give_way;
use crate::compiler::Compiler;
use crate::glossary::Glossary;
use crate::lexer::Token;
use crate::outline::{Line, Result, after, before, name, split, wording};
use crate::reader::Scope;

const CLAUSES: [&str; 21] = [
    "uses",
    "needs",
    "takes",
    "costs",
    "occupies",
    "is done by",
    "joins",
    "makes",
    "raises",
    "lowers",
    "moves",
    "keeps",
    "reveals",
    "looks at",
    "says",
    "speaks to",
    "gives an order",
    "creates",
    "tells about",
    "is heard within",
    "goes out by radio",
];

impl Compiler<'_> {
    /// Returns the line of each, by id.
    pub(super) fn declare_feelings<'l>(&mut self, lines: &'l [Line]) -> Vec<&'l Line> {
        let mut declared: Vec<&Line> = Vec::new();
        for line in lines.iter().filter(|line| line.starts("feeling")) {
            let name = name(&line.tokens[1..]);
            match self.program.feelings.find(|own| own.name == name).map(|own| declared[own.index()]) {
                _ if name.is_empty() => self.problems.push(line.malformed("feeling scary:")),
                Some(first) => {
                    let outcome = give_way(line, first, "feeling", self.problems);
                    self.report(outcome);
                }
                None => {
                    self.program.feelings.push(Feeling { name, effects: Vec::new() });
                    declared.push(line);
                }
            }
        }
        declared
    }

    pub(super) fn define_feelings(&mut self, lines: &[&Line]) {
        let scope = Scope::of(Some(self.program.ontology.core.actor));
        for (index, line) in
            lines.iter().enumerate().flat_map(|(index, line)| line.children.iter().map(move |own| (index, own)))
        {
            let effect = line.no_children().and_then(|()| match self.glossary().effect(line, &scope) {
                Some(Ok(effect @ (Effect::Set { of: Term::You, .. } | Effect::Add { of: Term::You, .. }))) => {
                    Ok(effect)
                }
                Some(Ok(_)) => Err(line
                    .error(&line.tokens, "a feeling can only change the qualities of whoever has it")
                    .help("write it like: raises your fear by 20%")),
                Some(error) => error,
                None => Err(line.unexpected("of a feeling", &["raises", "lowers", "makes"])),
            });
            let effect = self.report(effect).inspect(|effect| self.expect_truth(line, |visit| effect.visit(visit)));
            self.program.feelings[FeelingId::new(index)].effects.extend(effect);
        }
    }

    pub(super) fn action_clause(&mut self, id: ActionId, line: &Line, scope: &mut Scope) -> Result<()> {
        line.no_children()?;
        if let Some(effect) = self.glossary().effect(line, scope).transpose()? {
            self.expect_truth(line, |visit| effect.visit(visit));
            let action = &mut self.program.actions[id];
            action.creates.as_mut().map_or(&mut action.effects, |own| &mut own.effects).push(effect);
            return Ok(());
        }
        let clause = CLAUSES.into_iter().find_map(|words| Some((words, after(&line.tokens, words)?)));
        let (words, tokens) = clause.ok_or_else(|| line.unexpected("of an action", &CLAUSES))?;
        let (reader, thing) = (self.reader(line, tokens), Type::Thing(self.program.ontology.core.thing));
        match words {
            "uses" => self.program.actions[id].uses = executors(line)?,
            "takes" => self.program.actions[id].duration_s = reader.duration(scope)?,
            "costs" => self.program.actions[id].cost = Some(reader.value(scope, &Type::Number)?),
            "occupies" => self.occupation(id, line, tokens, scope)?,
            "is done by" if self.program.teamwork.is_none() => {
                let error = line.error(&line.tokens, "nobody would come to help with this");
                return Err(error.help("add the line: use teamwork"));
            }
            "is done by" => {
                let count = before(tokens, "people").or(before(tokens, "actors")).unwrap_or(tokens);
                self.program.actions[id].crew = Some(self.reader(line, count).value(scope, &Type::Number)?);
            }
            "joins" => self.program.actions[id].joins = Some(reader.value(scope, &thing)?),
            "says" => {
                let words = reader.value(scope, &Type::Text)?;
                self.program.actions[id].says = self.filled_in(words, scope);
            }
            "speaks to" => self.program.actions[id].listener = Some(reader.value(scope, &thing)?),
            "gives an order" if tokens.is_empty() => self.program.actions[id].is_order = true,
            "creates" => self.creation(id, line, tokens, scope)?,
            "tells about" => self.program.actions[id].tells_of = Some(reader.value(scope, &thing)?),
            "looks at" => self.program.actions[id].looks_at = Some(reader.value(scope, &thing)?),
            "is heard within" => self.program.actions[id].earshot_m = Some(reader.value(scope, &Type::Number)?),
            "goes out by radio" if tokens.is_empty() => self.program.actions[id].is_by_radio = true,
            "moves" => {
                let way = [("away", Operator::Add), ("closer", Operator::Subtract)]
                    .into_iter()
                    .find_map(|(word, way)| Some((before(tokens, word)?, way)));
                let (tokens, way) =
                    way.ok_or_else(|| line.malformed("moves trolley 1 m away, or: moves trolley 1 m closer"))?;
                let effect = self.reader(line, tokens).shift(scope, way)?;
                self.program.actions[id].effects.push(effect);
            }
            "keeps" => match reader.effect(scope)? {
                effect @ Effect::Set { .. } => {
                    self.expect_truth(line, |visit| effect.visit(visit));
                    self.program.actions[id].keeps.push(effect);
                }
                _ => return Err(line.malformed("keeps you seated")),
            },
            "reveals" => {
                let revealed = match reader.any_value(scope)? {
                    (Term::Quality(of, quality), _) => (*of, Some(quality)),
                    (term, Type::Thing(_)) => (term, None),
                    _ => return Err(line.malformed("reveals p, or: reveals p's pulse")),
                };
                self.program.actions[id].reveals.push(revealed);
            }
            "needs" => {
                let (query, wider) = reader.condition(scope)?;
                self.program.actions[id].needs.push(Need { query, wording: wording(tokens, scope) });
                *scope = wider;
            }
            _ => return Err(line.malformed(words)),
        }
        Ok(())
    }

    /// The pieces of `"I will give <price> for it"`.
    fn filled_in(&mut self, words: Term, scope: &Scope) -> Vec<Term> {
        let (lexicon, Term::Const(Value::Word(word))) = (&mut self.program.ontology.words, &words) else {
            return vec![words];
        };
        let (text, mut pieces, mut start) = (lexicon.text(*word).to_owned(), Vec::new(), 0);
        for (open, _) in text.match_indices('<') {
            let Some((name, _)) = text[open + 1..].split_once('>') else { continue };
            let Some((var, _)) = scope.find(&name.to_lowercase()) else { continue };
            pieces.extend([Term::Const(Value::Word(lexicon.intern(&text[start..open]))), Term::Var(var)]);
            start = open + name.len() + 2;
        }
        pieces.push(Term::Const(Value::Word(lexicon.intern(&text[start..]))));
        pieces
    }

    /// `an Offer o`
    fn creation(&mut self, id: ActionId, line: &Line, tokens: &[Token], scope: &mut Scope) -> Result<()> {
        let tokens = without_article(tokens);
        let (things, wider) = self.reader(line, tokens).selection(scope)?;
        let (ontology, action) = (&self.program.ontology, &mut self.program.actions[id]);
        if things.filter != Query::TRUE || action.creates.is_some() {
            return Err(line.malformed("creates an Offer o (and only once in an action)"));
        } else if [ontology.core.actor, ontology.core.place, ontology.core.gate]
            .iter()
            .any(|&own| ontology.is_a(things.kind, own))
        {
            return Err(line
                .error(tokens, "an action cannot create actors, places or gates")
                .help("a script can create actors"));
        }
        (action.creates, *scope) = (Some(Creation { var: things.var, kind: things.kind, effects: Vec::new() }), wider);
        Ok(())
    }

    /// `one of source's berths`
    fn occupation(&mut self, id: ActionId, line: &Line, tokens: &[Token], scope: &Scope) -> Result<()> {
        let malformed = || line.malformed("occupies one of quay's berths");
        let (amount, whole) = split(tokens, "of").ok_or_else(malformed)?;
        let is_one = matches!(amount, [word] if word.is("one"));
        let count = if is_one {
            Term::Const(Value::Number(1.0))
        } else {
            self.reader(line, amount).value(scope, &Type::Number)?
        };
        let term = self.reader(line, whole).value(scope, &Type::Number)?;
        let Term::Quality(of, quality) = term.clone() else { return Err(malformed()) };
        let own = &self.program.ontology.qualities[quality];
        if !own.is_shared {
            return Err(line
                .error(whole, "only a shared quality can be occupied")
                .help(format!("declare it like: {}: number = 1, shared", own.name)));
        }
        let free = [if is_one { "is" } else { "are" }, "free"].map(|word| Part::Word(word.to_owned()));
        let wording = wording(tokens, scope).into_iter().chain(free).collect();
        let action = &mut self.program.actions[id];
        action.needs.push(Need { query: Query::Compare(term, Comparison::AtLeast, count.clone()), wording });
        action.occupies.push((*of, quality, count));
        Ok(())
    }
}

fn executors(line: &Line) -> Result<Executors> {
    let mut names = line.tokens[1..].iter().filter(|token| !token.is(",") && !token.is("and") && !token.is("nothing"));
    names.try_fold(Executors::NONE, |uses, name| {
        Executors::named(&name.lower).map(|executor| uses.with(executor)).ok_or_else(|| {
            line.error(std::slice::from_ref(name), format!("an action cannot use \"{}\"", name.text))
                .help(base::spelling::advice(&name.text, Executors::NAMES))
        })
    })
}

impl Glossary<'_> {
    /// `None` unless the line starts as an effect does, in an action or in a scene.
    pub fn effect(self, line: &Line, scope: &Scope) -> Option<Result<Effect>> {
        let reader = self.reader(line, &line.tokens[1..]);
        match line.tokens[0].lower.trim_end_matches('s') {
            "make" | "set" => Some(reader.effect(scope)),
            "raise" => Some(reader.rise(scope, Operator::Add)),
            "lower" => Some(reader.rise(scope, Operator::Subtract)),
            _ => None,
        }
    }
}
