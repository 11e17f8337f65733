//! Shows a task's progress on a terminal, and turns Ctrl-C into cancelling it.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Arc, Once};
use std::time::Duration;

use dsh_vacuum_engine::Progress;
use indicatif::{ProgressBar, ProgressStyle};
use parking_lot::Mutex;

use crate::console::Console;
use crate::exit::Exit;

const TEMPLATE: &str = "{bar:32} {percent:>3}%  {decimal_bytes} / {decimal_total_bytes}";

static CURRENT: Mutex<Option<Arc<Progress>>> = Mutex::new(None);

pub fn with_progress<T>(console: &Console, task: impl FnOnce(&Progress) -> T) -> T {
    let progress = Arc::new(Progress::default());
    cancel_on_interrupt(Some(progress.clone()));
    let (running, ended) = channel::<()>();
    let result = std::thread::scope(|scope| {
        let progress = &*progress;
        if !console.json {
            scope.spawn(move || {
                let bar = ProgressBar::no_length();
                bar.set_style(ProgressStyle::with_template(TEMPLATE).unwrap_or(bar.style()));
                while ended.recv_timeout(Duration::from_millis(100))
                    == Err(RecvTimeoutError::Timeout)
                {
                    bar.set_length(progress.bytes_total());
                    bar.set_position(progress.bytes_done());
                }
                bar.finish_and_clear();
            });
        }
        let _running = running;
        task(progress)
    });
    cancel_on_interrupt(None);
    result
}

/// With no task to cancel, or at a second Ctrl-C, the program ends at once, which is also safe.
fn cancel_on_interrupt(progress: Option<Arc<Progress>>) {
    static HANDLER: Once = Once::new();
    *CURRENT.lock() = progress;
    HANDLER.call_once(|| {
        let _ = ctrlc::set_handler(|| match CURRENT.lock().take() {
            Some(progress) => progress.cancel(),
            None => std::process::exit(Exit::Interrupted as i32),
        });
    });
}
