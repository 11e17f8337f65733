_version: 2
attention:
  en: "DSH Vacuum needs your attention"
  zh-CN: "DSH Vacuum 需要你处理"
tray.clean:
  en: "Clean idle sessions"
  zh-CN: "清理空闲会话"
tray.dry-run:
  en: "Dry run"
  zh-CN: "试运行（不改动）"
tray.open:
  en: "Open"
  zh-CN: "打开窗口"
tray.pause:
  en: "Pause automatic cleaning"
  zh-CN: "暂停自动清理"
tray.quit:
  en: "Quit"
  zh-CN: "退出"
tray.no-run:
  en: "No run yet"
  zh-CN: "尚未运行"
tray.idle:
  en: "Idle"
  zh-CN: "空闲"
tray.paused:
  en: "Automatic cleaning is paused"
  zh-CN: "自动清理已暂停"
tray.working:
  en: "Working…"
  zh-CN: "正在处理…"
tray.attention:
  en: "Needs attention"
  zh-CN: "需要处理"
tray.ask.question:
  en: "Your settings turn cleaning off, or allow only previews. Clean this once anyway?"
  zh-CN: "当前设置已关闭清理，或只允许试运行。仍要清理一次吗？"
tray.ask.yes:
  en: "Clean"
  zh-CN: "清理"
tray.ask.no:
  en: "Cancel"
  zh-CN: "取消"
tray.free:
  en: "Free the backups' space…"
  zh-CN: "腾出备份占用的空间…"
tray.last-run:
  en: "Last run: %{result}"
  zh-CN: "上次运行：%{result}"
pick-home:
  en: "Choose a DSH home"
  zh-CN: "选择 DSH 主目录"
pick-export:
  en: "Export the conversation"
  zh-CN: "导出对话"
run.cancelled:
  en: "The run was cancelled"
  zh-CN: "已取消运行"
run.real.none:
  en: "No session was cleaned"
  zh-CN: "没有清理任何会话"
run.dry.none:
  en: "Dry run: no session can be cleaned now"
  zh-CN: "试运行：目前没有可清理的会话"
run.real.handled.one:
  en: "%{count} session is %{size} smaller"
  zh-CN: "%{count} 个会话共缩小了 %{size}"
run.real.handled.other:
  en: "%{count} sessions are %{size} smaller"
  zh-CN: "%{count} 个会话共缩小了 %{size}"
run.dry.handled.one:
  en: "Dry run: %{count} session can shrink by %{size}"
  zh-CN: "试运行：%{count} 个会话可节省 %{size}"
run.dry.handled.other:
  en: "Dry run: %{count} sessions can shrink by %{size}"
  zh-CN: "试运行：%{count} 个会话可节省 %{size}"
run.waiting.one:
  en: "%{count} session can shrink by %{size} once DSH is closed"
  zh-CN: "关闭 DSH 后，%{count} 个会话可节省 %{size}"
run.waiting.other:
  en: "%{count} sessions can shrink by %{size} once DSH is closed"
  zh-CN: "关闭 DSH 后，%{count} 个会话可节省 %{size}"
run.backups:
  en: "Deleting the backups frees %{size}."
  zh-CN: "删除备份后才会腾出空间，共 %{size}。"
run.real.swept.one:
  en: "Deleted %{count} old spill file (%{size})."
  zh-CN: "已删除 %{count} 个过期的工具输出临时文件（%{size}）。"
run.real.swept.other:
  en: "Deleted %{count} old spill files (%{size})."
  zh-CN: "已删除 %{count} 个过期的工具输出临时文件（%{size}）。"
run.dry.swept.one:
  en: "A clean would delete %{count} old spill file (%{size})."
  zh-CN: "清理时将删除 %{count} 个过期的工具输出临时文件（%{size}）。"
run.dry.swept.other:
  en: "A clean would delete %{count} old spill files (%{size})."
  zh-CN: "清理时将删除 %{count} 个过期的工具输出临时文件（%{size}）。"
