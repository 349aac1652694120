//! The frequency of the mains, which a camera must know to keep the lamps' flicker out.

use anyhow::Result;
use jiff::tz::TimeZone;
use records::DataFolder;
use serde::{Deserialize, Serialize};
use vision::Mains;

/// What the therapist has chosen. Without a choice, the time zone decides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct MainsChoice {
    pub hz: Option<u8>,
}

const FOLDER: &str = "cameras";
const FILE: &str = "mains.json";
const FORMAT: u32 = 1;
const REMEDY: &str = "The time zone decides; choose again under Machine's health";

// Each of these lists holds the beginnings of zones' names.
const SIXTY_HZ: &str = "America/ US/ Canada/ Mexico/ Brazil/ Cuba Atlantic/Bermuda Africa/Monrovia \
    Asia/Manila Asia/Riyadh Asia/Seoul Asia/Taipei Pacific/Chuuk Pacific/Galapagos Pacific/Guam \
    Pacific/Honolulu Pacific/Kosrae Pacific/Kwajalein Pacific/Majuro Pacific/Pago_Pago \
    Pacific/Palau Pacific/Pohnpei Pacific/Saipan Pacific/Tahiti";
const FIFTY_HZ_IN_AMERICA: &str = "Argentina/ Asuncion Barbados Buenos_Aires Cayenne Coyhaique \
    Danmarkshavn Dominica Grenada Guadeloupe Jamaica La_Paz Martinique Miquelon Montevideo Nuuk \
    Punta_Arenas Santiago Scoresbysund St_Lucia St_Vincent";
/// Japan has both frequencies, and the other zones are not places.
const NO_GUIDE: &str = "Asia/Tokyo Japan Etc/ UTC GMT";

impl MainsChoice {
    /// A damaged file is treated as a missing one.
    pub fn load(data: &DataFolder) -> Self {
        match records::read_json(&data.join(FOLDER).join(FILE), FORMAT, REMEDY) {
            Ok(Some(Self { hz: Some(hz) })) if hz != 50 && hz != 60 => {
                log::warn!("{FILE} gives {hz} Hz, which is neither 50 nor 60. {REMEDY}");
                Self::default()
            }
            Ok(choice) => choice.unwrap_or_default(),
            Err(error) => {
                log::warn!("{error}");
                Self::default()
            }
        }
    }

    pub fn save(self, data: &DataFolder) -> Result<()> {
        Ok(data.store_json(&data.make(FOLDER)?.join(FILE), FORMAT, &self)?)
    }

    /// The frequency that this choice means on this machine.
    pub fn mains(self) -> Mains {
        match self.hz {
            Some(50) => Mains::Hz50,
            Some(60) => Mains::Hz60,
            _ => TimeZone::system()
                .iana_name()
                .map_or(Mains::Unknown, in_zone),
        }
    }
}

fn in_zone(zone: &str) -> Mains {
    let is_among = |name: &str, list: &str| list.split(' ').any(|start| name.starts_with(start));
    let american_place = zone.strip_prefix("America/").unwrap_or_default();
    if is_among(zone, NO_GUIDE) {
        Mains::Unknown
    } else if is_among(zone, SIXTY_HZ) && !is_among(american_place, FIFTY_HZ_IN_AMERICA) {
        Mains::Hz60
    } else {
        Mains::Hz50
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_time_zone_tells_the_mains_unless_it_has_both_or_is_no_place() {
        let cases = [
            (
                Mains::Hz50,
                "Europe/Madrid Asia/Kolkata America/Santiago America/Argentina/Salta",
            ),
            (
                Mains::Hz60,
                "America/Chicago America/Santo_Domingo Asia/Seoul Pacific/Honolulu",
            ),
            (Mains::Unknown, "Asia/Tokyo UTC Etc/GMT+5"),
        ];
        for (mains, zones) in cases {
            for zone in zones.split(' ') {
                assert_eq!(in_zone(zone), mains, "{zone}");
            }
        }
    }

    #[test]
    fn a_choice_is_kept_and_a_senseless_one_is_ignored() {
        let folder = tempfile::tempdir().unwrap();
        let data = DataFolder::new(folder.path().into());
        for (hz, mains) in [(50, Mains::Hz50), (60, Mains::Hz60)] {
            MainsChoice { hz: Some(hz) }.save(&data).unwrap();
            assert_eq!(MainsChoice::load(&data).mains(), mains);
        }
        MainsChoice { hz: Some(55) }.save(&data).unwrap();
        assert_eq!(MainsChoice::load(&data), MainsChoice::default());
    }
}
