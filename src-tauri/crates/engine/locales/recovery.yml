_version: 2
reason.would-lose-turns:
  what:
    en: "Turns that the session would lack afterwards: %{turns}."
    zh-CN: "之后会话中将缺少 %{turns} 轮对话。"
  next:
    en: "Confirm to go on. They stay on disk in a backup, which can be restored or exported."
    zh-CN: "确认后继续。这些内容仍保留在备份中，可以还原或导出。"
reason.would-lose-turns-or-more:
  what:
    en: "Turns that the session would lack afterwards: %{turns}. A damaged part of the log may hold more."
    zh-CN: "之后会话中将缺少 %{turns} 轮对话，日志损坏的部分里可能还有更多。"
  next:
    en: "Confirm to go on. They stay on disk in a backup, which can be restored or exported."
    zh-CN: "确认后继续。这些内容仍保留在备份中，可以还原或导出。"
reason.would-lose-messages:
  what:
    en: "Messages that the session would lack afterwards: %{messages}."
    zh-CN: "之后会话中将缺少 %{messages} 条消息。"
  next:
    en: "Confirm to go on. They stay on disk in a backup, which can be restored or exported."
    zh-CN: "确认后继续。这些内容仍保留在备份中，可以还原或导出。"
reason.may-lose-turns:
  what:
    en: "Part of the log cannot be read. Any turns in that part would be missing from the session."
    zh-CN: "日志有一部分无法读取。其中如果有对话，将不会出现在会话中。"
  next:
    en: "Confirm to go on. The damaged log is kept as a backup."
    zh-CN: "确认后继续。损坏的日志会作为备份保留。"
reason.holds-turns:
  what:
    en: "This backup holds turns that the session lacks: %{turns}."
    zh-CN: "这个备份里有 %{turns} 轮对话是会话中没有的。"
  next:
    en: "Restore or export it. It is deleted only if you name this one backup."
    zh-CN: "可以还原或导出它。只有单独指定这个备份时才会删除。"
reason.holds-messages:
  what:
    en: "This backup holds messages that the session lacks: %{messages}."
    zh-CN: "这个备份里有 %{messages} 条消息是会话中没有的。"
  next:
    en: "Restore or export it. It is deleted only if you name this one backup."
    zh-CN: "可以还原或导出它。只有单独指定这个备份时才会删除。"
reason.holds-unreadable:
  what:
    en: "This backup has %{bytes} that cannot be read, and that may be turns."
    zh-CN: "这个备份里有 %{bytes} 无法读取，其中可能有对话。"
  next:
    en: "It is deleted only if you name this one backup."
    zh-CN: "只有单独指定这个备份时才会删除。"
reason.no-safe-swap:
  what:
    en: "This drive cannot replace a log of this old format without the risk of losing a write by DSH."
    zh-CN: "在这个磁盘上替换旧格式的日志，可能会丢失 DSH 正在写入的内容。"
  next:
    en: "Move the home to an NTFS drive, or open the session in a current DSH, which upgrades it."
    zh-CN: "请把主目录移到 NTFS 磁盘，或用新版 DSH 打开该会话以完成升级。"
reason.changed-meanwhile:
  what:
    en: "It changed after we had looked at it, so it was left as it is."
    zh-CN: "它在检查之后又发生了变化，因此没有改动。"
  next:
    en: "Try again when the session is idle."
    zh-CN: "请在会话空闲时重试。"
remedy.drop-duplicates:
  what:
    en: "A fix drops what was written twice. No turn is cut."
    zh-CN: "修复会去掉重复写入的内容，不会删除任何对话。"
  next:
    en: "What was written twice was dropped. No turn was cut."
    zh-CN: "已去掉重复写入的内容，没有删除任何对话。"
remedy.keep-readable:
  what:
    en: "A fix keeps the part that can be read, and keeps the damaged log as a backup."
    zh-CN: "修复会保留能读取的部分，损坏的日志留作备份。"
  next:
    en: "The part that could be read was kept."
    zh-CN: "已保留能读取的部分。"
remedy.keep-branch:
  what:
    en: "Two copies of DSH each added turns. A fix keeps the longer branch, and the other stays in a backup."
    zh-CN: "两个 DSH 各自添加了对话。修复会保留较长的一支，另一支留在备份中。"
  next:
    en: "The longer branch was kept. The other is in the backup."
    zh-CN: "已保留较长的一支，另一支在备份中。"
remedy.heal:
  what:
    en: "A fix rebuilds it from %{backup} and what was written since."
    zh-CN: "修复会用 %{backup} 和之后写入的内容重建会话。"
  next:
    en: "It was rebuilt from %{backup} and what was written since."
    zh-CN: "已用 %{backup} 和之后写入的内容重建。"
remedy.close-gap:
  what:
    en: "A fix renumbers what was written after the clean, so that it fits again."
    zh-CN: "修复会为清理之后写入的内容重新编号，使其重新接上。"
  next:
    en: "What was written after the clean was renumbered."
    zh-CN: "已为清理之后写入的内容重新编号。"
remedy.join:
  what:
    en: "A fix joins %{backup} with the later turns of the damaged log."
    zh-CN: "修复会把 %{backup} 和损坏日志中较新的对话接在一起。"
  next:
    en: "%{backup} was joined with the later turns."
    zh-CN: "已把 %{backup} 和较新的对话接在一起。"
remedy.move-folder:
  what:
    en: "It is the only copy, so a fix moves it to %{to}."
    zh-CN: "这是唯一的一份，修复会把它移回 %{to}。"
  next:
    en: "It was moved to %{to}."
    zh-CN: "已移回 %{to}。"
remedy.rename-log:
  what:
    en: "A fix renames it to %{to}."
    zh-CN: "修复会把它改名为 %{to}。"
  next:
    en: "It was renamed to %{to}."
    zh-CN: "已改名为 %{to}。"
remedy.set-aside:
  what:
    en: "No sound log can be made from it or its backups. A fix sets the session aside, from where it can be put back."
    zh-CN: "无法从日志或备份中恢复出可用的会话。修复会把它移出（可恢复）。"
  next:
    en: "The session was set aside, and can be put back."
    zh-CN: "会话已移出，之后可以恢复。"
