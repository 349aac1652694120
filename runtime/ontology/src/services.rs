//! The services ontology's individuals, written out as a world file.
//!
//! Each class of entity becomes a family. So does each individual, since its services and first values are its own.

use std::collections::BTreeSet;

use glam::Vec2;
use oxrdf::{Term, vocab::xsd};
use world::file::{FORMAT, Family, File, Interaction, Placement, Plain, Reaction, Row, Update};

use crate::builtins::number;
use crate::names::*;
use crate::store::{Id, local};
use crate::{Error, Ontology};

const HEADING: &str = "// Made from the game's ontologies by `playwall world GAME --out imported.world.ron`. Change those, not this.\n";

impl Ontology {
    /// The text of a world file with every entity, its attributes and its services.
    pub fn world_file(&self) -> Result<String, Error> {
        let mut file = File {
            format: Some(FORMAT),
            doubts: self.warnings.clone(),
            ..File::default()
        };
        let entity = self.store.known(PW, "Entity").unwrap_or(NOTHING);
        let is_kind = |it: &Id| {
            self.store.is_named(*it)
                && self.store.has([*it, SUB_CLASS, entity])
                && !self.store.text(*it).starts_with(PW)
        };
        let names = |all: &mut dyn Iterator<Item = Id>| {
            all.filter(is_kind)
                .map(|it| self.name(it))
                .collect::<BTreeSet<_>>()
        };
        for class in self.store.subjects(SUB_CLASS, entity).filter(is_kind) {
            // Of two equivalent classes neither is the other's parent; their members have both.
            let mut parents = self
                .store
                .objects(class, SUB_CLASS)
                .filter(|&it| !self.store.has([it, SUB_CLASS, class]));
            add_family(
                &mut file,
                self.name(class),
                Family {
                    is: names(&mut parents).into_iter().collect(),
                    ..Family::default()
                },
            )?;
        }
        let mut entities: Vec<Id> = self
            .store
            .subjects(TYPE, entity)
            .filter(|&it| self.store.is_named(it))
            .collect();
        entities.sort_by_key(|&it| self.store.text(it));
        for it in entities {
            let (name, shapes) = (
                self.name(it),
                self.all(it, "isAlso")
                    .map(|it| self.store.text(it).to_owned()),
            );
            let mut family = Family {
                is: shapes
                    .chain(names(&mut self.store.objects(it, TYPE)))
                    .collect(),
                ..Family::default()
            };
            for attribute in self.all(it, "hasAttribute") {
                family
                    .has
                    .insert(self.name(attribute), self.value(it, attribute)?);
            }
            if self.is(it, "AbstractEntity") {
                family.has.insert("hidden".into(), Plain::Truth(true));
            }
            add_family(&mut file, name.clone(), family)?;
            let [count, x, y] = ["count", "x", "y"].map(|property| self.number(it, property));
            let at = x.zip(y).map(|(x, y)| Vec2::new(x as f32, y as f32));
            let own_name = self.text(it, "calledInScripts").map(String::from);
            file.things.push(Placement {
                is: name.clone(),
                name: own_name,
                at,
                count: count.map(|it| it as usize),
                has: Default::default(),
            });
            self.all(it, "providesService")
                .try_for_each(|service| self.add_service(&mut file, &name, service))?;
        }
        let style = ron::ser::PrettyConfig::new()
            .depth_limit(2)
            .extensions(ron::extensions::Extensions::IMPLICIT_SOME)
            .escape_strings(false);
        Ok(HEADING.to_owned()
            + &ron::ser::to_string_pretty(&file, style)
                .map_err(|cause| Error(cause.to_string()))?
            + "\n")
    }

    /// A service with a priority takes the entity's turn, one that responds to a message is a reaction, and any other runs in every tick.
    fn add_service(&self, file: &mut File, family: &str, service: Id) -> Result<(), Error> {
        let (family, does) = (family.to_owned(), self.name(service));
        let requirements = || self.all(service, "hasRequirement");
        let perceiving = requirements().find(|&it| self.all(it, "perceives").next().is_some());
        let tests = |property| {
            let all: Vec<_> = requirements()
                .flat_map(|it| self.all(it, property))
                .map(|it| format!("({})", self.store.text(it)))
                .collect();
            (!all.is_empty()).then(|| all.join(" && "))
        };
        let mut actions: Vec<Id> = self.all(service, "performs").collect();
        actions.sort_by_key(|&it| self.number(it, "order").unwrap_or(0.0) as i64);
        if actions.is_empty() {
            return Err(Error(format!(
                "the service {does} does nothing; give it an action, with pw:performs, or check its name"
            )));
        }
        let statements = actions
            .into_iter()
            .map(|it| self.statements(it, &does))
            .collect::<Result<Vec<_>, _>>()?;
        let interaction = Interaction {
            trigger: tests("when"),
            condition: tests("provided"),
            actions: statements.concat().join(" "),
        };
        file.interactions.insert(does.clone(), interaction);
        let priority = self.number(service, "priority");
        if let Some(on) = self.text(service, "respondsTo") {
            file.reactions.push(Reaction {
                family,
                on: on.into(),
                does,
            });
        } else if priority.is_some() || perceiving.is_some() {
            let target = perceiving
                .and_then(|it| self.all(it, "perceives").next())
                .map(|it| self.name(it));
            let distance = perceiving
                .and_then(|it| self.number(it, "within"))
                .map(|it| it as f32);
            file.matrix.push(Row {
                source: family,
                does,
                target,
                priority: priority.unwrap_or(0.0) as i32,
                distance,
                in_passing: priority.is_none(),
            });
        } else {
            file.updates.push(Update { family, does });
        }
        Ok(())
    }

