//! Desktop notifications: what they say, and whether they are shown.

pub mod messages;

use self::messages::Message;
use crate::app::App;
use crate::system::notification;
use crate::window;

/// Shows the answer to something that a person asked for, whatever the preferences say.
pub fn answer(app: &'static App, message: Message) {
    if !app.read(|state| state.quitting) {
        notification::show(&message.headline, &message.lines, move || window::open(app));
    }
}

/// Shows news that nobody asked for, if notifications are on.
pub fn announce(app: &'static App, message: Message) {
    if app.read(|state| state.preferences.notifications) {
        answer(app, message);
    }
}
