_version: 2
confirm.no-terminal:
  en: "Add --yes to agree."
  zh-CN: "如同意，请加上 --yes。"
run.preview.heading:
  en: "Dry run of %{home}. Nothing is changed."
  zh-CN: "试运行 %{home}，不会做任何改动。"
run.preview.handled:
  en: "Can be cleaned (%{count})"
  zh-CN: "可以清理（%{count}）"
run.preview.healed:
  en: "Can be healed (%{count})"
  zh-CN: "可以自动修复（%{count}）"
run.preview.backups:
  en: "Backups  would hold %{size}; `dsh-vacuum backups delete` then frees that"
  zh-CN: "备份    将占用 %{size}，用 `dsh-vacuum backups delete` 删除备份后才会腾出空间"
run.done.heading:
  en: "Cleaning %{home}"
  zh-CN: "清理 %{home}"
run.done.handled:
  en: "Cleaned (%{count})"
  zh-CN: "已清理（%{count}）"
run.done.healed:
  en: "Healed (%{count})"
  zh-CN: "已自动修复（%{count}）"
run.done.backups:
  en: "Backups  deleting them frees %{size}: `dsh-vacuum backups delete`, or `shrink` to keep the undo"
  zh-CN: "备份    占用 %{size}，删除备份后才会腾出空间：`dsh-vacuum backups delete`；想保留撤销能力可用 `shrink`"
run.no-sessions:
  en: "It has no session logs. If DSH uses another home, name that with --home."
  zh-CN: "这里没有会话日志。如果 DSH 使用的是其他主目录，请用 --home 指定。"
run.below-threshold:
  en: "Nothing to clean (%{count})"
  zh-CN: "无需清理（%{count}）"
run.skipped:
  en: "Skipped (%{count})"
  zh-CN: "已跳过（%{count}）"
run.failed:
  en: "Failed (%{count})"
  zh-CN: "失败（%{count}）"
run.more:
  en: "  and %{count} smaller ones; --all lists them"
  zh-CN: "  另有 %{count} 个更小的会话，可用 --all 列出"
run.possible:
  en: "    It could shrink to %{size}."
  zh-CN: "    可以缩小到 %{size}。"
run.force-hint:
  en: "    To force it, add --force-slim with --session and this id."
  zh-CN: "    如需强制精简，请加上 --force-slim，并用 --session 指定这个 ID。"
run.logs:
  en: "Logs     %{before} → %{after}, %{saved} smaller"
  zh-CN: "日志    %{before} → %{after}，减少 %{saved}"
run.disk:
  en: "Disk     %{change}, until the backups are deleted"
  zh-CN: "磁盘    %{change}（删除备份之前）"
run.cancelled:
  en: "Interrupted, with every log whole. Not scanned: %{count}."
  zh-CN: "已中断，所有日志均完好。未扫描：%{count} 个。"
run.limited:
  en: "The limit was reached. Not scanned: %{count}."
  zh-CN: "已达到数量上限。未扫描：%{count} 个。"
rescue.force:
  en: "Force the Slim, at that risk?"
  zh-CN: "要承担上述风险强制精简吗？"
rescue.done:
  en: "The session is ready. Start DSH."
  zh-CN: "会话已可以使用，请启动 DSH。"
rescue.not-done:
  en: "The session was not rescued, for the reason above."
  zh-CN: "由于上述原因，未能修好这个会话。"
keep.on:
  en: "Never cleaned from now on: %{name}"
  zh-CN: "今后不再清理：%{name}"
keep.off:
  en: "Cleaned again from now on: %{name}"
  zh-CN: "今后恢复清理：%{name}"
restore.question:
  en: "%{loss} Go on?"
  zh-CN: "%{loss}要继续吗？"
restore.preview:
  en: "Would restore %{name} from"
  zh-CN: "将用以下备份还原 %{name}："
restore.done:
  en: "Restored %{name} from"
  zh-CN: "已用以下备份还原 %{name}："
restore.carried:
  en: "Later turns carried over: %{count}."
  zh-CN: "保留了之后的 %{count} 轮对话。"
restore.lost:
  en: "Later turns that only the replaced log has: %{count}."
  zh-CN: "之后的 %{count} 轮对话只存在于被替换的日志中。"
restore.displaced:
  en: "The replaced log is kept as %{path}"
  zh-CN: "被替换的日志保留为 %{path}"
restore.kept:
  en: "The session is now marked \"never clean\". `dsh-vacuum keep --off` removes the mark."
  zh-CN: "该会话已标记为“永不清理”，可用 `dsh-vacuum keep --off` 取消。"
backups.question:
  en: "Backups to delete: %{count}, %{size}. Those cleans can then not be undone. Delete them?"
  zh-CN: "将删除 %{count} 个备份，共 %{size}，之后无法撤销相应的清理。要删除吗？"
backups.undated:
  en: "date unknown"
  zh-CN: "日期未知"
backups.turns:
  en: "turns: %{count}"
  zh-CN: "%{count} 轮"
backups.shrunk:
  en: "shrunk"
  zh-CN: "已压缩"
backups.superseded:
  en: "from before an upgrade"
  zh-CN: "升级前的备份"
backups.none:
  en: "There are no backups."
  zh-CN: "没有备份。"
backups.none-chosen:
  en: "No backup matches."
  zh-CN: "没有符合条件的备份。"
backups.total:
  en: "Backups: %{count}, holding %{size}. Free it with `dsh-vacuum backups shrink` or `delete`."
  zh-CN: "共 %{count} 个备份，占用 %{size}。可用 `dsh-vacuum backups shrink` 或 `delete` 腾出空间。"
backups.would-free:
  en: "This would free %{size}."
  zh-CN: "将腾出 %{size}。"
backups.freed:
  en: "Freed %{size}."
  zh-CN: "已腾出 %{size}。"
