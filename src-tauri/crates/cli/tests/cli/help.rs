use crate::user::{User, assert_says, printed};

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "only there does a variable set the language")]
fn help_follows_the_language() {
    let user = User::with(&[]);
    assert_says(&user.run(&["--help"], 0), &["Usage: dsh-vacuum", "Exit status"]);
    let chinese =
        |arguments, status| printed(user.command(arguments).env("LANG", "zh_CN.UTF-8"), status);
    assert_says(&chinese(&["--help"], 0), &["用法：dsh-vacuum", "命令:", "退出码", "显示帮助"]);
    assert_says(&chinese(&["backups"], 2), &["用法：dsh-vacuum backups"]);
    for asked in [&["hosts", "dismiss", "-h"][..], &["help", "hosts", "dismiss"]] {
        assert_says(&chinese(asked, 0), &["参数:", "进程号", "全局选项:"]);
    }
}
