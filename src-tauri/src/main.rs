//! The tray and the window of DSH Vacuum.

#![windows_subsystem = "windows"]

fn main() -> tauri::Result<()> {
    tauri::Builder::default()
        .setup(|app| {
            tauri::WebviewWindowBuilder::new(app, "main", tauri::WebviewUrl::default())
                .title("DSH Vacuum")
                .build()?;
            Ok(())
        })
        .run(tauri::generate_context!())
}
