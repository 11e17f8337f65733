_version: 2
aside.scheduled:
  what:
    en: Session %{id} has an active schedule.
    zh-CN: 会话 %{id} 还有生效中的定时任务。
  next:
    en: End the schedule in DSH first.
    zh-CN: 请先在 DSH 中结束该定时任务。
aside.not-movable:
  what:
    en: "%{path} is neither an entry among the sessions of this home nor a stale cache file."
    zh-CN: "%{path} 不在这个主目录的会话文件夹中，也不是无用的缓存文件。"
  next:
    en: Give the path as check shows it.
    zh-CN: 请使用 check 显示的路径。
aside.current-generation:
  what:
    en: "%{path} is the log that DSH uses. Without it DSH would open an old copy that lacks turns."
    zh-CN: "%{path} 是 DSH 正在使用的日志。移走之后，DSH 会打开缺少部分对话的旧日志。"
  next:
    en: Set the whole session aside instead.
    zh-CN: 请改为将整个会话移出。
aside.other-volume:
  what:
    en: "%{path} is on another drive than the home, so it cannot be moved there in one step."
    zh-CN: "%{path} 与主目录不在同一个磁盘上，无法一步移动过去。"
  next:
    en: Quit DSH and move it out of the sessions folder yourself.
    zh-CN: 请退出 DSH，然后自行将它移出会话文件夹。
aside.no-stale-cache:
  what:
    en: Every cache entry has its session, and none is oversized.
    zh-CN: 每个缓存条目都有对应的会话，也没有过大的缓存。
  next:
    en: There is nothing to do.
    zh-CN: 无需处理。
aside.store-in-use:
  what:
    en: This changes a store that DSH holds in memory, and DSH may be running (%{process}).
    zh-CN: "DSH 可能正在运行（%{process}），它会用内存中的数据覆盖这次修改。"
  next:
    en: Quit DSH and try again.
    zh-CN: 请退出 DSH 后重试。
aside.no-such-entry:
  what:
    en: Nothing has been set aside as %{name}.
    zh-CN: 没有名为 %{name} 的已移出条目。
  next:
    en: "See the names with: dsh-vacuum aside list"
    zh-CN: 可用 dsh-vacuum aside list 查看名称。
aside.record-unusable:
  what:
    en: "%{path} does not say where in this home the entry belongs."
    zh-CN: 无法从 %{path} 得知该条目在此主目录中的原位置。
  next:
    en: Quit DSH and move the files beside it back yourself, without the number that starts their names.
    zh-CN: 请退出 DSH，自行将它旁边的文件移回原处，并去掉名称开头的编号。
aside.occupied:
  what:
    en: "%{path} has taken its place, so nothing was put back."
    zh-CN: "原位置已被 %{path} 占用，因此没有恢复。"
  next:
    en: Set that aside first, or delete this entry.
    zh-CN: "请先移出占用该位置的内容，或删除这一项。"
aside.cache-outdated:
  what:
    en: Logs have changed since this cache was set aside, so it would give DSH wrong values.
    zh-CN: "这份缓存移出之后，日志已有变化，恢复它会让 DSH 读到错误的数据。"
  next:
    en: Delete the entry. DSH builds its cache again from the logs.
    zh-CN: 请删除此条目。DSH 会根据日志重建缓存。
reclaim.current-unsound:
  what:
    en: The current log is damaged, so the older one may be needed.
    zh-CN: "当前日志已损坏，可能还用得上升级前的旧日志。"
  next:
    en: Fix the session first.
    zh-CN: 请先修复该会话。
reclaim.old-unreadable:
  what:
    en: The older log is damaged, so we cannot tell whether the current one has all its turns.
    zh-CN: "升级前的旧日志已损坏，无法确认其中的对话是否都在当前日志里。"
  next:
    en: Keep it. To remove it all the same, set it aside by its path.
    zh-CN: 建议保留。如仍要移除，可按路径将其移出。
reclaim.other-session:
  what:
    en: The older log belongs to another session than the current one.
    zh-CN: "这份旧日志与当前日志不属于同一个会话。"
  next:
    en: Keep it. To remove it all the same, set it aside by its path.
    zh-CN: 建议保留。如仍要移除，可按路径将其移出。
reclaim.has-own-turns:
  what:
    en: "The older log has turns that the current one lacks: an older DSH went on with it."
    zh-CN: "升级之后，旧版 DSH 又在旧日志里添加了对话，当前日志里没有这些内容。"
  next:
    en: Keep it. To remove it all the same, set it aside by its path.
    zh-CN: 建议保留。如仍要移除，可按路径将其移出。
