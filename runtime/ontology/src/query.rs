//! SPARQL SELECT, over what was stated and what was concluded.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use oxrdf::{Dataset, GraphName, NamedOrBlankNode, Quad, Term};
use spareval::{CancellationToken, QueryEvaluator, QueryResults};
use spargebra::{Query, SparqlParser};

use crate::names::PREFIXES;
use crate::{Error, Ontology};

/// In bytes, and in brackets of all kinds.
const LONGEST: usize = 8192;
const MOST_BRACKETS: usize = 100;
const MOST_ROWS: usize = 1_000_000;
const PATIENCE: Duration = Duration::from_secs(10);

impl Ontology {
    /// The rows that `query` selects: IRIs whole, literals as their text, and nothing for what is unbound.
    /// The files' own prefixes, and the usual ones, need no declaring.
    pub fn select(&self, query: &str) -> Result<Vec<Vec<String>>, Error> {
        let text = |term: Option<Term>| match term {
            Some(Term::NamedNode(node)) => node.into_string(),
            Some(Term::Literal(literal)) => literal.value().into(),
            other => other.map(|it| it.to_string()).unwrap_or_default(),
        };
        Ok(self
            .rows(query)?
            .into_iter()
            .map(|row| row.into_iter().map(text).collect())
            .collect())
    }

    pub(crate) fn rows(&self, query: &str) -> Result<Vec<Vec<Option<Term>>>, Error> {
        let refused = |cause: &dyn std::fmt::Display| {
            let cause: String = cause.to_string().chars().take(200).collect();
            Error(format!(
                "the query cannot be run: {cause}. Write one such as SELECT ?it WHERE {{ ?it a owl:Class }}"
            ))
        };
        if query.len() > LONGEST || query.matches(['(', '{', '[', '!']).count() > MOST_BRACKETS {
            return Err(refused(&format!(
                "it has over {LONGEST} letters or {MOST_BRACKETS} brackets"
            )));
        }
        let mut parser = SparqlParser::new();
        for (prefix, iri) in self
            .prefixes
            .iter()
            .rev()
            .map(|(prefix, iri)| (&**prefix, &**iri))
            .chain(PREFIXES)
        {
            parser = parser.clone().with_prefix(prefix, iri).unwrap_or(parser);
        }
        let query = parser.parse_query(query).map_err(|cause| refused(&cause))?;
        if !matches!(query, Query::Select { dataset: None, .. }) {
            return Err(refused(&"only SELECT is supported, and no FROM"));
        }
        let (dataset, token, (finish, finished)) =
            (self.dataset(), CancellationToken::new(), channel::<()>());
        let evaluator = QueryEvaluator::new().with_cancellation_token(token.clone());
        std::thread::spawn(move || {
            (finished.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout))
                .then(|| token.cancel())
        });
        let QueryResults::Solutions(solutions) = evaluator
            .prepare(&query)
            .execute(&dataset)
            .map_err(|cause| refused(&cause))?
        else {
            return Ok(Vec::new());
        };
        let rows: Result<Vec<_>, _> = solutions
            .take(MOST_ROWS + 1)
            .map(|row| row.map(|it| it.values().to_vec()))
            .collect();
        drop(finish);
        let rows = rows.map_err(|cause| {
            refused(
                &cause
                    .to_string()
                    .replace("has been cancelled", "takes over ten seconds"),
            )
        })?;
        if rows.len() > MOST_ROWS {
            Err(refused(&format!("it gives over {MOST_ROWS} rows")))
        } else {
            Ok(rows)
        }
    }

    fn dataset(&self) -> Dataset {
        let quad = |(triple, _): &([u32; 3], _)| match triple.map(|id| self.store.term(id).clone())
        {
            [subject, Term::NamedNode(predicate), object] => Some(Quad::new(
                NamedOrBlankNode::try_from(subject).ok()?,
                predicate,
                object,
                GraphName::DefaultGraph,
            )),
            _ => None,
        };
        self.store.triples.iter().filter_map(quad).collect()
    }
}
