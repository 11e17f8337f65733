_version: 2
part.content:
  en: log content
  zh-CN: 日志内容
part.fragments:
  en: removable fragments
  zh-CN: 可清理的碎片
part.backups:
  en: backups
  zh-CN: 备份
part.aside:
  en: set aside
  zh-CN: "已移出的内容"
part.superseded:
  en: "old copies from before an upgrade"
  zh-CN: "升级前的旧日志"
part.archived:
  en: archived sessions
  zh-CN: 已归档的会话
part.empty:
  en: empty sessions
  zh-CN: 空会话
part.attachments:
  en: attachments
  zh-CN: 附件
part.cache:
  en: "DSH's cache"
  zh-CN: DSH 的缓存
part.spill:
  en: "spill files (temporary tool output)"
  zh-CN: "工具输出临时文件"
part.subprocess:
  en: command output
  zh-CN: 命令输出
part.other:
  en: profiles and the rest
  zh-CN: 配置及其他
free.fragments:
  en: "`dsh-vacuum clean`, then `dsh-vacuum backups delete`"
  zh-CN: "`dsh-vacuum clean`，然后 `dsh-vacuum backups delete`"
free.backups:
  en: "`dsh-vacuum backups shrink` or `delete`"
  zh-CN: "`dsh-vacuum backups shrink` 或 `delete`"
free.aside:
  en: "`dsh-vacuum aside delete`"
  zh-CN: "`dsh-vacuum aside delete`"
free.superseded:
  en: "`dsh-vacuum reclaim`"
  zh-CN: "`dsh-vacuum reclaim`"
free.archived:
  en: "`dsh-vacuum aside add --archived`, then `aside delete`"
  zh-CN: "`dsh-vacuum aside add --archived`，然后 `aside delete`"
free.empty:
  en: "`dsh-vacuum aside add --empty`, then `aside delete`"
  zh-CN: "`dsh-vacuum aside add --empty`，然后 `aside delete`"
free.cache:
  en: "`dsh-vacuum aside add --cache`, then `aside delete`"
  zh-CN: "`dsh-vacuum aside add --cache`，然后 `aside delete`"
free.spill:
  en: "`dsh-vacuum spill sweep`"
  zh-CN: "`dsh-vacuum spill sweep`"
free.subprocess:
  en: "`dsh-vacuum spill sweep`"
  zh-CN: "`dsh-vacuum spill sweep`"
list.no-project:
  en: (no project)
  zh-CN: （无项目）
list.more:
  en: and %{count} more
  zh-CN: 还有 %{count} 项
list.total:
  en: "%{size} in all, in %{home} and the temp folder"
  zh-CN: 共 %{size}，位于 %{home} 和临时文件夹
list.freeable:
  en: free up to %{size} with %{how}
  zh-CN: 最多可腾出 %{size}：%{how}
list.unreadable:
  en: "Could not be read, so the figures may be off: %{path}"
  zh-CN: 无法读取，以上数字可能不准：%{path}
spill.group.would-sweep:
  en: "files: %{count}, from %{oldest} to %{newest}; to delete: %{old}"
  zh-CN: "%{count} 个文件，%{oldest} 至 %{newest}；将删除 %{old} 个"
spill.group.swept:
  en: "files: %{count}, from %{oldest} to %{newest}; deleted: %{old}"
  zh-CN: "%{count} 个文件，%{oldest} 至 %{newest}；已删除 %{old} 个"
spill.unknown-session:
  en: a session that this home does not have (%{hash})
  zh-CN: 不属于此主目录的会话（%{hash}）
spill.found:
  en: "Files found: %{count} (%{size})."
  zh-CN: 找到 %{count} 个文件（%{size}）。
spill.would-sweep:
  en: "Dry run. Files to delete: %{count} (%{size}). Empty folders to remove: %{folders}. Days to keep: %{days}."
  zh-CN: 试运行：将删除 %{count} 个超过 %{days} 天的文件（%{size}）和 %{folders} 个空文件夹。
spill.swept:
  en: "Files deleted: %{count} (%{size}). Empty folders removed: %{folders}. Days to keep: %{days}."
  zh-CN: 已删除 %{count} 个超过 %{days} 天的文件（%{size}）和 %{folders} 个空文件夹。
aside.added:
  en: "Set aside: %{count} (%{size})."
  zh-CN: "已移出 %{count} 项（%{size}），可以恢复。"
aside.listed:
  en: "Entries set aside: %{count} (%{size})."
  zh-CN: "共移出了 %{count} 项（%{size}）。"
aside.returned:
  en: "Put back: %{count} (%{size})."
  zh-CN: 已恢复到原位：%{count} 项（%{size}）。
aside.deleted:
  en: "Deleted: %{count} (%{size})."
  zh-CN: 已删除：%{count} 项（%{size}）。
aside.next:
  en: Undo it with `dsh-vacuum aside put-back NAME`, or free the space with `dsh-vacuum aside delete NAME`.
  zh-CN: 可用 `dsh-vacuum aside put-back 名称` 恢复，或用 `dsh-vacuum aside delete 名称` 腾出空间。
aside.refused:
  en: "Left as it is: %{name}"
  zh-CN: 未处理：%{name}
aside.restart:
  en: Restart DSH to see it in its workspace.
  zh-CN: 重启 DSH 后，它会回到原来的工作区。
aside.question:
  en: Delete these entries (%{count}, %{size}) for good? This cannot be undone.
  zh-CN: 要永久删除这 %{count} 项（%{size}）吗？此操作无法撤销。
reclaim.question:
  en: "Delete old copies from before an upgrade (%{count}, %{size})? An older DSH will no longer open these sessions, and this cannot be undone."
  zh-CN: "要删除 %{count} 份升级前的旧日志（%{size}）吗？删除后旧版 DSH 将无法打开这些会话，且无法撤销。"
reclaim.none:
  en: "There is no old copy from before an upgrade."
  zh-CN: "没有升级前的旧日志。"
reclaim.would-free:
  en: "Old copies that can go: %{count} (%{size}). Nothing was changed."
  zh-CN: "可删除 %{count} 份升级前的旧日志（%{size}）。未做任何改动。"
reclaim.freed:
  en: "Old copies deleted: %{count} (%{size})."
  zh-CN: "已删除 %{count} 份升级前的旧日志（%{size}）。"
serve.listening:
  en: POST to %{url} for a preview. Ctrl-C stops the server.
  zh-CN: 向 %{url} 发送 POST 请求即可预览。按 Ctrl-C 停止。
