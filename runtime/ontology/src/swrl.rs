//! SWRL rules.

use crate::Error;
use crate::axioms::Unsupported;
use crate::builtins::{Builtin, Range, Test};
use crate::names::*;
use crate::reason::{Atom, Rule, Slot};
use crate::store::{Id, Store};

/// A rule that uses something unsupported is left out, and that is said.
pub fn rules(store: &mut Store, unsupported: &mut Unsupported) -> Result<Vec<Rule>, Error> {
    let mut rules = Vec::new();
    for (number, id) in (1..).zip(store.subjects(TYPE, IMP)) {
        let name = store
            .object(id, LABEL)
            .map_or(format!("SWRL rule {number}"), |it| {
                format!("the rule \"{}\"", store.text(it))
            });
        let mut reader = Reader {
            store,
            variables: Vec::new(),
            lacks: None,
        };
        let [body, head] =
            [BODY, HEAD].map(|part| reader.atoms(store.object(id, part).unwrap_or(NIL)));
        let ((body, tests), (head, in_head)) = (body?, head?);
        let rule = Rule {
            body,
            tests,
            head,
            origin: Some([id, TYPE, IMP]),
        };
        if let Some(lack) = reader
            .lacks
            .or((!in_head.is_empty()).then(|| "a built-in in a rule's head".into()))
        {
            unsupported.add(
                lack,
                " is not supported, so rules that use it are left out",
                || name,
            );
        } else if let Some(rule) = rule.ordered() {
            rules.push(rule);
        } else {
            return Err(Error(format!(
                "{name} uses a variable to which its body gives no value; add an atom that does"
            )));
        }
    }
    Ok(rules)
}

struct Reader<'a> {
    store: &'a Store,
    variables: Vec<Id>,
    lacks: Option<String>,
}

impl Reader<'_> {
    fn atoms(&mut self, list: Id) -> Result<(Vec<Atom>, Vec<Test>), Error> {
        let (store, mut atoms, mut tests) = (self.store, Vec::new(), Vec::new());
        for atom in store.list(list)? {
            let of = |predicate| store.object(atom, predicate);
            let [first, second] =
                [ARGUMENT_1, ARGUMENT_2].map(|argument| of(argument).map(|it| self.slot(it)));
            let equality = [(SAME_ATOM, SAME_AS), (DIFFERENT_ATOM, DIFFERENT_FROM)]
                .into_iter()
                .find(|it| store.has([atom, TYPE, it.0]));
            let range = of(DATA_RANGE)
                .map(|it| Range::of(it, store))
                .transpose()?
                .flatten();
            match (
                first,
                second,
                of(CLASS_PREDICATE),
                of(PROPERTY_PREDICATE).or(equality.map(|it| it.1)),
                of(BUILTIN),
                range,
            ) {
                (Some(it), _, Some(class), ..) => {
                    atoms.push([it, Slot::Term(TYPE), Slot::Term(class)])
                }
                (Some(from), Some(to), _, Some(property), ..) => {
                    atoms.push([from, Slot::Term(property), to])
                }
                (Some(it), .., Some(range)) => tests.push(Test::Within(it, range, true)),
                (.., Some(builtin), _) => {
                    let arguments = store
                        .list(of(ARGUMENTS).unwrap_or(NIL))?
                        .into_iter()
                        .map(|it| self.slot(it))
                        .collect();
                    match store
                        .text(builtin)
                        .strip_prefix(SWRLB)
                        .and_then(Builtin::named)
                    {
                        Some(builtin) => tests.push(Test::Builtin(builtin, arguments)),
                        None => self.lacks = Some(format!("swrlb:{}", store.local(builtin))),
                    }
                }
                _ => self.lacks = Some("an atom of an unknown kind".into()),
            }
        }
        Ok((atoms, tests))
    }

    fn slot(&mut self, term: Id) -> Slot {
        if !self.store.has([term, TYPE, VARIABLE]) {
            return Slot::Term(term);
        }
        self.variables
            .extend((!self.variables.contains(&term)).then_some(term));
        Slot::Variable(self.variables.iter().take_while(|&&it| it != term).count())
    }
}
