//! Shows an order as the skills of the paper's agent architecture: conditions, effects, and actions or subskills.

use super::command::{Command, Sentence};
use super::form::{Form, Shape, YOU};
use super::lessons::Statement;

#[derive(Default)]
struct Skills {
    count: usize,
    written: Vec<String>,
}

pub(super) fn write(statements: &[Statement]) -> String {
    let mut skills = Skills::default();
    for statement in statements {
        match (statement.sentence(), statement.sentence().command()) {
            (Sentence::Define(head, body), _) => _ = skills.skill(body, Some(head.clone())),
            (Sentence::Concept(head, parts), _) => {
                skills.written.push(format!("({head}{})", field("relations", parts)))
            }
            (_, Some(command)) => {
                let intention = if is_plain(command) && !is_action(command) {
                    command.clone()
                } else {
                    skills.skill(command, None)
                };
                skills.written.push(format!("; intention: {intention}"));
            }
            _ => skills.written.push(format!("; standing order: {}", statement.form)),
        }
    }
    skills.written.join("\n\n")
}

fn field(name: &str, parts: &[Form]) -> String {
    if parts.is_empty() { String::new() } else { format!("\n :{name} {}", Form::from(Shape::List(parts.to_vec()))) }
}

/// It has no command under it.
fn is_plain(form: &Form) -> bool {
    Command::of(form).is_ok_and(|own| own.parts().is_empty())
}

fn is_action(form: &Form) -> bool {
    is_plain(form) && !matches!(Command::of(form), Ok(Command::Step(name, _)) if !name.starts_with('*'))
}

impl Skills {
    fn head(&mut self, form: &Form) -> Form {
        let mut vars = vec![YOU];
        form.vars().into_iter().for_each(|own| vars.extend((!vars.contains(&own)).then_some(own)));
        self.count += 1;
        Form::call(&format!("skill-{}", self.count), vars.into_iter().map(Form::var))
    }

    /// Writes it before its subskills, and returns its head. Alternatives are skills of one name.
    fn skill(&mut self, whole: &Form, head: Option<Form>) -> Form {
        if let Ok(Command::Or(parts, _)) = Command::of(whole) {
            let head = head.unwrap_or_else(|| self.head(whole));
            parts.iter().for_each(|part| _ = self.skill(part, Some(head.clone())));
            return head;
        }
        let (mut conditions, mut effects, mut body) = (Vec::new(), &[][..], whole);
        while let Ok(Command::If(own, inner)) = Command::of(body) {
            conditions.extend_from_slice(own);
            body = inner;
        }
        if let Ok(Command::Until(own, inner)) = Command::of(body) {
            (effects, body) = (own, inner);
        }
        let place = self.written.len();
        let mut subskill = |part: &Form| if is_plain(part) { part.clone() } else { self.skill(part, None) };
        let parts: Vec<Form> = match (Command::of(body), body.split()) {
            (Ok(Command::Before(parts)), _) => parts.iter().map(subskill).collect(),
            (Ok(Command::If(..) | Command::Until(..) | Command::Or(..)), _) | (Err(_), _) | (_, None) => {
                vec![subskill(body)]
            }
            // The paper has no form for the others.
            (Ok(command), Some((name, args))) => {
                let (own, under) = args.split_at(args.len() - command.parts().len());
                vec![Form::call(name, own.iter().cloned().chain(under.iter().map(subskill)))]
            }
        };
        let head = head.unwrap_or_else(|| self.head(whole));
        let sort = if parts.iter().all(is_action) { "actions" } else { "subskills" };
        let fields = [field("conditions", &conditions), field(sort, &parts), field("effects", effects)];
        self.written.insert(place, format!("({head}{})", fields.concat()));
        head
    }
}
