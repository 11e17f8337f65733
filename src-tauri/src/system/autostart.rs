//! Start at login. The system is asked each time, since its own settings can turn it off.

use std::{env, fs};

use auto_launch::{AutoLaunch, AutoLaunchBuilder, Result, WindowsEnableMode};

use crate::text::NAME;

pub fn is_enabled() -> Result<bool> {
    Ok(entry()?.is_enabled()? && !is_hidden())
}

/// A Linux desktop turns an entry off by marking its file, and does not delete it.
fn is_hidden() -> bool {
    let file = env::home_dir().map(|home| home.join(format!(".config/autostart/{NAME}.desktop")));
    let entry = file.and_then(|file| fs::read_to_string(file).ok()).unwrap_or_default();
    cfg!(target_os = "linux") && entry.lines().any(turns_entry_off)
}

fn turns_entry_off(line: &str) -> bool {
    matches!(line.replace(' ', "").as_str(), "Hidden=true" | "X-GNOME-Autostart-enabled=false")
}

pub fn set(enabled: bool) -> Result<()> {
    if enabled { entry()?.enable() } else { entry()?.disable() }
}

fn entry() -> Result<AutoLaunch> {
    AutoLaunchBuilder::new()
        .set_app_name(NAME)
        .set_app_path(&quoted(&env::current_exe()?.to_string_lossy()))
        .set_args(&["--tray"])
        .set_windows_enable_mode(WindowsEnableMode::CurrentUser)
        .build()
}

/// The library pastes the path into a command line as it is, except on macOS.
fn quoted(path: &str) -> String {
    match env::consts::OS {
        "macos" => path.to_owned(),
        "windows" => format!("\"{path}\""),
        _ => desktop_entry_argument(path),
    }
}

/// A desktop entry unescapes backslashes twice: as a value, then as a quoted argument.
fn desktop_entry_argument(path: &str) -> String {
    let escape = |c| match c {
        '\\' => r"\\\\".to_owned(),
        '"' | '`' | '$' => format!(r"\\{c}"),
        '%' => "%%".to_owned(),
        '\n' => r"\n".to_owned(),
        _ => c.to_string(),
    };
    format!("\"{}\"", path.chars().map(escape).collect::<String>())
}

#[test]
fn a_path_stays_one_literal_argument_of_a_desktop_entry() {
    assert_eq!(desktop_entry_argument(r"/opt/my $5 100%\app"), r#""/opt/my \\$5 100%%\\\\app""#);
}
