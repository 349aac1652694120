//! The thread that writes.

use std::path::PathBuf;

use crossbeam_channel::{Receiver, Sender};
use jiff::Timestamp;

use super::{Order, folder::Folder, is_trial};
use crate::{DataFolder, Error};

pub(super) struct Desk {
    data: DataFolder,
    /// Sessions that the disk has not wholly taken, which are offered again and again. The last may be open.
    folders: Vec<Folder>,
    is_open: bool,
    last_log: Option<PathBuf>,
    receipts: Sender<()>,
    /// Whether the log, and what lies beside it, have been said to be failing.
    has_warned: [bool; 2],
}

/// Of the sessions that a full disk holds up, only so many keep their recordings.
const MOST_HELD: usize = 3;

impl Desk {
    pub fn new(data: DataFolder, receipts: Sender<()>) -> Self {
        Self {
            data,
            folders: Vec::new(),
            is_open: false,
            last_log: None,
            receipts,
            has_warned: [false; 2],
        }
    }

    pub fn work(mut self, inbox: &Receiver<Order>) -> Result<Option<PathBuf>, Error> {
        self.tidy();
        for order in inbox {
            let (is_trial, is_end) = match &order {
                Order::Line(line) => (is_trial(line), line["event"] == "end"),
                _ => (false, false),
            };
            self.take(order);
            self.is_open &= !is_end;
            if is_trial || is_end || inbox.is_empty() {
                self.save().ok();
            }
            if is_trial {
                self.receipts.send(()).ok();
            } else if is_end {
                self.tidy();
            }
        }
        self.save()?;
        Ok(self.last_log)
    }

    fn take(&mut self, order: Order) {
        match (order, self.folders.last_mut().filter(|_| self.is_open)) {
            (Order::Begin(beginning), _) => {
                let mut spare = self.folders.len().saturating_sub(MOST_HELD);
                self.folders.retain_mut(|folder| {
                    let is_spare = spare > 0;
                    spare -= usize::from(is_spare);
                    !is_spare || folder.keep_only_the_log()
                });
                self.folders.push(Folder::new(&self.data, *beginning));
                self.is_open = true;
            }
            (Order::Step(step), Some(folder)) => folder.step(step),
            (Order::Line(line), Some(folder)) => folder.append(&line),
            (Order::Attach(name, bytes), Some(folder)) => folder.attach(name, bytes),
            (_, None) => {}
        }
    }

    /// Fails if any log is not on disk.
    fn save(&mut self) -> Result<(), Error> {
        let (mut failures, mut left) = ([None, None], self.folders.len());
        self.folders.retain_mut(|folder| {
            let (log, rest) = folder.save(&self.data);
            let is_saved = log.is_ok() && rest.is_ok();
            left -= 1;
            if left == 0 {
                self.last_log = Some(folder.log_path(&self.data));
            }
            failures = [
                failures[0].take().or(log.err()),
                failures[1].take().or(rest.err()),
            ];
            let is_done = is_saved && !(self.is_open && left == 0);
            if is_done {
                folder.remove_if_erased(&self.data);
            }
            !is_done
        });
        let subjects = [
            "the log",
            "the log is safe, but the session's replay and photos",
        ];
        for ((failure, has_warned), subject) in
            failures.iter().zip(&mut self.has_warned).zip(subjects)
        {
            if let (Some(cause), false) =
                (failure, std::mem::replace(has_warned, failure.is_some()))
            {
                log::warn!(
                    "{subject} cannot be written ({cause}) and will wait in memory; make room on the disk"
                );
            }
        }
        failures[0].take().map_or(Ok(()), |cause| {
            Err(Error::writing(&self.data.join(""))(cause))
        })
    }

    fn tidy(&self) {
        if let Err(error) = self.data.expire(Timestamp::now()) {
            log::warn!("{error}");
        }
        self.data.put_room_by();
    }
}
