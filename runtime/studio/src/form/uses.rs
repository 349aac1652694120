//! Finds what each quoted text of a script is used for, directly or by way of variables.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use acta::syntax::{Call, Expr, ExprKind, Item, ItemKind, Operator};
use acta::{Span, Value, Vocabulary, Word, fold, same_text};

/// Stands for a piece of a line that is known only in play.
pub const VARIES: &str = "…";
/// The form's name for whatever is outside the states.
const OUTSIDE_STATES: &str = "At any time";
/// The words that name a posture without asking the child to do it.
const ASIDES: [&str; 2] = ["MaxDoes", "SuitsChild"];

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Said,
    /// It is joined to other words, and Max says them together.
    SaidInPart,
    Music,
    Sound,
    Backdrop,
    Picture,
    Posture,
    Answer,
    /// The script asks only whether it is empty.
    Tested,
    /// It is given to the variable that has this folded name.
    Stored(String),
    Other,
}

/// One text in quotation marks.
pub struct Quoted {
    pub text: String,
    pub span: Span,
    /// The name of the part of the script that it is written in.
    pub part: String,
    pub role: Role,
    /// Whether it is the value that a variable is declared with.
    pub is_initial: bool,
    /// Whether it is given to one of the [`ASIDES`].
    pub is_aside: bool,
    /// What Max says before and after it, if it is written as a piece of a line.
    pub context: Option<[String; 2]>,
}

/// One statement that is a command.
pub struct Command {
    pub call: Call,
    pub span: Span,
    pub part: String,
    /// The variable `x`, if the command is inside `if (x) { … }`.
    pub guard: Option<String>,
}

#[derive(Default)]
pub struct Uses {
    /// In the order of the script.
    pub texts: Vec<Quoted>,
    pub commands: Vec<Command>,
    /// The folded names of the variables that the script changes.
    pub assigned: BTreeSet<String>,
    /// What each variable's value is used for, by its folded name.
    variables: BTreeMap<String, BTreeSet<Role>>,
    /// The quoted pieces of each text that is put together during play, and what it is used for.
    joined: Vec<(Vec<String>, Role)>,
    /// The form's name for the state that is being read.
    state: Option<String>,
    /// The guard of the commands that are being read.
    guard: Option<String>,
}

impl Uses {
    /// A state is known by the heading that `heading_over` finds for it, or else by its own name.
    pub fn of(items: &[Item], heading_over: impl Fn(Span) -> Option<String>) -> Self {
        let mut uses = Self::default();
        for item in items {
            uses.state = match &item.kind {
                ItemKind::State { name, .. } => {
                    heading_over(item.span).or(name.as_ref().map(|name| name.text.clone()))
                }
                _ => None,
            };
            uses.read_items(std::slice::from_ref(item));
        }
        uses
    }

    /// Whether the script might put together the name of the file at `path`, for use in `role`.
    pub fn can_join(&self, path: &str, role: &Role) -> bool {
        self.joined.iter().any(|(pieces, used_as)| {
            let fits = pieces.iter().all(|it| path.contains(&it.to_lowercase()));
            !pieces.is_empty() && fits && self.ends_of(used_as).contains(role)
        })
    }

    /// All that a value in this role ends up being used for.
    pub fn ends_of(&self, role: &Role) -> Vec<Role> {
        let mut roles = self.roles_from(role);
        roles.retain(|role| !matches!(role, Role::Stored(_) | Role::Tested));
        roles
    }

    /// Whether the script asks if this variable's value is empty, and so is ready for it to be.
    pub fn is_tested(&self, variable: &str) -> bool {
        let roles = self.roles_from(&Role::Stored(fold(variable)));
        roles.contains(&Role::Tested)
    }

    /// `role`, and the roles that a value in it passes on to, in order.
    fn roles_from(&self, role: &Role) -> Vec<Role> {
        let mut met = BTreeSet::new();
        let mut waiting = vec![role];
        while let Some(role) = waiting.pop() {
            if met.insert(role)
                && let Role::Stored(name) = role
            {
                waiting.extend(self.variables.get(name).into_iter().flatten());
            }
        }
        met.into_iter().cloned().collect()
    }

    /// The texts that end up in this role, whatever else they are used for.
    pub fn texts_used_as(&self, role: Role) -> impl Iterator<Item = &Quoted> {
        let texts = self.texts.iter().filter(|quoted| !quoted.text.is_empty());
        texts.filter(move |quoted| self.ends_of(&quoted.role).contains(&role))
    }

    fn read_items(&mut self, items: &[Item]) {
        for item in items {
            match &item.kind {
                ItemKind::Variable { name, value } => {
                    let first = self.texts.len();
                    self.read(value, Role::Stored(fold(&name.text)));
                    for quoted in &mut self.texts[first..] {
                        quoted.is_initial = true;
                    }
                }
                ItemKind::State { body, .. } => self.read_items(body),
                ItemKind::Rule {
                    condition, body, ..
                } => {
                    self.read(condition, Role::Tested);
                    self.read_items(body);
                }
                ItemKind::Assign {
                    target,
                    operator,
                    value,
                } => {
                    let name = fold(&target.text);
                    self.assigned.insert(name.clone());
                    let role = match operator {
                        None => Role::Stored(name),
                        Some(_) => Role::Other,
                    };
                    self.read(value, role);
                }
                ItemKind::Call(call) => {
                    self.commands.push(Command {
                        call: call.clone(),
                        span: item.span,
                        part: self.part(),
                        guard: self.guard.clone(),
                    });
                    self.read_call(call);
                }
                ItemKind::If { arms, otherwise } => {
                    for (condition, body) in arms {
                        self.read(condition, Role::Tested);
                        let outer = self.guard.clone();
                        if let ExprKind::Name(name) = &condition.kind {
                            self.guard = Some(name.text.clone());
                        }
                        self.read_items(body);
                        self.guard = outer;
                    }
                    self.read_items(otherwise.as_deref().unwrap_or_default());
                }
            }
        }
    }