run.deleted-backups.one:
  en: "Deleted %{count} old backup (%{size})."
  zh-CN: "已删除 %{count} 个过期备份（%{size}）。"
run.deleted-backups.other:
  en: "Deleted %{count} old backups (%{size})."
  zh-CN: "已删除 %{count} 个过期备份（%{size}）。"
run.needs-fix.one:
  en: "%{count} session needs a fix. Open the window to see it."
  zh-CN: "%{count} 个会话需要修复，请打开窗口查看。"
run.needs-fix.other:
  en: "%{count} sessions need a fix. Open the window to see them."
  zh-CN: "%{count} 个会话需要修复，请打开窗口查看。"
run.failed.one:
  en: "%{count} session could not be cleaned."
  zh-CN: "%{count} 个会话清理失败。"
run.failed.other:
  en: "%{count} sessions could not be cleaned."
  zh-CN: "%{count} 个会话清理失败。"
run.displaced.one:
  en: "%{count} earlier backup holds turns that its session lacks, and was kept."
  zh-CN: "%{count} 个旧备份含有会话中没有的对话，已保留。"
run.displaced.other:
  en: "%{count} earlier backups hold turns that their sessions lack, and were kept."
  zh-CN: "%{count} 个旧备份含有会话中没有的对话，已保留。"
run.healed.one:
  en: "%{count} session was broken by a DSH that we could not see, and was rebuilt with no turn lost."
  zh-CN: "%{count} 个会话曾被检测不到的 DSH 写坏，现已重建，没有丢失对话。"
run.healed.other:
  en: "%{count} sessions were broken by a DSH that we could not see, and were rebuilt with no turn lost."
  zh-CN: "%{count} 个会话曾被检测不到的 DSH 写坏，现已重建，没有丢失对话。"
run.dangerous.one:
  en: "%{count} session is big enough to crash DSH."
  zh-CN: "%{count} 个会话过大，可能导致 DSH 崩溃。"
run.dangerous.other:
  en: "%{count} sessions are big enough to crash DSH."
  zh-CN: "%{count} 个会话过大，可能导致 DSH 崩溃。"
run.in-use.one:
  en: "%{count} session is in use and has to wait."
  zh-CN: "%{count} 个会话正在使用，暂时无法清理。"
run.in-use.other:
  en: "%{count} sessions are in use and have to wait."
  zh-CN: "%{count} 个会话正在使用，暂时无法清理。"
run.left.one:
  en: "%{count} more session can shrink."
  zh-CN: "还有 %{count} 个会话可以清理。"
run.left.other:
  en: "%{count} more sessions can shrink."
  zh-CN: "还有 %{count} 个会话可以清理。"
run.sweep-failures.one:
  en: "%{count} spill file could not be deleted."
  zh-CN: "%{count} 个工具输出临时文件未能删除。"
run.sweep-failures.other:
  en: "%{count} spill files could not be deleted."
  zh-CN: "%{count} 个工具输出临时文件未能删除。"
watch.crossed.one:
  en: "%{count} session has grown enough to clean"
  zh-CN: "%{count} 个会话已达到清理条件"
watch.crossed.other:
  en: "%{count} sessions have grown enough to clean"
  zh-CN: "%{count} 个会话已达到清理条件"
watch.dangerous.one:
  en: "%{count} session is big enough to crash DSH"
  zh-CN: "%{count} 个会话过大，可能导致 DSH 崩溃"
watch.dangerous.other:
  en: "%{count} sessions are big enough to crash DSH"
  zh-CN: "%{count} 个会话过大，可能导致 DSH 崩溃"
watch.after-exit:
  en: "Cleaning starts when you close DSH."
  zh-CN: "关闭 DSH 后会自动清理。"
watch.when-idle:
  en: "Cleaning starts once nothing more is written."
  zh-CN: "停止写入后会自动清理。"
