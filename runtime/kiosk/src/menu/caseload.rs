//! Every child who attends, with the most urgent first.

use anyhow::Result;
use records::report;
use records::translation::{in_english, tr};
use records::{Case, ChildId, Filter, tr_format};

use super::Menu;
use super::page::{Page, as_strs};
use super::papers::Paper;

impl Menu {
    pub(super) fn show_caseload(&mut self) -> Result<()> {
        self.show_page(Self::caseload_page)
    }

    fn caseload_page(&mut self) -> Result<Page<'static>> {
        self.prompter.show_busy(tr("Caseload"), tr("One moment."));
        let today = jiff::ZonedDateTime::now().date();
        let caseload = self.data.caseload(&Filter::default(), today)?;
        let cases = caseload.cases();
        let mut lines = vec![tr_format!(
            "Children who need a look: {count} of {total}.",
            count = cases.iter().filter(|case| case.needs_attention()).count(),
            total = cases.len()
        )];
        if caseload.is_simulated {
            lines.push(tr("All of their sessions are simulated.").into());
        }
        if !caseload.unreadable.is_empty() || !caseload.unreadable_children.is_empty() {
            lines.push(tr("Some profiles or sessions cannot be read, and are left out.").into());
        }

        let mut page = Page::new(tr("Caseload"), &as_strs(&lines));
        page.row(tr("Export this list"), "", Self::export_caseload);
        page.explain(tr("One page to print, with every child's goals."));
        for case in cases {
            let id: ChildId = case.id.parse().map_err(anyhow::Error::msg)?;
            page.row(self.child_label(&id), mark(case), move |menu| {
                menu.show_goals(&id)
            });
            page.explain(&case.reason());
        }
        Ok(page)
    }

    fn export_caseload(&mut self) -> Result<()> {
        self.export_papers("caseload", None, |menu| {
            let options = [tr("Only their codes"), tr("With the children's names")];
            let context = menu.ask_about_names(options)?;
            menu.show_stick_in_use(tr("Exporting"));
            let text = in_english(|| report::caseload(&menu.data, &Filter::default(), &context))?;
            let names = if context.with_names {
                " with names"
            } else {
                ""
            };
            Ok(vec![Paper {
                file_name: "caseload.html".into(),
                text,
                description: format!("the caseload{names}"),
                warning: None,
            }])
        })
    }
}

/// What stands to the right of a child's name.
fn mark(case: &Case) -> String {
    let status = case.status.label();
    match case.review() {
        Some(_) => tr_format!("{status}, review due", status),
        None => status.into(),
    }
}
