//! Runs SPARQL SELECT queries, over what was stated and what was concluded.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use oxrdf::{Dataset, GraphName, NamedOrBlankNode, Quad, Term};
use spareval::{CancellationToken, QueryEvaluator, QueryResults};
use spargebra::{Query, SparqlParser};

use crate::terms::PREFIXES;
use crate::{Error, Ontology};

const MAX_QUERY_BYTES: usize = 8192;
/// Brackets of all kinds count toward this, and so does `!`, since each can nest.
const MAX_BRACKETS: usize = 100;
const MAX_ROWS: usize = 1_000_000;
const TIME_LIMIT: Duration = Duration::from_secs(10);

impl Ontology {
    /// The rows that `query` selects: IRIs whole, literals as their text, and nothing for what is
    /// unbound. The files' own prefixes, and the usual ones, need no declaring.
    pub fn select(&self, query: &str) -> Result<Vec<Vec<String>>, Error> {
        let text = |term: Option<Term>| match term {
            Some(Term::NamedNode(node)) => node.into_string(),
            Some(Term::Literal(literal)) => literal.value().into(),
            Some(other) => other.to_string(),
            None => String::new(),
        };
        Ok(self
            .rows(query)?
            .into_iter()
            .map(|row| row.into_iter().map(text).collect())
            .collect())
    }

    pub(crate) fn rows(&self, query: &str) -> Result<Vec<Vec<Option<Term>>>, Error> {
        let query = self.parse_select(query)?;
        let dataset = self.dataset();
        let token = CancellationToken::new();
        let evaluator = QueryEvaluator::new().with_cancellation_token(token.clone());
        // This thread cancels a query that takes too long. Dropping `running` ends its wait early.
        let (running, finished) = channel::<()>();
        std::thread::spawn(move || {
            if finished.recv_timeout(TIME_LIMIT) == Err(RecvTimeoutError::Timeout) {
                token.cancel();
            }
        });
        let results = evaluator
            .prepare(&query)
            .execute(&dataset)
            .map_err(|cause| refusal(&cause))?;
        let QueryResults::Solutions(solutions) = results else {
            return Ok(Vec::new());
        };
        let rows: Result<Vec<_>, _> = solutions
            .take(MAX_ROWS + 1)
            .map(|row| row.map(|solution| solution.values().to_vec()))
            .collect();
        drop(running);
        let rows = rows.map_err(|cause| {
            let cause = cause.to_string();
            refusal(&cause.replace("has been cancelled", "takes over ten seconds"))
        })?;
        if rows.len() > MAX_ROWS {
            return Err(refusal(&format!("it gives over {MAX_ROWS} rows")));
        }
        Ok(rows)
    }

    fn parse_select(&self, query: &str) -> Result<Query, Error> {
        let brackets = query.matches(['(', '{', '[', '!']).count();
        if query.len() > MAX_QUERY_BYTES || brackets > MAX_BRACKETS {
            return Err(refusal(&format!(
                "it has over {MAX_QUERY_BYTES} letters or {MAX_BRACKETS} brackets"
            )));
        }
        let mut parser = SparqlParser::new();
        // A later declaration replaces an earlier one, so the standard prefixes win, and after them
        // those of the first file.
        let declared = self
            .prefixes
            .iter()
            .rev()
            .map(|(prefix, iri)| (&**prefix, &**iri));
        for (prefix, iri) in declared.chain(PREFIXES) {
            parser = parser.clone().with_prefix(prefix, iri).unwrap_or(parser);
        }
        let query = parser.parse_query(query).map_err(|cause| refusal(&cause))?;
        if !matches!(query, Query::Select { dataset: None, .. }) {
            return Err(refusal(&"only SELECT is supported, and no FROM"));
        }
        Ok(query)
    }

    /// The store's triples in the form that the evaluator takes. Any that is not valid RDF is left
    /// out.
    fn dataset(&self) -> Dataset {
        let quad = |index: usize| {
            let terms = self
                .store
                .triple(index)
                .map(|id| self.store.term(id).clone());
            let [subject, Term::NamedNode(predicate), object] = terms else {
                return None;
            };
            let subject = NamedOrBlankNode::try_from(subject).ok()?;
            Some(Quad::new(
                subject,
                predicate,
                object,
                GraphName::DefaultGraph,
            ))
        };
        (0..self.store.len()).filter_map(quad).collect()
    }
}

fn refusal(cause: &dyn std::fmt::Display) -> Error {
    let cause: String = cause.to_string().chars().take(200).collect();
    Error(format!(
        "the query cannot be run: {cause}. \
         Write one such as SELECT ?it WHERE {{ ?it a owl:Class }}"
    ))
}