    fn statements(&self, action: Id, service: &str) -> Result<Vec<String>, Error> {
        let effect = |effect| {
            let change = [("to", "="), ("by", "+=")]
                .into_iter()
                .find_map(|(property, sign)| Some((sign, self.text(effect, property)?)));
            let (attribute, (sign, value)) =
                self.all(effect, "changes").next().zip(change).ok_or_else(|| {
                    Error(format!(
                        "an effect of {service} is not whole; give it pw:changes, and pw:to or pw:by"
                    ))
                })?;
            Ok(format!("me.{} {sign} {value};", self.name(attribute)))
        };
        let value = self
            .text(action, "with")
            .map(|it| format!(", {it}"))
            .unwrap_or_default();
        let sends = self
            .all(action, "sends")
            .map(|it| Ok(format!("Send(it, '{}'{value});", self.store.text(it))));
        let own = self
            .all(action, "does")
            .map(|it| Ok(self.store.text(it).to_owned()));
        self.all(action, "hasEffect")
            .map(effect)
            .chain(sends)
            .chain(own)
            .collect()
    }

    /// An attribute's first value. Names become text, and several values a list.
    fn value(&self, entity: Id, attribute: Id) -> Result<Plain, Error> {
        let values: Vec<&Term> = self
            .store
            .objects(entity, attribute)
            .map(|it| self.store.term(it))
            .collect();
        let word = |term: &Term| match term {
            Term::NamedNode(node) => Some(local(node.as_str()).to_owned()),
            Term::Literal(literal) => Some(literal.value().to_owned()),
            Term::BlankNode(_) => None,
        };
        let list =
            |words: BTreeSet<String>| Plain::Text(words.into_iter().collect::<Vec<_>>().join(", "));
        Ok(match values[..] {
            [] => Plain::Null,
            [Term::Literal(query)]
                if query.datatype().as_str().strip_prefix(PW) == Some("sparql") =>
            {
                let rows = self.rows(
                    &query
                        .value()
                        .replace("$this", &self.store.term(entity).to_string()),
                )?;
                list(
                    rows.iter()
                        .filter_map(|row| word(row.first()?.as_ref()?))
                        .collect(),
                )
            }
            [Term::Literal(truth)] if truth.datatype() == xsd::BOOLEAN => {
                Plain::Truth(["true", "1"].contains(&truth.value()))
            }
            [only] if number(only).is_some() => number(only).map_or(Plain::Null, Plain::Number),
            _ if values.iter().any(|it| number(it).is_some()) => {
                let [entity, attribute] = [entity, attribute].map(|it| self.name(it));
                return Err(Error(format!(
                    "{entity} has more than one {attribute}; give it one number, on the individual itself"
                )));
            }
            _ => list(values.into_iter().filter_map(word).collect()),
        })
    }

    fn name(&self, id: Id) -> String {
        self.store.local(id).into()
    }

    fn is(&self, it: Id, class: &str) -> bool {
        self.store
            .known(PW, class)
            .is_some_and(|class| self.store.has([it, TYPE, class]))
    }

    /// The values of one of the services ontology's properties.
    fn all(&self, subject: Id, property: &str) -> impl Iterator<Item = Id> {
        self.store
            .known(PW, property)
            .into_iter()
            .flat_map(move |property| self.store.objects(subject, property))
    }

    fn text(&self, subject: Id, property: &'static str) -> Option<&str> {
        self.all(subject, property)
            .next()
            .map(|it| self.store.text(it))
    }

    fn number(&self, subject: Id, property: &str) -> Option<f64> {
        self.all(subject, property)
            .find_map(|it| number(self.store.term(it)))
    }
}

fn add_family(file: &mut File, name: String, family: Family) -> Result<(), Error> {
    if file
        .families
        .keys()
        .any(|other| acta::same_text(other, &name))
    {
        return Err(Error(format!(
            "two classes or individuals of entity are called {name}, letter case aside; rename one"
        )));
    }
    file.families.insert(name, family);
    Ok(())
}
