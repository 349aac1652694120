//! The wall's language, and languages to and from a stick.

use std::path::Path;

use anyhow::{Result, bail};
use game::{Language, LanguageFiles};
use records::translation::{Translations, tr};
use records::{tr_count, tr_format};
use runner::languages;

use super::Menu;
use super::page::{Page, as_strs};
use crate::channels::Order;
use crate::prompter::Field;
use crate::stick::language::{LANGUAGES, LanguageFolder, as_code};
use crate::stick::{self, plain_lines};

impl Menu {
    /// Reads the wall's language afresh, and puts it to use on this thread and on the game's.
    pub(super) fn load_language(&mut self) {
        let language = languages::load_or_built_in(self.memory.language(), &self.data);
        self.language = language.unwrap_or_else(Language::usual);
        let translations = Translations::new(self.language.menu.clone());
        translations.use_on_this_thread();
        self.prompter.order(Order::Language(translations));
        self.update_notice();
    }

    /// Sets the wall's language. That ends a session that is paused, as a change of game does.
    pub(super) fn use_language(&mut self, code: &str) -> Result<()> {
        if code == self.memory.language() {
            return Ok(());
        }
        self.memory
            .update(&self.data, |memory| memory.language = Some(code.into()));
        self.load_language();
        self.choice_has_changed = true;
        self.choose_game_written_in(code)
    }

    /// Call this when a language's files may have changed. A session that is paused keeps the
    /// words that it began with.
    pub(super) fn languages_have_changed(&mut self) {
        self.load_language();
        let in_session = self.prompter.status().in_session;
        self.choice_has_changed |= !in_session;
    }

    pub(super) fn show_languages(&mut self) -> Result<()> {
        self.show_page(|menu| Ok(menu.languages_page()))
    }

