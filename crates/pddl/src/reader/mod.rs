//! Reads a domain and a problem.

mod checks;
mod formulas;
mod metric;
mod names;
mod networks;
mod schemas;

use std::collections::BTreeSet;
use std::sync::Arc;

use base::{Diagnostic, Id, Table};
use indexmap::IndexMap;
use planner::{Domain, FunctionId, Goal, Job, PredicateId, Problem, Term, TypeId, Value, Values};

use self::formulas::Scope;
use self::names::Names;
use crate::lists::Item;
use crate::{Instance, Source};

type Read<T> = Result<T, Diagnostic>;

const SUPPORTED: &str = ":strips :typing :negative-preconditions :disjunctive-preconditions :equality \
    :existential-preconditions :universal-preconditions :quantified-preconditions :conditional-effects :adl \
    :action-costs :numeric-fluents :fluents :hierarchy :htn :method-preconditions :htn-method-prec \
    :method-constraints :universal-effects";
/// Sections that belong to requirements which are not.
const FOREIGN: [(&str, &str); 6] = [
    (":durative-action", ":durative-actions"),
    (":derived", ":derived-predicates"),
    (":axiom", ":domain-axioms"),
    (":constraints", ":constraints"),
    (":process", ":time"),
    (":event", ":time"),
];
/// In the order in which they are read, whatever the order in the file.
const OF_DOMAIN: [&str; 8] =
    [":requirements", ":types", ":constants", ":predicates", ":functions", ":task", ":action", ":method"];
const OF_PROBLEM: [&str; 8] = [":domain", ":requirements", ":objects", ":init", ":goal", ":htn", ":metric", ":length"];

struct Reader<'a> {
    source: Source<'a>,
    domain: Domain,
    types: Names<TypeId>,
    parents: Table<TypeId, Vec<TypeId>>,
    predicates: Names<PredicateId>,
    functions: Names<FunctionId>,
    jobs: Names<Job>,
    objects: Names<Value>,
    object_types: Table<Value, Vec<TypeId>>,
    warnings: Vec<Diagnostic>,
}

pub fn read<'a>(domain: Source<'a>, problem: Source<'a>) -> Result<Instance, Diagnostic> {
    let (of_domain, of_problem) = (domain.lists()?, problem.lists()?);
    let (name, of_domain) = sections(domain, &of_domain, "domain", &OF_DOMAIN)?;
    let (_, of_problem) = sections(problem, &of_problem, "problem", &OF_PROBLEM)?;
    let mut reader = Reader::new(problem);
    // Many domains name objects that only their problems declare.
    let (declarations, schemas) = of_domain.split_at(of_domain.partition_point(|own| own.0 < rank(":task")));
    let (objects, rest) = of_problem.split_at(of_problem.partition_point(|own| OF_PROBLEM[..3].contains(&own.1)));
    for (source, sections) in [(domain, declarations), (problem, objects), (domain, schemas)] {
        reader.source = source;
        for &(_, keyword, section) in sections {
            reader.declare(keyword, section, name)?;
        }
    }
    reader.source = problem;
    reader.pose(rest)
}

fn rank(keyword: &str) -> usize {
    OF_DOMAIN.iter().position(|&own| own == keyword).unwrap_or_default()
}

