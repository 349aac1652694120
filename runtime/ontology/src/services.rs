//! Writes the individuals of the services ontology out as a world file.
//!
//! Each class of entity becomes a family. So does each individual, since its services and first
//! values are its own.

use std::collections::BTreeSet;

use glam::Vec2;
use oxrdf::{Term, vocab::xsd};
use world::file::{FORMAT, Family, File, Interaction, Placement, Plain, Reaction, Row, Update};

use crate::datatypes::number;
use crate::terms::*;
use crate::{Error, Ontology};

const HEADING: &str = "// Made from the game's ontologies by \
    `playwall world GAME --out imported.world.ron`. Change those, not this.\n";

impl Ontology {
    /// The text of a world file with every entity, its attributes and its services.
    pub fn world_file(&self) -> Result<String, Error> {
        let mut file = File {
            format: Some(FORMAT),
            doubts: self.warnings.clone(),
            ..File::default()
        };
        let entity_class = self.store.find_name(PW, "Entity").unwrap_or(NOTHING);
        for class in self.store.subjects(SUB_CLASS, entity_class) {
            if !self.is_family_class(class, entity_class) {
                continue;
            }
            // Of two equivalent classes neither is the other's parent; their members have both.
            let parents = self
                .store
                .objects(class, SUB_CLASS)
                .filter(|&parent| !self.store.has([parent, SUB_CLASS, class]));
            let family = Family {
                is: self.family_names(parents, entity_class),
                ..Family::default()
            };
            add_family(&mut file, self.name(class), family)?;
        }
        let mut entities: Vec<Id> = self
            .store
            .subjects(TYPE, entity_class)
            .filter(|&entity| self.store.is_named(entity))
            .collect();
        entities.sort_by_key(|&entity| self.store.text(entity));
        for entity in entities {
            self.add_entity(&mut file, entity, entity_class)?;
        }
        let style = ron::ser::PrettyConfig::new()
            .depth_limit(2)
            .extensions(ron::extensions::Extensions::IMPLICIT_SOME)
            .escape_strings(false);
        let text =
            ron::ser::to_string_pretty(&file, style).map_err(|cause| Error(cause.to_string()))?;
        Ok(format!("{HEADING}{text}\n"))
    }

    /// Whether a class becomes a family: it is a named kind of entity, and not one of the services
    /// ontology's own.
    fn is_family_class(&self, class: Id, entity_class: Id) -> bool {
        self.store.is_named(class)
            && self.store.has([class, SUB_CLASS, entity_class])
            && !self.store.text(class).starts_with(PW)
    }

    /// The names of those `classes` that become families, sorted and each once.
    fn family_names(&self, classes: impl Iterator<Item = Id>, entity_class: Id) -> Vec<String> {
        let names: BTreeSet<String> = classes
            .filter(|&class| self.is_family_class(class, entity_class))
            .map(|class| self.name(class))
            .collect();
        names.into_iter().collect()
    }

    /// Adds an individual's own family, its placement and its services.
    fn add_entity(&self, file: &mut File, entity: Id, entity_class: Id) -> Result<(), Error> {
        let name = self.name(entity);
        let mut family = Family::default();
        for parent in self.values(entity, "isAlso") {
            family.is.push(self.store.text(parent).to_owned());
        }
        let classes = self.store.objects(entity, TYPE);
        family.is.extend(self.family_names(classes, entity_class));
        for attribute in self.values(entity, "hasAttribute") {
            let value = self.starting_value(entity, attribute)?;
            family.has.insert(self.name(attribute), value);
        }
        if self.is_a(entity, "AbstractEntity") {
            family.has.insert("hidden".into(), Plain::Truth(true));
        }
        add_family(file, name.clone(), family)?;

        let [count, x, y] = ["count", "x", "y"].map(|property| self.number(entity, property));
        file.things.push(Placement {
            is: name.clone(),
            name: self.text(entity, "calledInScripts").map(String::from),
            at: x.zip(y).map(|(x, y)| Vec2::new(x as f32, y as f32)),
            count: count.map(|count| count as usize),
            has: Default::default(),
        });
        for service in self.values(entity, "providesService") {
            self.add_service(file, &name, service)?;
        }
        Ok(())
    }

    /// Adds a service as an interaction, and gives that to a family. A service that responds to a
    /// message is a reaction. One that has a priority or perceives something is a row of the
    /// matrix. Any other is an update, which runs in every tick.
    fn add_service(&self, file: &mut File, family: &str, service: Id) -> Result<(), Error> {
        let family = family.to_owned();
        let does = self.name(service);
        file.interactions
            .insert(does.clone(), self.interaction(service, &does)?);
        if let Some(message) = self.text(service, "respondsTo") {
            file.reactions.push(Reaction {
                family,
                on: message.into(),
                does,
            });
            return Ok(());
        }
        let priority = self.number(service, "priority");
        let perception = self
            .values(service, "hasRequirement")
            .find_map(|requirement| {
                let target = self.values(requirement, "perceives").next()?;
                Some((requirement, target))
            });
        if priority.is_none() && perception.is_none() {
            file.updates.push(Update { family, does });
            return Ok(());
        }
        let distance = perception.and_then(|(requirement, _)| self.number(requirement, "within"));
        file.matrix.push(Row {
            source: family,
            does,
            target: perception.map(|(_, target)| self.name(target)),
            priority: priority.unwrap_or(0.0) as i32,
            distance: distance.map(|metres| metres as f32),
            in_passing: priority.is_none(),
        });
        Ok(())
    }