    fn languages_page(&self) -> Page<'static> {
        let line = tr(
            "The menu is in the wall's language. So are the games, unless the child has a \
             language of their own.",
        );
        let mut page = Page::new(tr("Language"), &[line]);
        let name = self.language.name();
        page.row(tr("The wall's language"), name, Self::choose_language);
        page.row(tr("Save a language to the stick"), "", Self::save_language);
        page.row(tr("Take a language from the stick"), "", |menu| {
            let root = menu.pick_stick()?;
            menu.take_language(&root)
        });
        for code in self.data.own_languages() {
            let name = self.language_name(&code);
            let label = if Language::built_in_codes().any(|built_in| built_in == code) {
                tr_format!("{name}: undo the clinic's corrections", name)
            } else {
                tr_format!("{name}: remove this language", name)
            };
            page.row(label, "", move |menu| menu.remove_language(&code));
        }
        page
    }

    /// Each language's own name for itself, with its code.
    pub(super) fn language_options(&self) -> Vec<(String, String)> {
        let all = languages::list(&self.data).into_iter();
        all.map(|language| (language.name().into(), language.code().into()))
            .collect()
    }

    /// A language that cannot be loaded is called by its code.
    pub(super) fn language_name(&self, code: &str) -> String {
        match languages::load(code, &self.data) {
            Ok(language) => language.name().into(),
            Err(_) => code.into(),
        }
    }

    fn choose_language(&mut self) -> Result<()> {
        let options = self.language_options();
        let current = self.language.code();
        let title = tr("The wall's language");
        let code = self
            .prompter
            .pick(title, &[], options, |option| option == current)?;
        self.use_language(&code)
    }

    fn save_language(&mut self) -> Result<()> {
        let root = self.pick_stick()?;
        let language = self.pick_language_to_save()?;
        let folder = LanguageFolder::on(&root, language.code());
        if folder.exists() {
            let line = tr_format!(
                "The stick has {folder} already. Any changes in it that the wall has not taken \
                 will be lost.",
                folder = folder.place()
            );
            let title = tr("Replace the stick's files?");
            self.prompter
                .confirm(title, &[&line], tr("Yes, replace them"))?;
        }
        self.show_stick_in_use(tr("Saving the language"));
        let mut lacking = Vec::new();
        for game in self.translatable_games() {
            lacking.extend(game.lacks(&language));
        }
        let own_files = self.data.language_files(language.code())?;
        folder.write(&language, &own_files, &lacking)?;
        stick::sync(&root);
        let outcome = tr_format!(
            "The files are in {folder} on the stick. Open games.csv and menu.csv as spreadsheets, \
             and change only their second column. Then choose Take a language from the stick.",
            folder = folder.place()
        );
        self.tell_done(outcome, &[])
    }

    fn pick_language_to_save(&mut self) -> Result<Language> {
        let mut options = Vec::new();
        for language in languages::list(&self.data) {
            options.push((language.name().to_owned(), Some(language)));
        }
        options.push((tr("A new language").into(), None));
        let title = tr("Which language?");
        match self.prompter.pick(title, &[], options, |_| false)? {
            Some(language) => Ok(language),
            None => self.ask_for_new_language(),
        }
    }

    /// A language that has only a code and a name. A region's, such as `es-mx`, has its language's
    /// words too.
    fn ask_for_new_language(&mut self) -> Result<Language> {
        let mut ask = |title, line| {
            self.prompter
                .ask(title, &[line], Field::Text, String::new())
        };
        let example = tr("For example, de for German, or pt-br for the Portuguese of Brazil.");
        let code = as_code(&ask(tr("The language's code"), example)?);
        if !Language::is_code(&code) {
            bail!(tr(
                "a language's code has two or three letters, such as de or pt-br"
            ));
        }
        if languages::codes(&self.data).contains(&code) {
            return languages::load(&code, &self.data);
        }
        let example = tr("As its own speakers write it, such as Deutsch.");
        let name = ask(tr("The language's name"), example)?;
        let mut language =
            Language::new(&code, &LanguageFiles::new()).map_err(anyhow::Error::msg)?;
        language.words.name = name;
        Ok(language)
    }

    pub(super) fn take_language(&mut self, root: &Path) -> Result<()> {
        let folder = self.pick_language_folder(root)?;
        self.show_stick_in_use(tr("Reading the stick"));
        let own_files = self.data.language_files(&folder.code)?;
        let found = match folder.read(&own_files) {
            Ok(found) => found,
            Err(error) => return self.refuse_language(&folder, &error),
        };
        if found.changed_rows > 0 || found.files.contains_key(Language::WORDS_FILE) {
            self.data.store_language(&folder.code, &found.files)?;
            self.languages_have_changed();
        }
        let mut remarks = Vec::new();
        if let Ok(language) = languages::load(&folder.code, &self.data) {
            remarks.extend(self.remark_on_untranslated_games(&language));
        }
        remarks.extend(found.remarks);
        let changes = tr_count!(
            found.changed_rows,
            "1 translation is new or changed",
            "{count} translations are new or changed"
        );
        let name = self.language_name(&folder.code);
        self.tell_done(tr_format!("{name}: {changes}.", name, changes), &remarks)
    }

    fn remark_on_untranslated_games(&self, language: &Language) -> Option<String> {
        let mut games = self.translatable_games();
        games.retain(|game| !game.lacks(language).is_empty());
        if games.is_empty() {
            return None;
        }
        let names: Vec<_> = games.iter().map(|game| game.files.name.as_str()).collect();
        Some(tr_format!(
            "these games stay in English until games.csv has all their lines: {names}",
            names = names.join(", ")
        ))
    }

    fn pick_language_folder(&mut self, root: &Path) -> Result<LanguageFolder> {
        let mut options = Vec::new();
        for folder in LanguageFolder::all_on(root) {
            options.push((folder.place(), folder));
        }
        if options.is_empty() {
            bail!(tr_format!(
                "the stick has no language, which would be in a folder such as {folder}/fr; begin \
                 with Save a language to the stick",
                folder = LANGUAGES
            ));
        }
        self.prompter
            .pick(tr("Which language?"), &[], options, |_| false)
    }

    fn refuse_language(&mut self, folder: &LanguageFolder, error: &anyhow::Error) -> Result<()> {
        let mut lines = vec![tr_format!(
            "Nothing on the wall was changed. Mend this in {folder}, and try again:",
            folder = folder.place()
        )];
        lines.extend(plain_lines(&error.to_string()));
        lines.push(self.wait_for_release().into());
        self.prompter
            .tell(tr("The language has a mistake"), &as_strs(&lines))
    }

    fn remove_language(&mut self, code: &str) -> Result<()> {
        let line = tr_format!(
            "This takes all of the clinic's own words in {name} off the wall. To keep a copy, \
             save the language to a stick first.",
            name = self.language_name(code)
        );
        let title = tr("Remove the clinic's words?");
        self.prompter
            .confirm(title, &[&line], tr("Yes, remove them"))?;
        self.data.remove_language(code)?;
        let has_gone = Language::built_in_codes().all(|built_in| built_in != code);
        if has_gone && self.memory.language() == code {
            self.memory
                .update(&self.data, |memory| memory.language = None);
        }
        self.languages_have_changed();
        Ok(())
    }
}
