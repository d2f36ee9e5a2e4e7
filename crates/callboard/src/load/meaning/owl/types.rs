//! The type of a quality, from the range of its property.

use base::spelling::{fold, with_article};
use formats::owl::{Iri, Owl, Property, Range, Term};
use program::{Ontology, Type};

use super::classes::Kinds;
use super::names::lower_case;

/// A line of the language has a bounded length.
const MOST_CHOICE_WORDS: usize = 90;

#[derive(Clone, PartialEq)]
pub(super) enum Values {
    Flag,
    Number(Option<f32>, Option<f32>),
    Moderator,
    Text,
    Choice(Vec<String>),
    Thing(usize),
}

/// A value as one of a quality's choices.
pub(super) fn choice(owl: &Owl, value: &Term) -> String {
    match value {
        Term::Node(iri) => lower_case(&owl.name(iri)),
        Term::Literal { text, .. } => fold(text),
    }
}

fn can_be_listed(choices: &[String]) -> bool {
    let is_word = |word: &str| {
        let is_plain =
            word.split('-').all(|part| !part.is_empty() && part.chars().all(|c| c.is_alphanumeric() || c == '_'));
        is_plain && word.starts_with(char::is_alphabetic) && word != "or"
    };
    let words = || choices.iter().flat_map(|choice| choice.split(' '));
    choices.len() > 1 && words().all(is_word) && words().count() <= MOST_CHOICE_WORDS
}

impl Values {
    /// `sample` is one of the property's values, which stands in for a range if it has none.
    pub fn of(owl: &Owl, kinds: &Kinds, property: &Property, sample: Option<&Term>) -> Self {
        let Range { types, choices, .. } = &property.range;
        let members = types.first().filter(|_| types.len() == 1).and_then(|class| owl.classes.get(class));
        let members = members.into_iter().flat_map(|class| &class.members).map(|iri| Term::Node(iri.clone()));
        let listed: Vec<Term> = choices.iter().cloned().chain(members).collect();
        let words: indexmap::IndexSet<String> = listed.iter().map(|own| choice(owl, own)).collect();
        let words: Vec<String> = words.into_iter().collect();
        let datatype =
            |term: &Term| if let Term::Literal { datatype, .. } = term { Some(datatype.clone()) } else { None };
        let datatypes: Vec<Iri> = match types.is_empty() {
            true => listed.first().or(sample).and_then(datatype).into_iter().collect(),
            false => types.iter().cloned().collect(),
        };
        match Self::of_datatypes(&datatypes, property) {
            plain @ (Self::Flag | Self::Number(..) | Self::Moderator) if property.is_data => plain,
            _ if words.len() == 2 && words.iter().all(|word| word == "yes" || word == "no") => Self::Flag,
            _ if can_be_listed(&words) && property.is_functional | property.is_data => Self::Choice(words),
            _ if property.is_data => Self::Text,
            _ => Self::Thing(kinds.common(&kinds.of(types))),
        }
    }

    fn of_datatypes(datatypes: &[Iri], property: &Property) -> Self {
        let bounds = |datatype: &Iri| match datatype.trim_start_matches("xsd:") {
            "decimal" | "double" | "float" | "integer" | "int" | "long" | "short" | "byte" => Some((None, None)),
            "owl:real" | "owl:rational" => Some((None, None)),
            "positiveInteger" => Some((Some(1.0), None)),
            "negativeInteger" => Some((None, Some(-1.0))),
            "nonPositiveInteger" => Some((None, Some(0.0))),
            other => (other == "nonNegativeInteger" || other.starts_with("unsigned")).then_some((Some(0.0), None)),
        };
        let (least, most) = match datatypes.iter().map(bounds).collect::<Option<Vec<_>>>().as_deref() {
            _ if property.is_moderator => return Self::Moderator,
            _ if datatypes == ["xsd:boolean"] => return Self::Flag,
            None | Some([]) => return Self::Text,
            Some([own]) => *own,
            Some(_) => (None, None),
        };
        Self::Number(property.range.least.or(least), property.range.most.or(most))
    }

    /// Without the bounds of a number, since the first declaration of a quality decides those.
    pub fn of_declared(ontology: &Ontology, value_type: &Type) -> Self {
        match value_type {
            Type::Flag => Self::Flag,
            Type::Number => Self::Number(None, None),
            Type::Text => Self::Text,
            Type::Choice(words) => {
                Self::Choice(words.iter().map(|&word| ontology.words.text(word).to_owned()).collect())
            }
            Type::Thing(kind) => Self::Thing(base::Id::index(*kind)),
        }
    }

    /// Whether a quality of this type can stand for a property with those values.
    pub fn serves_for(&self, kinds: &Kinds, other: &Self) -> bool {
        match (self, other) {
            (Self::Number(..) | Self::Moderator, Self::Number(..) | Self::Moderator) => true,
            (Self::Choice(own), Self::Choice(others)) => others.iter().all(|other| own.contains(other)),
            (Self::Choice(_), Self::Text) => true,
            (&Self::Thing(own), &Self::Thing(other)) => kinds.is_a(other, own) || other == kinds.thing,
            _ => self == other,
        }
    }

    pub fn text(&self, kinds: &Kinds) -> String {
        match self {
            Self::Flag => "yes or no".to_owned(),
            Self::Number(None, None) => "number".to_owned(),
            Self::Number(Some(least), None) => format!("number from {least}"),
            Self::Number(least, Some(most)) => format!("number from {} to {most}", least.unwrap_or(f32::MIN)),
            Self::Moderator => "moderator".to_owned(),
            Self::Text => "text".to_owned(),
            Self::Choice(words) => match words.split_last() {
                Some((last, others)) => format!("{} or {last}", others.join(", ")),
                None => "text".to_owned(),
            },
            Self::Thing(kind) => with_article(kinds.name(*kind)),
        }
    }
}
