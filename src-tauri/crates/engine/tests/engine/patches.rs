use dsh_vacuum_engine::dsh::patches::{OldPlugin, Patches};
use dsh_vacuum_engine::dsh::tool_row::ToolRow;
use dsh_vacuum_engine::support::text::Language;
use saphyr::{LoadableYamlNode, Yaml};

use crate::scratch::{Scratch, explained};

#[test]
fn moved_roots_follow_the_default_ones() {
    let scratch = Scratch::new();
    let moved = scratch.path("else where");
    let profile =
        format!("\u{feff}- id: sessions\r\n  config:\r\n    root: '{}'\r\n", moved.display());
    scratch.write("profiles/web/cordis.patch.yml", profile);
    scratch.write(
        "cordis.patch.yml",
        "- {id: session-persistence-jsonl, config: {root: !!js \"dshHomePath('sessions')\"}}
- insert:
    - id: mine
      name: '@deepseek-ai/dsh-storage-json'
      config:
        root: !!js dshHomePath('data', \"stores\")
- {id: unrelated, config: {root: relative}}",
    );
    let home = scratch.home();
    assert_eq!(home.session_roots(), [scratch.path("sessions"), moved]);
    assert_eq!(home.storage_roots(), [scratch.path("storages"), scratch.path("data/stores")]);
    assert!(!home.has_unknown_storage_root());
}

#[test]
fn a_root_that_only_a_host_can_work_out_is_unknown() {
    for config in [
        "{root: ./stores}",
        "{root: ~/stores}",
        "{root: !!js process.env.STORES}",
        "{root: !!js dshHomePath('a' + 'b')}",
        "!!js load()",
        "{root: [",
    ] {
        let scratch = Scratch::new();
        scratch.write("cordis.patch.yml", format!("- id: storage-json\n  config: {config}\n"));
        assert!(scratch.home().has_unknown_storage_root(), "{config}");
        assert_eq!(scratch.home().storage_roots().len(), 1);
    }
}

#[test]
fn each_profile_has_a_spill_period_unless_the_home_sets_one() {
    let scratch = Scratch::new();
    let periods = || -> Vec<_> {
        Patches::read(scratch.root()).spill_periods().iter().map(|(_, days)| *days).collect()
    };
    let row = |days| format!("- id: spill-local\n  config:\n    cleanupPeriodDays: {days}\n");
    assert_eq!(periods(), [Some(30)]);
    scratch.write("profiles/sdk/cordis.patch.yml", "[]");
    scratch.write("profiles/web/cordis.patch.yml", row("90"));
    assert_eq!(periods(), [Some(30), Some(90)]);
    scratch.write("cordis.patch.yml", row("7"));
    assert_eq!(periods(), [Some(7)]);
    scratch.write("cordis.patch.yml", row("!!js days()"));
    assert_eq!(periods(), [None]);
}

#[test]
fn the_old_plugin_is_found_with_the_lines_to_remove() {
    let scratch = Scratch::new();
    let row =
        "    - id: session-vacuum\n      name: 'file:///plugins/dsh-session-vacuum/lib/index.js'\n";
    let alone =
        scratch.write("cordis.patch.yml", format!("# mine\n- insert:\n{row}\n# next\n- id: x\n"));
    let among = format!("- insert:\n    - {{id: a, name: b}}\n{row}    - {{id: c, name: d}}\n");
    let among = scratch.write("profiles/web/cordis.patch.yml", among);
    let manifest = scratch.write(
        "profiles/sdk/package.json",
        r#"{"dependencies": {"dsh-session-vacuum": "1"},
            "dsh": {"profile": {"bundles": ["@deepseek-ai/dsh-base",
            "dsh-session-vacuum"]}}}"#,
    );
    let found = Patches::read(scratch.root()).old_plugin();
    let [among, alone, manifest] = [among, alone, manifest].map(|path| path.display().to_string());
    assert_eq!(
        found,
        [
            OldPlugin::PatchRow { file: among, first_line: 3, last_line: 4 },
            OldPlugin::PatchRow { file: alone, first_line: 2, last_line: 4 },
            OldPlugin::Bundle { file: manifest, line: 3 },
        ]
    );
    assert!(explained(&found[0]).contains("lines 3 to 4"));
    assert!(explained(&found[2]).contains("line 3"));

    scratch.write("cordis.patch.yml", "- {id: session-vacuum, disabled: true}");
    assert_eq!(Patches::read(scratch.root()).old_plugin(), []);
}

#[test]
fn the_tool_row_quotes_any_path_and_is_not_taken_for_the_old_plugin() {
    let scratch = Scratch::new();
    let program = r"C:\Users\O'Neil 李\new #1\dsh-vacuum.exe";
    for language in [Language::English, Language::Chinese] {
        let row = ToolRow::new(&scratch.home(), program.as_ref(), language);
        assert!(
            row.yaml.contains(&row.file) && row.yaml.contains("mcp__vacuum__clean_session_logs")
        );
        let untagged = row.yaml.replace("!!js", "");
        let patch = Yaml::load_from_str(&untagged).unwrap();
        assert_eq!(patch[0][0]["insert"][0]["config"]["command"].as_str(), Some(program));
        scratch.write("cordis.patch.yml", row.yaml);
        assert_eq!(Patches::read(scratch.root()).old_plugin(), []);
    }
}