watch.by-hand:
  en: "Automatic cleaning is on hold. Open DSH Vacuum to clean."
  zh-CN: "目前不会自动清理，请打开 DSH Vacuum 手动清理。"
watch.newer-format.what:
  en: "DSH now writes a newer log format"
  zh-CN: "DSH 已改用更新的日志格式"
watch.newer-format.next:
  en: "Such sessions are left untouched. Update DSH Vacuum to clean them."
  zh-CN: "这类会话会保持原样。请更新 DSH Vacuum 后再清理。"
advice.dsh-running.guessed:
  en: "If it is DSH, close it. If it is not, say so in Settings."
  zh-CN: "如果它是 DSH，请先关闭；如果不是，请在设置中标记。"
advice.dsh-running.uninspectable:
  en: "If it is DSH, close it. If it is not, say so in Settings."
  zh-CN: "如果它是 DSH，请先关闭；如果不是，请在设置中标记。"
advice.dsh-running.known:
  en: "Close DSH, then try again."
  zh-CN: "请关闭 DSH 后重试。"
advice.remote-home:
  en: "Close DSH there, then clean from the window."
  zh-CN: "请先关闭那边的 DSH，再从窗口清理。"
advice.too-few-fragments:
  en: "It can be cleaned once it has grown. The threshold is in Settings, under Advanced."
  zh-CN: "等它再大一些就可以清理。清理条件可在“设置 > 高级”中调整。"
advice.low-ratio:
  en: "It can be cleaned once it has grown. The threshold is in Settings, under Advanced."
  zh-CN: "等它再大一些就可以清理。清理条件可在“设置 > 高级”中调整。"
advice.streams-off:
  en: "Turn on “Clean newer formats too” in Settings, under Advanced."
  zh-CN: "请在“设置 > 高级”中打开“同时清理较新的格式”。"
advice.no-such-session:
  en: "Refresh, then try again."
  zh-CN: "请刷新后重试。"
advice.no-such-entry:
  en: "Refresh, then try again."
  zh-CN: "请刷新后重试。"
advice.log-needs-backup:
  en: "Fix the session first."
  zh-CN: "请先修复这个会话。"
advice.current-unsound:
  en: "Fix the session first."
  zh-CN: "请先修复这个会话。"
advice.ambiguous-session:
  en: "Fix the duplicate first."
  zh-CN: "请先修复重复的会话。"
advice.missing-at-variable:
  en: "Correct DSH_HOME, or choose a home."
  zh-CN: "请更正 DSH_HOME，或手动选择主目录。"
advice.missing-at-default:
  en: "Start DSH once, or choose its home."
  zh-CN: "请先启动一次 DSH，或手动选择它的主目录。"
advice.not-a-folder:
  en: "Choose the folder that holds DSH's sessions folder."
  zh-CN: "请选择 sessions 文件夹所在的目录。"
advice.missing:
  en: "Choose the folder that holds DSH's sessions folder."
  zh-CN: "请选择 sessions 文件夹所在的目录。"
error.no-home.what:
  en: "No DSH home was found."
  zh-CN: "没有找到 DSH 主目录。"
error.no-home.next:
  en: "Open the window and choose one."
  zh-CN: "请打开窗口选择一个。"
error.not-a-home.what:
  en: "%{detail} has no sessions folder, so it is not a DSH home."
  zh-CN: "%{detail} 中没有 sessions 文件夹，不是 DSH 主目录。"
error.not-a-home.next:
  en: "Choose the folder that holds the sessions folder. It is usually called .dsh."
  zh-CN: "请选择 sessions 文件夹所在的目录，它通常名为 .dsh。"
error.not-in-demo.what:
  en: "The demo changes nothing outside its own sample folder."
  zh-CN: "演示模式不会改动示例文件夹以外的任何内容。"