    fn interaction(&self, service: Id, service_name: &str) -> Result<Interaction, Error> {
        let mut actions: Vec<Id> = self.values(service, "performs").collect();
        actions.sort_by_key(|&action| self.number(action, "order").unwrap_or(0.0) as i64);
        if actions.is_empty() {
            return Err(Error(format!(
                "the service {service_name} does nothing; \
                 give it an action, with pw:performs, or check its name"
            )));
        }
        let mut statements = Vec::new();
        for action in actions {
            statements.extend(self.statements(action, service_name)?);
        }
        Ok(Interaction {
            trigger: self.requirements(service, "when"),
            condition: self.requirements(service, "provided"),
            actions: statements.join(" "),
        })
    }

    /// An ACTA expression that joins the texts that a service's requirements have for `property`.
    fn requirements(&self, service: Id, property: &'static str) -> Option<String> {
        let mut tests = Vec::new();
        for requirement in self.values(service, "hasRequirement") {
            for test in self.values(requirement, property) {
                tests.push(format!("({})", self.store.text(test)));
            }
        }
        if tests.is_empty() {
            return None;
        }
        Some(tests.join(" && "))
    }

    /// The ACTA for one action: its effects, then its messages, then any statements of its own.
    fn statements(&self, action: Id, service_name: &str) -> Result<Vec<String>, Error> {
        let mut statements = Vec::new();
        for effect in self.values(action, "hasEffect") {
            let Some(assignment) = self.assignment(effect) else {
                return Err(Error(format!(
                    "an effect of {service_name} is not whole; \
                     give it pw:changes, and pw:to or pw:by"
                )));
            };
            statements.push(assignment);
        }
        let value = self
            .text(action, "with")
            .map(|value| format!(", {value}"))
            .unwrap_or_default();
        for message in self.values(action, "sends") {
            statements.push(format!("Send(it, '{}'{value});", self.store.text(message)));
        }
        for statement in self.values(action, "does") {
            statements.push(self.store.text(statement).to_owned());
        }
        Ok(statements)
    }

    /// The ACTA for one effect, or `None` if the effect lacks its attribute or its value.
    fn assignment(&self, effect: Id) -> Option<String> {
        let attribute = self.values(effect, "changes").next()?;
        let (sign, value) = match self.text(effect, "to") {
            Some(value) => ("=", value),
            None => ("+=", self.text(effect, "by")?),
        };
        Some(format!("me.{} {sign} {value};", self.name(attribute)))
    }

    /// The value with which an entity's attribute begins. A name becomes text, and several values
    /// become a list.
    fn starting_value(&self, entity: Id, attribute: Id) -> Result<Plain, Error> {
        let values: Vec<&Term> = self
            .store
            .objects(entity, attribute)
            .map(|value| self.store.term(value))
            .collect();
        let word = |term: &Term| match term {
            Term::NamedNode(node) => Some(local_name(node.as_str()).to_owned()),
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
                let this = self.store.term(entity).to_string();
                let rows = self.rows(&query.value().replace("$this", &this))?;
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
            _ if values.iter().any(|value| number(value).is_some()) => {
                let entity = self.name(entity);
                let attribute = self.name(attribute);
                return Err(Error(format!(
                    "{entity} has more than one {attribute}; \
                     give it one number, on the individual itself"
                )));
            }
            _ => list(values.into_iter().filter_map(word).collect()),
        })
    }

    fn name(&self, id: Id) -> String {
        self.store.local_name(id).into()
    }

    /// Whether an individual is of one of the services ontology's classes.
    fn is_a(&self, individual: Id, class: &str) -> bool {
        self.store
            .find_name(PW, class)
            .is_some_and(|class| self.store.has([individual, TYPE, class]))
    }

    /// The values of one of the services ontology's properties.
    fn values(&self, subject: Id, property: &str) -> impl Iterator<Item = Id> {
        self.store
            .find_name(PW, property)
            .into_iter()
            .flat_map(move |property| self.store.objects(subject, property))
    }

    fn text(&self, subject: Id, property: &'static str) -> Option<&str> {
        self.values(subject, property)
            .next()
            .map(|value| self.store.text(value))
    }

    fn number(&self, subject: Id, property: &str) -> Option<f64> {
        self.values(subject, property)
            .find_map(|value| number(self.store.term(value)))
    }
}

fn add_family(file: &mut File, name: String, family: Family) -> Result<(), Error> {
    if file
        .families
        .keys()
        .any(|other| acta::same_text(other, &name))
    {
        return Err(Error(format!(
            "two classes or individuals of entity are called {name}, letter case aside; \
             rename one"
        )));
    }
    file.families.insert(name, family);
    Ok(())
}
