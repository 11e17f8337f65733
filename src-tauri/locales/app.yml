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
tray.saving:
  en: "%{headline} (%{before} → %{after})"
  zh-CN: "%{headline}（%{before} → %{after}）"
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
  zh-CN: "当前设置已关闭清理，或只允许预览。仍要清理这一次吗？"
tray.ask.yes:
  en: "Clean"
  zh-CN: "清理"
tray.ask.no:
  en: "Cancel"
  zh-CN: "取消"
pick-home:
  en: "Choose a DSH home"
  zh-CN: "选择 DSH 主目录"
run.cancelled:
  en: "The run was cancelled"
  zh-CN: "已取消运行"
run.real.none:
  en: "No session was cleaned"
  zh-CN: "没有清理任何会话"
run.real.handled.one:
  en: "Cleaned %{count} session"
  zh-CN: "已清理 %{count} 个会话"
run.real.handled.other:
  en: "Cleaned %{count} sessions"
  zh-CN: "已清理 %{count} 个会话"
run.real.sizes:
  en: "%{before} → %{after}. The originals are kept until you free them."
  zh-CN: "%{before} → %{after}。原件会一直保留，直到你释放它们。"
run.real.swept:
  en: "Deleted %{files} (%{bytes})."
  zh-CN: "已删除 %{files}（%{bytes}）。"
run.dry.none:
  en: "Dry run: no session can be cleaned now"
  zh-CN: "试运行：目前没有可清理的会话"
run.dry.handled.one:
  en: "Dry run: %{count} session can shrink"
  zh-CN: "试运行：%{count} 个会话可以缩小"
run.dry.handled.other:
  en: "Dry run: %{count} sessions can shrink"
  zh-CN: "试运行：%{count} 个会话可以缩小"
run.dry.sizes:
  en: "%{before} → %{after}. Nothing was changed."
  zh-CN: "%{before} → %{after}。没有做任何改动。"
run.dry.swept:
  en: "A clean would delete %{files} (%{bytes})."
  zh-CN: "清理时将删除 %{files}（%{bytes}）。"
run.spill-files.one:
  en: "%{count} old spill file"
  zh-CN: "%{count} 个过期的溢出文件"
run.spill-files.other:
  en: "%{count} old spill files"
  zh-CN: "%{count} 个过期的溢出文件"
run.healed.one:
  en: "%{count} session was broken by a DSH that we could not see, and was rebuilt with no turn lost."
  zh-CN: "%{count} 个会话被未能发现的 DSH 写坏，现已重建，没有丢失对话。"
run.healed.other:
  en: "%{count} sessions were broken by a DSH that we could not see, and were rebuilt with no turn lost."
  zh-CN: "%{count} 个会话被未能发现的 DSH 写坏，现已重建，没有丢失对话。"
run.troubled.one:
  en: "%{count} session has a problem. Open the window to see it."
  zh-CN: "%{count} 个会话有问题，请打开窗口查看。"
run.troubled.other:
  en: "%{count} sessions have a problem. Open the window to see them."
  zh-CN: "%{count} 个会话有问题，请打开窗口查看。"
run.in-use.one:
  en: "%{count} session is in use and has to wait."
  zh-CN: "%{count} 个会话正在使用，需要等待。"
run.in-use.other:
  en: "%{count} sessions are in use and have to wait."
  zh-CN: "%{count} 个会话正在使用，需要等待。"
run.not-scanned.one:
  en: "%{count} session is left for the next run."
  zh-CN: "%{count} 个会话留待下次处理。"
run.not-scanned.other:
  en: "%{count} sessions are left for the next run."
  zh-CN: "%{count} 个会话留待下次处理。"
run.sweep-failures.one:
  en: "%{count} spill file could not be deleted."
  zh-CN: "%{count} 个溢出文件未能删除。"
run.sweep-failures.other:
  en: "%{count} spill files could not be deleted."
  zh-CN: "%{count} 个溢出文件未能删除。"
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
  en: "Cleaning follows by itself when you close DSH."
  zh-CN: "关闭 DSH 后会自动清理。"
watch.when-idle:
  en: "Cleaning follows by itself once nothing more is written."
  zh-CN: "不再有新的写入后会自动清理。"
