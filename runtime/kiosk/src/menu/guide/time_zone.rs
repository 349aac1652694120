//! The time zone, by its region and then its city.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use anyhow::{Result, anyhow};
use records::tr_format;
use records::translation::tr;

use super::unless_back;
use crate::guide_step::GuideStep;
use crate::menu::Menu;
use crate::prompter::panel;
use crate::service::{self, StartSetting};

struct City {
    name: String,
    country: String,
    /// The zone's IANA name.
    zone: String,
}

impl Menu {
    pub(super) fn ask_for_time_zone(&mut self) -> Result<()> {
        if !service::is_running() {
            return self.leave_to_desktop(GuideStep::TimeZone);
        }
        let present = StartSetting::TimeZone.chosen(&self.data);
        let name = present
            .as_deref()
            .unwrap_or(tr("the system's"))
            .replace('_', " ");
        let lines = [
            tr(
                "Where is this wall? Reports give the time of each session in this zone, and summer \
                 time follows by itself.",
            ),
            tr("A zone is named after a large city. Take one in your country that has your time."),
        ];
        let rows = [(tr("Keep it"), name.as_str()), (tr("Choose another"), "")];
        while self
            .prompter
            .choose_or_back(panel(tr("Time zone"), &lines, rows))?
            == 1
        {
            if let Some(zone) = unless_back(self.pick_time_zone())? {
                return StartSetting::TimeZone.store(&zone, &self.data);
            }
        }
        // A zone that is kept is stored too, or a restored backup would bring its own.
        match present {
            Some(zone) => StartSetting::TimeZone.store(&zone, &self.data),
            None => Ok(()),
        }
    }

    fn pick_time_zone(&mut self) -> Result<String> {
        let regions = Vec::from_iter(cities_by_region()?);
        loop {
            let rows = regions.iter().map(|(region, _)| (region_label(region), ""));
            let row = self
                .prompter
                .choose_or_back(panel(tr("Which region?"), &[], rows))?;
            let (_, cities) = &regions[row];
            let rows: Vec<_> = cities
                .iter()
                .map(|city| (city.name.as_str(), city.country.as_str()))
                .collect();
            if let Some(row) =
                unless_back(self.prompter.choose_alphabetical(tr("Which city?"), &rows))?
            {
                return Ok(cities[row].zone.clone());
            }
        }
    }
}

fn region_label(region: &str) -> &str {
    match region {
        "Africa" => tr("Africa"),
        "America" => tr("America, North and South"),
        "Antarctica" => tr("Antarctica"),
        "Arctic" => tr("Arctic"),
        "Asia" => tr("Asia"),
        "Atlantic" => tr("Atlantic Ocean"),
        "Australia" => tr("Australia"),
        "Europe" => tr("Europe"),
        "Indian" => tr("Indian Ocean"),
        "Pacific" => tr("Pacific Ocean and New Zealand"),
        other => other,
    }
}

/// Each region's cities, sorted by name. `zone.tab` has at least one for every country.
fn cities_by_region() -> Result<BTreeMap<String, Vec<City>>> {
    let folder = std::env::var_os("TZDIR").unwrap_or("/usr/share/zoneinfo".into());
    let read = |name: &str| std::fs::read_to_string(Path::new(&folder).join(name));
    let zones = read("zone.tab").map_err(|cause| {
        anyhow!(tr_format!(
            "there is no list of time zones ({cause}); install the package tzdata",
            cause
        ))
    })?;
    let countries = read("iso3166.tab").unwrap_or_default();
    let countries: HashMap<_, _> = countries
        .lines()
        .filter_map(|line| line.split_once('\t'))
        .collect();

    let mut regions = BTreeMap::<String, Vec<City>>::new();
    for line in zones.lines().filter(|line| !line.starts_with('#')) {
        let fields: Vec<_> = line.split('\t').collect();
        let [country, _, zone, ..] = fields[..] else {
            continue;
        };
        let parts: Vec<_> = zone.split('/').collect();
        let [region, .., city] = parts[..] else {
            continue;
        };
        regions.entry(region.into()).or_default().push(City {
            name: city.replace('_', " "),
            country: countries.get(country).copied().unwrap_or(country).into(),
            zone: zone.into(),
        });
    }
    for cities in regions.values_mut() {
        cities.sort_by(|a, b| a.name.cmp(&b.name));
    }
    Ok(regions)
}