type Section<'i, 'a> = (usize, &'static str, &'i Item<'a>);

/// The name of a `(define (WHAT name) ...)`, and its sections in the order of `known`.
fn sections<'i, 'a>(
    source: Source<'a>,
    items: &'i [Item<'a>],
    what: &str,
    known: &[&'static str],
) -> Read<(&'a str, Vec<Section<'i, 'a>>)> {
    let expected = format!("a {what} starts with (define ({what} NAME)");
    let mut items = items.iter().filter(|item| item.split().0 != "in-package");
    let whole = items.next().ok_or_else(|| Diagnostic::error("it is empty").in_file(source.name).help(&expected))?;
    let (title, rest) = match &whole.items[..] {
        [define, title, rest @ ..] if define.is("define") && title.items.len() == 2 => (title, rest),
        _ => return Err(source.error(&whole.bytes, expected)),
    };
    if !title.items[0].is(what) {
        return Err(source
            .error(&title.bytes, format!("this is not a {what}"))
            .help("give the domain, then the problem"));
    }
    if let Some(more) = items.next() {
        return Err(source
            .error(&more.bytes, format!("this comes after the end of the {what}"))
            .help("is there a bracket too many above?"));
    }
    let mut sections = Vec::new();
    for section in rest {
        let (keyword, parts) = section.split();
        let unsupported =
            |item: &Item, name: &str| source.error(&item.bytes, format!("the requirement {name} is not supported"));
        let is_foreign = |own: &&Item| !SUPPORTED.split_whitespace().any(|name| own.is(name));
        if let Some(foreign) = parts.iter().find(is_foreign).filter(|_| keyword == ":requirements") {
            return Err(unsupported(foreign, &source.text[foreign.bytes.clone()]));
        }
        match (known.iter().position(|&own| own == keyword), FOREIGN.iter().find(|own| own.0 == keyword)) {
            (Some(rank), _) => sections.push((rank, known[rank], section)),
            (_, Some(_)) if parts.iter().all(|part| part.parts().is_empty()) => {}
            (_, Some((_, requirement))) => return Err(unsupported(section, requirement)),
            _ => {
                let advice = base::spelling::advice(&keyword, known.iter().copied());
                return Err(source.error(&section.bytes, format!("a {what} has no such section")).help(advice));
            }
        }
    }
    sections.sort_by_key(|section| section.0);
    Ok((title.items[1].word, sections))
}

impl<'a> Reader<'a> {
    fn new(source: Source<'a>) -> Self {
        let (domain, parents, object_types, warnings) = Default::default();
        let mut reader = Self {
            source,
            domain,
            types: Names::of("type"),
            parents,
            predicates: Names::of("predicate"),
            functions: Names::of("function"),
            jobs: Names::of("task or action"),
            objects: Names::of("object"),
            object_types,
            warnings,
        };
        reader.type_called("object");
        reader
    }

    fn error(&self, item: &Item, message: impl Into<String>) -> Diagnostic {
        self.source.error(&item.bytes, message)
    }

    fn warn(&mut self, item: &Item, message: String) {
        self.warnings.push(Diagnostic::warning(message).at(self.source.name, self.source.text, item.bytes.clone()));
    }

    fn declare(&mut self, keyword: &str, section: &Item<'a>, domain: &str) -> Read<()> {
        let items = &section.items[1..];
        match keyword {
            ":types" => self.declare_types(items),
            ":constants" | ":objects" => self.declare_objects(items),
            ":predicates" => items.iter().try_for_each(|item| self.declare_predicate(item)),
            ":functions" => self.declare_functions(items),
            ":task" => self.declare_task(section),
            ":action" => self.declare_action(section),
            ":method" => self.declare_method(section),
            ":domain" if !items.first().is_some_and(|own| own.is(domain)) => {
                self.warn(section, format!("the domain that it is read with is called {domain}"));
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn pose(mut self, sections: &[Section<'_, 'a>]) -> Read<Instance> {
        if let Some(pair) = sections.windows(2).find(|pair| pair[0].1 == pair[1].1 && pair[0].1 != ":init") {
            return Err(self.error(pair[1].2, format!("there is a {} already", pair[1].1)));
        }
        let (mut atoms, mut numbers) = (Vec::new(), IndexMap::new());
        let (mut goal, mut network) = (None, None);
        for &(_, keyword, section) in sections {
            match keyword {
                ":init" => section.items[1..]
                    .iter()
                    .flat_map(Item::parts)
                    .try_for_each(|item| self.fact(item, &mut atoms, &mut numbers))?,
                ":goal" => {
                    let (mut scope, [formula]) = (Scope::default(), self.operands(section)?);
                    let formula = self.formula(formula, &mut scope)?;
                    goal = Some(Goal { variables: scope.types, formula, ..Goal::none() });
                }
                ":htn" => network = Some(self.first_network(section)?),
                ":metric" => self.charge(section, goal.as_ref())?,
                _ => {}
            }
        }
        if goal.is_none() && network.is_none() {
            return Err(Diagnostic::error("the problem has neither a :goal nor an :htn").in_file(self.source.name));
        }
        for &(_, keyword, section) in sections.iter().filter(|own| [":init", ":goal"].contains(&own.1)) {
            for item in section.items[1..].iter().flat_map(Item::parts) {
                self.check_types(item);
                if keyword == ":init" {
                    self.check_price(item)?;
                }
            }
        }
        let mut seen = BTreeSet::new();
        atoms.retain(|atom| seen.insert(atom.clone()));
        let numbers = numbers.into_iter().map(|((function, args), number)| (function, args, number)).collect();
        let problem = Problem { object_count: self.object_types.len(), members: self.members(), atoms, numbers };
        let (objects, goal) = (self.objects.spellings().map(str::to_owned).collect(), goal.unwrap_or_else(Goal::none));
        Ok(Instance { domain: Arc::new(self.domain), problem, goal, network, objects, warnings: self.warnings })
    }

    fn fact(
        &mut self,
        item: &Item<'a>,
        atoms: &mut Vec<(PredicateId, Values)>,
        numbers: &mut IndexMap<(FunctionId, Values), f64>,
    ) -> Read<()> {
        let (scope, ground) = (&Scope::default(), |terms: Vec<Term>| terms.iter().map(|own| own.value(&[])).collect());
        match item.split() {
            (head, [time, what]) if head == "at" && what.is_list() && formulas::number(time).is_some() => {
                return Err(self.error(item, "the requirement :timed-initial-literals is not supported"));
            }
            (head, [_]) if head == "not" => {}
            (head, [fluent, value]) if head == "=" => {
                let (function, terms) = self.fluent(fluent, scope)?;
                let number = formulas::number(value).ok_or_else(|| self.error(value, "this should be a number"))?;
                if numbers.insert((function, ground(terms)), number).is_some_and(|old| old != number) {
                    return Err(self.error(item, "this has been given another value already"));
                }
            }
            _ => {
                let (predicate, terms) = self.atom(item, scope)?;
                atoms.push((predicate, ground(terms)));
            }
        }
        Ok(())
    }

    fn members(&self) -> Table<TypeId, Vec<Value>> {
        let mut members: Table<TypeId, Vec<Value>> = self.parents.ids().map(|_| Vec::new()).collect();
        for (object, types) in self.object_types.iter() {
            let mut pending: Vec<TypeId> = types.iter().copied().chain([TypeId::new(0)]).collect();
            while let Some(of) = pending.pop() {
                if members[of].last() != Some(&object) {
                    members[of].push(object);
                    pending.extend(&self.parents[of]);
                }
            }
        }
        members
    }
}
