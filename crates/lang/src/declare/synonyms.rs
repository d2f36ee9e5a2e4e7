//! Other words that an order may use for a phrase or a kind.

use program::{Meaning, Part, Phrase, Synonym};

use super::phrases;
use crate::compiler::Compiler;
use crate::outline::{Line, Result, name, split};

impl Compiler<'_> {
    pub fn declare_synonyms(&mut self, lines: &[Line]) {
        for line in lines.iter().filter(|line| line.starts("synonym")) {
            let synonym = line.no_children().and_then(|()| self.synonym(line));
            let synonym = self.report(synonym);
            self.program.synonyms.extend(synonym);
        }
    }

    fn synonym(&self, line: &Line) -> Result<Synonym> {
        let (program, ontology) = (&self.program, &self.program.ontology);
        let parts = split(&line.tokens[1..], "means").filter(|(own, meant)| !own.is_empty() && !meant.is_empty());
        let (own, meant) = parts.ok_or_else(|| line.malformed("synonym grab <item> means take <item>"))?;
        let (mut phrase, untyped) = phrases::read(ontology, line, own)?;
        if let Some(kind) = ontology.kind_named(&name(meant)).filter(|_| phrase.slots.is_empty()) {
            return Ok(Synonym {
                phrase,
                meaning: Meaning::Kind(kind),
                order: Vec::new(),
                is_library: line.is_library(),
            });
        }
        let named = phrases::read(ontology, line, meant)?.0;
        let all = || {
            let concepts = program.concepts.iter().map(|(id, own)| (Meaning::Concept(id), &own.phrase));
            let relations = program.relations.iter().map(|(id, own)| (Meaning::Relation(id), &own.phrase));
            program.verbs().map(|(verb, own)| (Meaning::Verb(verb), own)).chain(concepts).chain(relations)
        };
        let Some((meaning, declared)) = all().find(|(_, own)| is_alike(own, &named)) else {
            let known: Vec<String> = all().map(|(_, own)| own.key()).collect();
            let help = base::spelling::closest(&named.key(), known.iter().map(String::as_str))
                .and_then(|key| all().find(|(_, own)| own.key() == key))
                .map(|(_, own)| format!("did you mean \"{}\"?", phrases::show(ontology, own)));
            let error = line.error(meant, "there is no such action, goal, concept, fact or kind");
            return Err(error.help(help.unwrap_or_else(|| "write it as it is declared".to_owned())));
        };
        let order: Option<Vec<usize>> =
            named.slots.iter().map(|slot| phrase.slots.iter().position(|own| own.name == slot.name)).collect();
        let order = order.filter(|own| own.len() == phrase.slots.len()).ok_or_else(|| {
            line.error(own, "a synonym has the same slots as what it means").help("give them the same names")
        })?;
        for (slot, &index) in declared.slots.iter().zip(&order).filter(|&(_, &index)| untyped[index].is_some()) {
            phrase.slots[index].value_type = slot.value_type.clone();
        }
        Ok(Synonym { phrase, meaning, order, is_library: line.is_library() })
    }
}

fn is_alike(a: &Phrase, b: &Phrase) -> bool {
    let is_same = |pair: (&Part, &Part)| match pair {
        (Part::Word(a), Part::Word(b)) => a.eq_ignore_ascii_case(b),
        (a, b) => a == b,
    };
    a.parts.len() == b.parts.len() && a.parts.iter().zip(&b.parts).all(is_same)
}
