//! What can be read, but is unlikely to be what was meant.

use planner::{Expr, TypeId};

use super::formulas::{self, Scope};
use super::{Read, Reader};
use crate::lists::Item;

impl<'a> Reader<'a> {
    pub(super) fn is_under(&self, own: TypeId, ancestor: TypeId) -> bool {
        let (mut all, mut next) = (vec![own], 0);
        while let Some(&of) = all.get(next) {
            let new: Vec<TypeId> = self.parents[of].iter().copied().filter(|own| !all.contains(own)).collect();
            all.extend(new);
            next += 1;
        }
        all.contains(&ancestor)
    }

    /// Of a fact or a part of the goal. It only warns, since published problems have such slips.
    pub(super) fn check_types(&mut self, item: &Item<'a>) {
        let item = if let [head, inner, ..] = &item.items[..]
            && (head.is("=") || head.is("not"))
        {
            inner
        } else {
            item
        };
        let Some((name, args)) = item.items.split_first() else { return };
        let predicate = self.predicates.get(name.word).map(|own| &self.domain.predicates[own]);
        let symbol = predicate.or_else(|| self.functions.get(name.word).map(|own| &self.domain.functions[own]));
        let misfit = symbol.into_iter().flat_map(|own| args.iter().zip(&own.parameters)).find_map(|(arg, &wanted)| {
            let (object, wanted) = self.objects.get(arg.word).zip(wanted.filter(|own| own.0 > 0))?;
            self.object_types[object].iter().all(|&own| !self.is_under(own, wanted)).then_some((arg, wanted))
        });
        if let Some((arg, wanted)) = misfit {
            let wanted = &self.domain.types[wanted];
            self.warn(arg, format!("{} is not of the type {wanted}, which {} takes here", arg.word, name.word));
        }
    }

    /// Of a fact, once the actions have their costs.
    pub(super) fn check_price(&mut self, item: &Item<'a>) -> Read<()> {
        let [head, fluent, value] = &item.items[..] else { return Ok(()) };
        if !head.is("=") || formulas::number(value).is_none_or(|own| own >= 0.0) {
            return Ok(());
        }
        let (function, _) = self.fluent(fluent, &Scope::default())?;
        let is_it = &mut |expr: &Expr| matches!(expr, Expr::Fluent(own, _) if *own == function);
        let actions = self.domain.actions.rows();
        if let Some(action) = actions.iter().find(|own| is_it(&own.cost)) {
            let error = self.error(value, format!("with this, {} would cost less than nothing", action.name));
            return Err(error.help("a cost is zero or more"));
        } else if let Some(action) = actions.iter().find(|own| own.cost.has(is_it)) {
            self.warn(value, format!("{} is not taken where this makes it cost less than nothing", action.name));
        }
        Ok(())
    }
}
