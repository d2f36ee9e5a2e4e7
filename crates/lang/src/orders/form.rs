//! The formal notation as data: lists of names, variables and values.

use std::fmt;
use std::ops::Range;

use base::Thing;
use serde::{Deserialize, Serialize};

pub(super) const YOU: &str = "you";
pub(super) const SINGULAR_PRONOUNS: [&str; 5] = ["it", "he", "him", "she", "her"];

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Form {
    pub shape: Shape,
    /// The bytes that it was read from. Empty once that text is gone.
    #[serde(skip)]
    pub span: Range<usize>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Shape {
    Var(String),
    Symbol(String),
    Thing(Thing, String),
    Number(f32),
    Text(String),
    List(Vec<Form>),
}

impl PartialEq for Form {
    fn eq(&self, other: &Self) -> bool {
        self.shape == other.shape
    }
}

impl From<Shape> for Form {
    fn from(shape: Shape) -> Self {
        Self { shape, span: 0..0 }
    }
}

impl Form {
    pub fn var(name: &str) -> Self {
        Shape::Var(name.to_owned()).into()
    }

    pub fn symbol(name: &str) -> Self {
        Shape::Symbol(name.to_owned()).into()
    }

    pub fn call(head: &str, args: impl IntoIterator<Item = Self>) -> Self {
        Shape::List([Self::symbol(head)].into_iter().chain(args).collect()).into()
    }

    /// With none or one of `parts`, it needs no head.
    pub fn joined(head: &str, mut parts: Vec<Self>) -> Self {
        if parts.len() == 1 { parts.remove(0) } else { Self::call(head, parts) }
    }

    /// Those of its parts that have no span yet get this one too.
    pub fn at(mut self, span: Range<usize>) -> Self {
        self.change(&mut |own| own.span = if own.span.is_empty() { span.clone() } else { own.span.clone() });
        self
    }

    /// A thing's name is a word too, such as a choice that is spelt alike.
    pub fn word(&self) -> Option<&str> {
        if let Shape::Symbol(word) | Shape::Thing(_, word) = &self.shape { Some(word) } else { None }
    }

    pub fn var_name(&self) -> Option<&str> {
        if let Shape::Var(name) = &self.shape { Some(name) } else { None }
    }

    pub fn is_you(&self) -> bool {
        self.var_name() == Some(YOU)
    }

    pub fn split(&self) -> Option<(&str, &[Self])> {
        let Shape::List(parts) = &self.shape else { return None };
        Some((parts.first()?.word()?, &parts[1..]))
    }

    /// Its arguments, if this is its head.
    pub fn of(&self, head: &str) -> Option<&[Self]> {
        self.split().filter(|own| own.0 == head).map(|own| own.1)
    }

    /// Its arguments if this is its head, and otherwise itself.
    pub fn spread(self, head: &str) -> Vec<Self> {
        self.of(head).filter(|own| !own.is_empty()).map(<[Self]>::to_vec).unwrap_or_else(|| vec![self])
    }

    /// The pronoun and what it stands for, if it is one like `(it (nearest doll))`.
    pub fn referent(&self) -> Option<(&str, &Self)> {
        let (head, [earlier]) = self.split()? else { return None };
        SINGULAR_PRONOUNS.contains(&head).then_some((head, earlier))
    }

    pub fn visit<'f>(&'f self, visit: &mut impl FnMut(&'f Self)) {
        visit(self);
        if let Shape::List(parts) = &self.shape {
            parts.iter().for_each(|part| part.visit(visit));
        }
    }

    pub fn change(&mut self, change: &mut impl FnMut(&mut Self)) {
        change(self);
        if let Shape::List(parts) = &mut self.shape {
            parts.iter_mut().for_each(|part| part.change(change));
        }
    }

    pub fn vars(&self) -> Vec<&str> {
        let mut vars = Vec::new();
        self.visit(&mut |own| vars.extend(own.var_name()));
        vars
    }
}

/// Whether it is one that stands for "a doll", and not one that the order's giver has named.
pub(super) fn is_nameless(var: &str) -> bool {
    var.strip_prefix(['x', '#']).is_some_and(|own| own.parse::<u32>().is_ok())
}

pub(super) fn is_delimiter(c: char) -> bool {
    c.is_whitespace() || "()|;\"“”„".contains(c)
}

/// On one line.
impl fmt::Display for Form {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let quoted = |text: &str, mark: char| {
            format!("{mark}{}{mark}", text.replace('\\', "\\\\").replace(mark, &format!("\\{mark}")))
        };
        match &self.shape {
            Shape::Var(name) => write!(out, "?{name}"),
            Shape::Number(number) => write!(out, "{number}"),
            Shape::Text(text) => out.write_str(&quoted(text, '"')),
            Shape::Symbol(word) | Shape::Thing(_, word) => {
                let is_plain =
                    !(word.contains(is_delimiter) || word.starts_with('?') || super::formal::number(word).is_some());
                if is_plain { out.write_str(word) } else { out.write_str(&quoted(word, '|')) }
            }
            Shape::List(parts) => write!(out, "({})", parts.iter().map(Self::to_string).collect::<Vec<_>>().join(" ")),
        }
    }
}