    fn read(&mut self, expr: &Expr, role: Role) {
        match &expr.kind {
            ExprKind::Literal(Value::Text(text)) => self.note(text, expr.span, role, None),
            ExprKind::Name(name) => {
                let roles = self.variables.entry(fold(&name.text)).or_default();
                roles.insert(role);
            }
            ExprKind::Call(call) => self.read_call(call),
            ExprKind::Brackets(inner) => self.read(inner, role),
            ExprKind::Not(inner) => self.read(inner, Role::Tested),
            ExprKind::Negate(inner) => self.read(inner, Role::Other),
            ExprKind::Chain(first, links) => self.read_chain(first, links, role),
            ExprKind::Literal(_) | ExprKind::Missing => {}
        }
    }

    fn read_call(&mut self, call: &Call) {
        let first = self.texts.len();
        for (index, argument) in call.arguments.iter().enumerate() {
            self.read(argument, role_of_argument(&call.name.text, index));
        }
        if ASIDES.iter().any(|word| same_text(word, &call.name.text)) {
            for quoted in &mut self.texts[first..] {
                quoted.is_aside = true;
            }
        }
    }

    fn read_chain(&mut self, first: &Expr, links: &[(Operator, Span, Expr)], role: Role) {
        if let [(Operator::Equal | Operator::NotEqual, _, second)] = links {
            self.read_compared(first, second);
            self.read_compared(second, first);
            return;
        }
        let mut pieces = vec![first];
        pieces.extend(links.iter().map(|(_, _, piece)| piece));
        if role == Role::Said && links.iter().all(|link| link.0 == Operator::Add) {
            self.read_joined_line(&pieces);
            return;
        }
        let quoted = pieces.iter().filter_map(|piece| text_of(piece));
        self.joined.push((quoted.map(String::from).collect(), role));
        let is_logic = matches!(links.first(), Some((Operator::And | Operator::Or, ..)));
        for piece in pieces {
            self.read(piece, if is_logic { Role::Tested } else { Role::Other });
        }
    }

    fn read_compared(&mut self, expr: &Expr, with: &Expr) {
        let with = with.bare();
        if text_of(with) == Some("") || with.kind == ExprKind::Literal(Value::Null) {
            self.read(expr, Role::Tested);
            return;
        }
        let word = match &with.kind {
            ExprKind::Name(name) | ExprKind::Call(Call { name, .. }) => word(&name.text),
            _ => None,
        };
        let domain = word.and_then(|word| word.domain.as_deref());
        self.read(expr, role_of_domain(domain));
    }

    fn read_joined_line(&mut self, pieces: &[&Expr]) {
        let shown = |pieces: &[&Expr]| -> String {
            let texts = pieces.iter().map(|piece| text_of(piece).unwrap_or(VARIES));
            texts.collect()
        };
        for (index, piece) in pieces.iter().enumerate() {
            match text_of(piece) {
                Some(text) => {
                    let context = [shown(&pieces[..index]), shown(&pieces[index + 1..])];
                    self.note(text, piece.span, Role::SaidInPart, Some(context));
                }
                None => self.read(piece, Role::SaidInPart),
            }
        }
    }

    fn note(&mut self, text: &str, span: Span, role: Role, context: Option<[String; 2]>) {
        self.texts.push(Quoted {
            text: text.into(),
            span,
            part: self.part(),
            role,
            is_initial: false,
            is_aside: false,
            context,
        });
    }

    fn part(&self) -> String {
        self.state.as_deref().unwrap_or(OUTSIDE_STATES).into()
    }
}

/// The text, if `expr` is one in quotation marks.
pub fn text_of(expr: &Expr) -> Option<&str> {
    match &expr.kind {
        ExprKind::Literal(value) => value.as_text(),
        _ => None,
    }
}

fn role_of_argument(name: &str, index: usize) -> Role {
    let Some(word) = word(name) else {
        return Role::Other;
    };
    match word.name.as_str() {
        "MaxSays" | "SpeakAsync" => Role::Said,
        "PlayMusic" => Role::Music,
        "ShowBackdrop" => Role::Backdrop,
        _ => {
            let param = word.params.get(index).or(word.params.last());
            role_of_domain(param.and_then(|param| param.domain.as_deref()))
        }
    }
}

fn role_of_domain(domain: Option<&str>) -> Role {
    match domain {
        Some("Poses") => Role::Posture,
        Some("Pictures") => Role::Picture,
        Some("Sounds") => Role::Sound,
        Some("Words") => Role::Answer,
        _ => Role::Other,
    }
}

fn word(name: &str) -> Option<&'static Word> {
    static VOCABULARY: LazyLock<Vocabulary> = LazyLock::new(|| {
        let sections = game::sections().into_iter();
        Vocabulary::new(sections.flat_map(|(_, words)| words).collect())
    });
    VOCABULARY.words().get(VOCABULARY.id(name)?)
}
