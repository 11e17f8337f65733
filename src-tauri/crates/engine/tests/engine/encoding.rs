use std::path::{Component, Path};

use dsh_vacuum_engine::dsh::encoding::{decode_segment, encode_segment, project_key, session_hash};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

#[test]
fn segments_are_spelled_as_dsh_spells_them() {
    for (text, segment) in [
        ("", "~"),
        (".", "~002E"),
        ("..", "~002E~002E"),
        ("~", "~007E"),
        ("../x", "..~002Fx"),
        ("a b", "a~0020b"),
        ("中文", "~4E2D~6587"),
        ("😀", "~D83D~DE00"),
    ] {
        assert_eq!(encode_segment(text), segment);
    }
}

#[test]
fn names_that_dsh_never_writes_do_not_decode() {
    for segment in ["", "a b", "~00", "~0041", "~4e2d", "~D83D", "~中文", ".."] {
        assert_eq!(decode_segment(segment), None, "{segment}");
    }
}

#[test]
fn project_keys_and_hashes_match_dsh() {
    assert_eq!(project_key(r"C:\Users\li\my app"), "--C-Users-li-my~0020app--");
    assert_eq!(project_key(r"D:\项目\"), "--D-~9879~76EE---");
    assert_eq!(project_key("/"), "--root--");
    assert_eq!(project_key("/-a-/b"), "--a--b--");
    assert_eq!(project_key(&"项".repeat(60)), format!("--{}~--", "~9879".repeat(50)));
    assert_eq!(session_hash("session-1"), "84097828fc31");
    assert_eq!(session_hash("会话"), "a63280253f17");
}

fn names() -> impl Strategy<Value = String> {
    prop_oneof![any::<String>(), r"[~./\\:0-9A-F\x00]{0,8}"]
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn encoding_has_an_inverse_and_so_is_injective(name in names()) {
        prop_assert_eq!(decode_segment(&encode_segment(&name)), Some(name));
    }

    #[test]
    fn an_encoded_name_is_one_plain_path_segment(name in names()) {
        let segment = encode_segment(&name);
        let components: Vec<_> = Path::new(&segment).components().collect();
        prop_assert_eq!(components, [Component::Normal(segment.as_ref())]);
        prop_assert!(!segment.contains(['/', '\\', ':', '\0']));
    }
}
