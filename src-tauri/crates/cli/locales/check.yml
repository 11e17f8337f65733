_version: 2
check.sound:
  en: "No damage was found."
  zh-CN: "没有发现损坏。"
check.damaged:
  en: "Damage found: %{count}."
  zh-CN: "发现 %{count} 处损坏。"
check.repaired:
  en: "Repaired: %{count}."
  zh-CN: "已修复 %{count} 处。"
check.none-left:
  en: "No damage is left."
  zh-CN: "已没有损坏。"
check.left:
  en: "Damage left: %{count}."
  zh-CN: "仍有 %{count} 处损坏。"
check.refused:
  en: "Sessions that a newer DSH refuses: %{count}."
  zh-CN: "新版 DSH 无法打开的会话：%{count} 个。"
check.notes:
  en: "Notes: %{count}."
  zh-CN: "提示：%{count} 条。"
check.command:
  en: "To repair %{count}, run: %{command}"
  zh-CN: "其中 %{count} 处可以修复，请运行：%{command}"
check.group:
  en: "%{meaning} (%{count} like this)"
  zh-CN: "%{meaning}（同类共 %{count} 个）"
check.more:
  en: "and %{count} more; --json lists all"
  zh-CN: "另有 %{count} 个，可用 --json 查看全部"
check.more-subagents:
  en: "and %{count} more subagents; --json lists all"
  zh-CN: "另有 %{count} 个子智能体，可用 --json 查看全部"
check.preview:
  en: "Verified: the repaired log would have %{size}. Turns: %{turns}."
  zh-CN: "已校验：修复后的日志为 %{size}，共 %{turns} 轮对话。"
check.done:
  en: "Repaired. %{done}"
  zh-CN: "已修复。%{done}"
check.not-done:
  en: "Not repaired: %{why}"
  zh-CN: "未修复：%{why}"
check.kept-store:
  en: "The old file is kept as %{path}"
  zh-CN: "原文件保留为 %{path}"
fix.cost:
  en: "%{name}: %{cost}"
  zh-CN: "%{name}：%{cost}"
fix.cost-of-many:
  en: "%{name} and %{count} more: %{cost}"
  zh-CN: "%{name} 及另外 %{count} 个会话：%{cost}"
rescue.done-for-old:
  en: "The DSH that wrote the session can open it now. A newer DSH still refuses what is listed above."
  zh-CN: "写入该会话的 DSH 版本现在可以打开它，但新版 DSH 仍会拒绝上面列出的内容。"
rescue.done-with-note:
  en: "The session is not damaged. Start DSH once you have read the note above."
  zh-CN: "会话没有损坏。请先阅读上面的提示，再启动 DSH。"
run.verdicts:
  en: "Sessions that DSH cannot use, now or after an upgrade: %{count}. Run `dsh-vacuum check`."
  zh-CN: "有 %{count} 个会话现在或升级后无法在 DSH 中正常使用，请运行 `dsh-vacuum check`。"
check.add-for-upgrade:
  en: "If you have upgraded DSH or are about to, add --for-upgrade to the command below."
  zh-CN: "如果已经或准备升级 DSH，请在下面的命令后加上 --for-upgrade。"
