//! What the lists of the formal notation can be: the statements of an order, and the commands in them.

use super::form::Form;

/// The heads that are the language's own, and so are the name of no phrase.
pub(super) const HEADS: &str = "if until before or any-of together during for-each repeat for limit try wait wait-until \
    achieve stop carry-on define concept forget never allow afterwards at-once and not lately have-managed have-failed intend \
    nearest random count any it he him she her";

#[derive(Clone, Copy)]
pub(super) enum Sentence<'f> {
    /// With its head.
    Define(&'f Form, &'f Form),
    Concept(&'f Form, &'f [Form]),
    Forget(&'f str),
    /// What is forbidden, and when.
    Never(&'f Form, &'f [Form]),
    /// With nothing, all that is.
    Allow(Option<&'f Form>),
    Afterwards(&'f Form),
    AtOnce(&'f Form),
    Do(&'f Form),
}

#[derive(Clone, Copy)]
pub(super) enum Command<'f> {
    /// An action, a goal, a walk, or something that has been defined.
    Step(&'f str, &'f [Form]),
    If(&'f [Form], &'f Form),
    Until(&'f [Form], &'f Form),
    Before(&'f [Form]),
    /// With whether it is at random.
    Or(&'f [Form], bool),
    Together(&'f [Form]),
    /// The second goes on for as long as the first does.
    During(&'f Form, &'f Form),
    /// A kind, a variable and any conditions.
    Each(&'f [Form], &'f Form),
    Repeat(Option<&'f Form>, &'f Form),
    /// With whether it fails if it takes longer.
    For(&'f Form, &'f Form, bool),
    Try(&'f Form),
    Wait(Option<&'f Form>),
    WaitUntil(&'f [Form]),
    Achieve(&'f [Form]),
    /// It ends the order, or the definition that it is in.
    Stop,
    CarryOn,
}

impl<'f> Sentence<'f> {
    pub fn of(form: &'f Form) -> Self {
        match form.split() {
            Some(("define", [head, body])) => Self::Define(head, body),
            Some(("concept", [head, conditions @ ..])) if !conditions.is_empty() => Self::Concept(head, conditions),
            Some(("forget", [name])) if let Some(name) = name.word() => Self::Forget(name),
            Some(("never", [ban, conditions @ ..])) => Self::Never(ban, conditions),
            Some(("allow", args @ ([] | [_]))) => Self::Allow(args.first()),
            Some(("afterwards", [command])) => Self::Afterwards(command),
            Some(("at-once", [command])) => Self::AtOnce(command),
            _ => Self::Do(form),
        }
    }

    /// What it tells the actor to do.
    pub fn command(self) -> Option<&'f Form> {
        match self {
            Self::Afterwards(own) | Self::AtOnce(own) => Self::of(own).command(),
            Self::Do(own) => Some(own),
            _ => None,
        }
    }
}

impl<'f> Command<'f> {
    /// Fails with how it should be written.
    pub fn of(form: &'f Form) -> Result<Self, &'static str> {
        let (head, args) = form.split().ok_or("write a command as a list, like: (*go-to ?you tree1)")?;
        Ok(match (head, args) {
            ("if", [conditions @ .., body]) if !conditions.is_empty() => Self::If(conditions, body),
            ("until", [conditions @ .., body]) if !conditions.is_empty() => Self::Until(conditions, body),
            ("if" | "until", _) => return Err("it takes one or more conditions, and then a command"),
            ("before", [_, ..]) => Self::Before(args),
            ("or" | "any-of", [_, ..]) => Self::Or(args, head == "any-of"),
            ("together", [_, ..]) => Self::Together(args),
            ("during", [main, side]) => Self::During(main, side),
            ("for-each", [things @ .., body]) if things.len() > 1 => Self::Each(things, body),
            ("repeat", [count @ .., body]) if count.len() < 2 => Self::Repeat(count.first(), body),
            ("for" | "limit", [time, body]) => Self::For(time, body, head == "limit"),
            ("try", [body]) => Self::Try(body),
            ("wait", [] | [_]) => Self::Wait(args.first()),
            ("wait-until", [_, ..]) => Self::WaitUntil(args),
            ("achieve", [_, ..]) => Self::Achieve(args),
            ("stop", []) => Self::Stop,
            ("carry-on", []) => Self::CarryOn,
            ("never" | "allow" | "define" | "concept" | "forget" | "afterwards" | "at-once", _) => {
                return Err("it must be a whole sentence, with all its parts, and not a part of a command");
            }
            _ if is_head(head) => return Err("it has too few parts or too many, or is not a command"),
            _ => Self::Step(head, args),
        })
    }

    /// The commands directly under it.
    pub fn parts(self) -> Vec<&'f Form> {
        match self {
            Self::Before(parts) | Self::Or(parts, _) | Self::Together(parts) => parts.iter().collect(),
            Self::During(main, side) => vec![main, side],
            Self::If(_, body)
            | Self::Until(_, body)
            | Self::Each(_, body)
            | Self::Repeat(_, body)
            | Self::For(_, body, _)
            | Self::Try(body) => vec![body],
            _ => Vec::new(),
        }
    }
}

pub(super) fn is_head(word: &str) -> bool {
    HEADS.split(' ').any(|own| own == word)
}