watch.by-hand:
  en: "Nothing happens by itself for now. Open DSH Vacuum to clean."
  zh-CN: "目前不会自动清理，请打开 DSH Vacuum 手动清理。"
watch.newer-format.what:
  en: "DSH now writes a newer log format"
  zh-CN: "DSH 已改用更新的日志格式"
watch.newer-format.next:
  en: "Such sessions are left untouched. Update DSH Vacuum to clean them."
  zh-CN: "这类会话会保持原样。请更新 DSH Vacuum 后再清理。"
trouble.no-home.what:
  en: "No DSH home was found."
  zh-CN: "没有找到 DSH 主目录。"
trouble.no-home.next:
  en: "Open the window and choose one."
  zh-CN: "请打开窗口选择一个。"
trouble.not-a-home.what:
  en: "%{detail} has no sessions folder, so it is not a DSH home."
  zh-CN: "%{detail} 中没有 sessions 文件夹，不是 DSH 主目录。"
trouble.not-a-home.next:
  en: "Choose the folder that holds the sessions folder. It is usually called .dsh."
  zh-CN: "请选择 sessions 文件夹所在的目录，它通常名为 .dsh。"
trouble.not-in-demo.what:
  en: "The demo changes nothing outside its own sample folder."
  zh-CN: "演示模式不会改动示例文件夹以外的任何内容。"
trouble.not-in-demo.next:
  en: "Start the app without --demo to do this."
  zh-CN: "如需此操作，请不带 --demo 启动应用。"
trouble.out-of-date.what:
  en: "Things have changed since the window last looked."
  zh-CN: "窗口显示的内容已过时。"
trouble.out-of-date.next:
  en: "Refresh, then try again."
  zh-CN: "请刷新后重试。"
trouble.no-webview.what:
  en: "The window needs Microsoft Edge WebView2, which this computer lacks. Cleaning still works, by itself and from the tray icon."
  zh-CN: "窗口需要 Microsoft Edge WebView2，但这台电脑上没有安装。自动清理和托盘图标仍可正常使用。"
trouble.no-webview.next:
  en: "Install it from developer.microsoft.com/microsoft-edge/webview2, then quit DSH Vacuum and start it again."
  zh-CN: "请从 developer.microsoft.com/microsoft-edge/webview2 安装，然后退出并重新启动 DSH Vacuum。"
trouble.no-window.what:
  en: "The window cannot open: %{detail}"
  zh-CN: "无法打开窗口：%{detail}"
trouble.no-window.next:
  en: "The tray icon still cleans. Quit DSH Vacuum and start it again."
  zh-CN: "托盘图标仍可用于清理。请退出并重新启动 DSH Vacuum。"
trouble.no-command-line.what:
  en: "The tool needs the command-line program, which is not at %{detail}."
  zh-CN: "该工具需要命令行程序，但 %{detail} 不存在。"
trouble.no-command-line.next:
  en: "Install dsh-vacuum beside this app."
  zh-CN: "请把 dsh-vacuum 安装到本应用所在的文件夹。"
trouble.autostart.what:
  en: "Start at login cannot be set: %{detail}"
  zh-CN: "无法设置开机启动：%{detail}"
trouble.autostart.next:
  en: "Add DSH Vacuum to the startup programs in your system's settings, with --tray."
  zh-CN: "请在系统设置的启动项中添加 DSH Vacuum，并加上 --tray 参数。"
trouble.reveal.what:
  en: "The file manager did not open to show %{detail}."
  zh-CN: "未能在文件管理器中显示 %{detail}。"
trouble.reveal.next:
  en: "Open the folder by hand."
  zh-CN: "请手动打开该文件夹。"
trouble.preferences.what:
  en: "Your choice holds for now, but cannot be saved: %{detail}"
  zh-CN: "你的选择已生效，但无法保存：%{detail}"
trouble.preferences.next:
  en: "Check that the disk has room and that you may write to the folder."
  zh-CN: "请确认磁盘还有空间，并且你有权写入该文件夹。"
trouble.internal.what:
  en: "DSH Vacuum met a fault of its own. %{detail}"
  zh-CN: "DSH Vacuum 发生内部错误。%{detail}"
trouble.internal.next:
  en: "Every log is still whole. Try again, and report it if it stays."
  zh-CN: "所有日志仍然完好。请重试；如果仍然出错，请反馈给我们。"
