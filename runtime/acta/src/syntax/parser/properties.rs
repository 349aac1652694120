//! Parses a rule's properties, which follow `with:`.

use super::{Parser, T};
use crate::{
    Diagnostic,
    builtins::means_once,
    diagnostic::short,
    nearest,
    syntax::{Operator, Properties},
};

const NAMES: [&str; 5] = ["Name", "Priority", "Reevaluation", "Active", "EachPlayer"];

impl Parser<'_> {
    pub(super) fn properties(&mut self) -> Properties {
        let mut properties = Properties::default();
        if !self.eat(T::With) {
            return properties;
        }
        if !self.eat(T::Colon) {
            self.recoverable_error(self.missing(":", "after `with`"));
        }
        loop {
            self.property(&mut properties);
            if self.failed {
                // The properties after the broken one may still hold the rule's name.
                while !self.peek().starts_line
                    && !self.at_boundary()
                    && !self.at(T::Comma)
                    && !self.at(T::Semicolon)
                {
                    self.bump();
                }
            }
            if self.eat(T::Comma) {
                continue;
            }
            if self.peek().starts_line || !NAMES.iter().any(|name| self.at_word(name)) {
                break;
            }
            self.recoverable_error(self.missing(",", "between two properties"));
        }
        self.eat(T::Semicolon);
        properties
    }

    fn property(&mut self, properties: &mut Properties) {
        let all = "a rule can have Name, Priority, Reevaluation, Active and EachPlayer";
        if !self.at(T::Name) {
            return self.unexpected("a property", all);
        }
        let span = self.peek().span;
        let exact = NAMES.into_iter().find(|name| self.at_word(name));
        let Some(property) = exact.or_else(|| nearest(self.text(), NAMES)) else {
            return self.fail(Diagnostic::error(
                span,
                format!("a rule has no property `{}`", short(self.text())),
                all,
            ));
        };
        if exact.is_none() {
            let message = format!("a rule has no property `{}`", short(self.text()));
            self.recoverable_error(
                Diagnostic::error(span, message, format!("did you mean `{property}`?"))
                    .replacing(property),
            );
        }
        self.bump();
        if !self.eat(T::Assign) {
            return self.unexpected("`=`", &format!("write `{property}=` and its value"));
        }
        let repeated = match property {
            "Name" if self.at(T::Text) => properties.name.replace(self.name()).is_some(),
            "Name" => {
                return self.unexpected(
                    "the rule's name",
                    "put it in quotation marks: Name=\"hint\"",
                );
            }
            "Priority" => {
                let sign = if self.eat(T::Operator(Operator::Subtract)) {
                    -1.0
                } else {
                    1.0
                };
                if !self.at(T::Number) {
                    return self.unexpected("a number", "write, for example, Priority=1");
                }
                let priority = sign * self.number(false);
                properties.priority.replace(priority).is_some()
            }
            "Reevaluation" => {
                let Some(once) = means_once(self.text()) else {
                    return self.unexpected(
                        "Always or Never",
                        "write Reevaluation=Always or Reevaluation=Never",
                    );
                };
                self.bump();
                properties.once.replace(once).is_some()
            }
            _ => {
                let is_on = self.at(T::True);
                if !self.eat(T::True) && !self.eat(T::False) {
                    let remedy = format!("write {property}=true or {property}=false");
                    return self.unexpected("true or false", &remedy);
                }
                if property == "Active" {
                    properties.active.replace(is_on).is_some()
                } else {
                    properties.each_player.replace((is_on, span)).is_some()
                }
            }
        };
        if repeated {
            self.recoverable_error(Diagnostic::error(
                span,
                format!("this rule has `{property}` twice"),
                "remove one of the two",
            ));
        }
    }
}
