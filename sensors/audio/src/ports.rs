//! Turns a description of the cards into loudspeakers and microphones, and chooses among them.
//! Nothing here touches the machine.

mod role;

pub use self::role::Role;
use crate::cards::{Card, Pcm, Screen};
use crate::kind::DeviceKind;

/// A loudspeaker or a microphone, or a socket for one.
#[derive(Clone, Debug)]
pub struct Port {
    /// What the settings store. It holds none of the numbers that change between starts.
    pub id: String,
    /// What a caretaker would call it.
    pub name: String,
    pub role: Role,
    pub card_number: u32,
    pub card_id: String,
    pub pcm_number: u32,
    pub is_usb: bool,
    /// The part of the ID that says what it is.
    model: String,
    /// The part that says where it is. An ID has this, after an "@", only beside an identical twin.
    place: String,
}

/// Every port of one kind, the best first.
pub struct Ports(Vec<Port>);

const TELEVISION_PREFIX: &str = "television:";

impl Ports {
    pub fn of(kind: DeviceKind, cards: &[Card]) -> Self {
        let mut ports = Vec::new();
        for card in cards {
            for pcm in &card.pcms {
                if let Some(role) = Role::of(kind, card, pcm) {
                    ports.push(Port::new(kind, role, card, pcm));
                }
            }
        }
        // A tie is never settled by the cards' numbers, so that every start makes the same choice.
        ports.sort_by(|a, b| (a.role, &a.model, &a.place).cmp(&(b.role, &b.model, &b.place)));
        Self(tell_twins_apart(&ports))
    }

    /// The ports that are worth choosing, the best first.
    pub fn offered(&self) -> impl Iterator<Item = &Port> {
        self.0.iter().filter(|port| port.role != Role::EmptyHdmi)
    }

    /// The port that a stored ID means. ALSA's own `plughw:` names count as IDs too.
    pub fn find(&self, id: &str) -> Option<&Port> {
        let is_exactly = |port: &&Port| {
            id == port.id_with_place() || port.alsa_names().iter().any(|name| name == id)
        };
        if let Some(port) = self.0.iter().find(is_exactly) {
            return Some(port);
        }
        // It may have been moved to another socket.
        let model = id.rsplit_once('@').map_or(id, |(model, _)| model);
        if let Some(port) = self.0.iter().find(|port| port.model == model) {
            return Some(port);
        }
        // A television that has replaced the chosen one takes its place.
        let is_television = |id: &str| id.starts_with(TELEVISION_PREFIX);
        self.0
            .iter()
            .find(|port| is_television(id) && is_television(&port.model))
    }
}

impl Port {
    fn new(kind: DeviceKind, role: Role, card: &Card, pcm: &Pcm) -> Self {
        let eld = card.sockets.elds.get(&pcm.number);
        let screen = eld.and_then(|eld| Screen::parse(eld));
        let on_card = format!("{},{}", card.id, pcm.number);
        let (model, place) = match (&card.usb, &screen) {
            (Some(usb), _) if pcm.number == 0 => (format!("usb:{}", usb.model), usb.socket.clone()),
            (Some(usb), _) => (
                format!("usb:{},{}", usb.model, pcm.number),
                usb.socket.clone(),
            ),
            (None, Some(screen)) if role.is_hdmi() => {
                let name = screen.name.replace('@', " ");
                (format!("{TELEVISION_PREFIX}{name}"), on_card)
            }
            (None, _) => (alsa_name(&card.id, pcm.number), on_card),
        };
        Self {
            id: model.clone(),
            name: friendly_name(kind, role, card, pcm, screen),
            role,
            card_number: card.number,
            card_id: card.id.clone(),
            pcm_number: pcm.number,
            is_usb: card.usb.is_some(),
            model,
            place,
        }
    }

    /// The two names that ALSA opens it by: with the card's ID, and with its number.
    pub fn alsa_names(&self) -> [String; 2] {
        [&self.card_id, &self.card_number.to_string()].map(|card| alsa_name(card, self.pcm_number))
    }

    fn id_with_place(&self) -> String {
        format!("{}@{}", self.model, self.place)
    }
}

/// `plughw:` converts the rate and the format, and works alike on every card. `hdmi:` does neither,
/// and ALSA defines it only for some of the cards that were there when it read its configuration.
fn alsa_name(card: &str, pcm: u32) -> String {
    format!("plughw:CARD={card},DEV={pcm}")
}

/// Gives each port an ID and a name that no other has.
fn tell_twins_apart(ports: &[Port]) -> Vec<Port> {
    let mut distinct = ports.to_vec();
    for (index, port) in distinct.iter_mut().enumerate() {
        let same_model = ports.iter().filter(|other| other.model == port.model);
        if same_model.count() > 1 {
            port.id = port.id_with_place();
        }
        let earlier = ports[..index].iter();
        let namesakes = earlier.filter(|other| other.name == port.name).count();
        if namesakes > 0 {
            port.name = format!("{}, number {}", port.name, namesakes + 1);
        }
    }
    distinct
}

fn friendly_name(
    kind: DeviceKind,
    role: Role,
    card: &Card,
    pcm: &Pcm,
    screen: Option<Screen>,
) -> String {
    let product = &card.name;
    let television = match screen {
        Some(screen) if !screen.name.is_empty() => format!("Television ({})", screen.name),
        _ => "Television".to_owned(),
    };
    let is_speaker = kind == DeviceKind::Speaker;
    let has_phantom = |name: &str| card.sockets.jacks.contains_key(name);
    match role {
        Role::Television => format!("{television}, on HDMI"),
        Role::DisplayPortScreen => format!("{television}, on DisplayPort"),
        Role::UsbLoudspeakers | Role::Speakerphone if is_speaker => {
            format!("USB loudspeakers ({product})")
        }
        Role::UsbAdapter | Role::SocketOnMicrophone if is_speaker => {
            format!("USB headphone socket ({product})")
        }
        Role::UsbLoudspeakers
        | Role::Speakerphone
        | Role::UsbAdapter
        | Role::SocketOnMicrophone
        | Role::UsbMicrophone => format!("USB microphone ({product})"),
        Role::CameraMicrophone => format!("Camera's microphone ({product})"),
        Role::Headset => format!("USB headset ({product})"),
        Role::HeadphoneSocket if has_phantom("Speaker Phantom Jack") => {
            "Headphone socket, or built-in loudspeaker".to_owned()
        }
        Role::HeadphoneSocket | Role::EmptyHeadphoneSocket => "Headphone socket".to_owned(),
        Role::MicrophoneSocket if has_phantom("Internal Mic Phantom Jack") => {
            "Microphone socket, or built-in microphone".to_owned()
        }
        Role::MicrophoneSocket => "Microphone socket".to_owned(),
        Role::BuiltInMicrophone => "Built-in microphone".to_owned(),
        Role::UnknownHdmi => "HDMI socket".to_owned(),
        Role::EmptyHdmi => "HDMI socket with no television".to_owned(),
        Role::Other if is_speaker => format!("Other output ({product}, {})", pcm.name),
        Role::Other => format!("Other input ({product}, {})", pcm.name),
    }
}

#[cfg(test)]
mod tests;