error.not-in-demo.next:
  en: "Start the app without --demo to do this."
  zh-CN: "如需此操作，请不带 --demo 启动应用。"
error.out-of-date.what:
  en: "Things have changed since the window last looked."
  zh-CN: "窗口显示的内容已过时。"
error.out-of-date.next:
  en: "Refresh, then try again."
  zh-CN: "请刷新后重试。"
error.no-webview.what:
  en: "The window needs Microsoft Edge WebView2, which this computer lacks. Cleaning still works, by itself and from the tray icon."
  zh-CN: "窗口需要 Microsoft Edge WebView2，但这台电脑上没有安装。自动清理和托盘图标仍可正常使用。"
error.no-webview.next:
  en: "Install it from developer.microsoft.com/microsoft-edge/webview2, then quit DSH Vacuum and start it again."
  zh-CN: "请从 developer.microsoft.com/microsoft-edge/webview2 安装，然后退出并重新启动 DSH Vacuum。"
error.no-window.what:
  en: "The window cannot open: %{detail}"
  zh-CN: "无法打开窗口：%{detail}"
error.no-window.next:
  en: "The tray icon still cleans. Quit DSH Vacuum and start it again."
  zh-CN: "托盘图标仍可用于清理。请退出并重新启动 DSH Vacuum。"
error.no-command-line.what:
  en: "The tool needs the command-line program, which is not at %{detail}."
  zh-CN: "该工具需要命令行程序，但 %{detail} 不存在。"
error.no-command-line.next:
  en: "Install dsh-vacuum beside this app."
  zh-CN: "请把 dsh-vacuum 安装到本应用所在的文件夹。"
error.autostart.what:
  en: "Start at login cannot be set: %{detail}"
  zh-CN: "无法设置开机启动：%{detail}"
error.autostart.next:
  en: "Add DSH Vacuum to the startup programs in your system's settings, with --tray."
  zh-CN: "请在系统设置的启动项中添加 DSH Vacuum，并加上 --tray 参数。"
error.reveal.what:
  en: "The file manager did not open to show %{detail}."
  zh-CN: "未能在文件管理器中显示 %{detail}。"
error.reveal.next:
  en: "Open the folder by hand."
  zh-CN: "请手动打开该文件夹。"
error.browser.what:
  en: "The browser did not open."
  zh-CN: "未能打开浏览器。"
error.browser.next:
  en: "Open %{detail} by hand."
  zh-CN: "请手动访问 %{detail}。"
error.preferences.what:
  en: "Your choice holds for now, but cannot be saved: %{detail}"
  zh-CN: "你的选择已生效，但无法保存：%{detail}"
error.preferences.next:
  en: "Check that the disk has room and that you may write to the folder."
  zh-CN: "请确认磁盘还有空间，并且你有权写入该文件夹。"
error.internal.what:
  en: "DSH Vacuum had an internal error. %{detail}"
  zh-CN: "DSH Vacuum 发生内部错误。%{detail}"
error.internal.next:
  en: "Every log is still whole. Try again, or restart DSH Vacuum."
  zh-CN: "所有日志都完好无损。请重试，或重启 DSH Vacuum。"
error.cannot-start.what:
  en: "DSH Vacuum cannot start: %{detail}"
  zh-CN: "DSH Vacuum 无法启动：%{detail}"
error.cannot-start.next:
  en: "Nothing was changed. Put this right, then start it again."
  zh-CN: "没有改动任何文件。请解决这个问题后重新启动。"
plan.carried.one:
  en: "%{count} later turn is carried over."
  zh-CN: "之后的 %{count} 轮对话会一并保留。"
plan.carried.other:
  en: "%{count} later turns are carried over."
  zh-CN: "之后的 %{count} 轮对话会一并保留。"
plan.rescue:
  en: "It is cleaned at once, so that DSH has the memory to open it."
  zh-CN: "立即清理，以免 DSH 打开它时内存不足。"
