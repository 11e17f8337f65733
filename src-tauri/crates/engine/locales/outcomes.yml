_version: 2
repack.unknown-type:
  what:
    en: "It can only be repacked: row %{row} is a plugin's event, %{name}, which may refer to other events by number."
    zh-CN: "只能重新打包：第 %{row} 行是插件事件 %{name}，它可能按编号引用其他事件。"
  next:
    en: "A forced Slim also cuts the events that DSH must load, but the plugin may then point at the wrong messages. The backup undoes it."
    zh-CN: "强制精简还能减少 DSH 需要加载的事件，但插件可能会因此指向错误的消息。可以用备份撤销。"
repack.unknown-key:
  what:
    en: "It can only be repacked: row %{row} has the unknown key %{name}, which may refer to other events by number."
    zh-CN: "只能重新打包：第 %{row} 行含有未知的键 %{name}，它可能按编号引用其他事件。"
  next:
    en: "A forced Slim also cuts the events that DSH must load, but the plugin may then point at the wrong messages. The backup undoes it."
    zh-CN: "强制精简还能减少 DSH 需要加载的事件，但插件可能会因此指向错误的消息。可以用备份撤销。"
repack.plugin-store:
  what:
    en: "It can only be repacked: %{path} may refer to its events by number."
    zh-CN: "只能重新打包：%{path} 可能按编号引用它的事件。"
  next:
    en: "A forced Slim also cuts the events that DSH must load, but the plugin may then point at the wrong messages. The backup undoes it."
    zh-CN: "强制精简还能减少 DSH 需要加载的事件，但插件可能会因此指向错误的消息。可以用备份撤销。"
repack.uploaded:
  what:
    en: "It can only be repacked: it was uploaded (row %{row}), and the server holds its event numbers."
    zh-CN: "只能重新打包：它已被上传（第 %{row} 行），服务器保存着事件编号。"
  next:
    en: "Nothing to do: it is smaller on disk, though DSH loads as many events as before."
    zh-CN: "无需处理：文件已变小，只是 DSH 需要加载的事件数不变。"
repack.message-without-id:
  what:
    en: "It can only be repacked: the message in row %{row} is known by its number alone."
    zh-CN: "只能重新打包：第 %{row} 行的消息只能靠编号识别。"
  next:
    en: "Nothing to do: it is smaller on disk, though DSH loads as many events as before."
    zh-CN: "无需处理：文件已变小，只是 DSH 需要加载的事件数不变。"
repack.odd-reference:
  what:
    en: "It can only be repacked: row %{row} refers to other events in a way that renumbering would not keep."
    zh-CN: "只能重新打包：第 %{row} 行对其他事件的引用在重新编号后无法保留。"
  next:
    en: "Nothing to do: it is smaller on disk, though DSH loads as many events as before."
    zh-CN: "无需处理：文件已变小，只是 DSH 需要加载的事件数不变。"
repack.seed-splits-reply:
  what:
    en: "It can only be repacked: it was forked in the middle of a reply."
    zh-CN: "只能重新打包：它是在一条回复的中途分叉出来的。"
  next:
    en: "Nothing to do: it is smaller on disk, though DSH loads as many events as before."
    zh-CN: "无需处理：文件已变小，只是 DSH 需要加载的事件数不变。"
repack.cache-not-editable:
  what:
    en: "It can only be repacked: DSH's cache %{path} could not be updated (%{cause})."
    zh-CN: "只能重新打包：无法更新 DSH 的缓存 %{path}（%{cause}）。"
  next:
    en: "With DSH closed, move that file away. DSH builds it again."
    zh-CN: "请在 DSH 关闭时移走该文件，DSH 会重新生成它。"
repack.unknown-storage:
  what:
    en: "It can only be repacked: a patch file moves DSH's cache to a place that we cannot work out."
    zh-CN: "只能重新打包：某个补丁文件改变了 DSH 缓存的位置，且无法确定新位置。"
  next:
    en: "Give the root of storage-json as an absolute path."
    zh-CN: "请把 storage-json 的 root 写成绝对路径。"
repack.healed-home:
  what:
    en: "It can only be repacked: a DSH that we cannot see has used this home."
    zh-CN: "只能重新打包：曾有检测不到的 DSH 使用过这个主目录。"
  next:
    en: "If no such DSH runs any more, allow Slim again."
    zh-CN: "如果那个 DSH 已不再运行，可以重新允许精简。"
status.vacuumed:
  what:
    en: "It was cleaned."
    zh-CN: "已清理。"
  next:
    en: "The space comes back when you delete its backup."
    zh-CN: "删除备份后才会腾出空间。"
status.would-vacuum:
  what:
    en: "It can be cleaned."
    zh-CN: "可以清理。"
  next:
    en: "Clean it. It gets a backup."
    zh-CN: "清理时会留下备份。"
status.healed:
  what:
    en: "A DSH that we could not see wrote to it after a clean. It was rebuilt, and no turn was lost."
    zh-CN: "清理之后，有检测不到的 DSH 写入了这个会话。现已重建，没有丢失对话。"
  next:
    en: "Older logs in this home are now only repacked, until you allow Slim again."
    zh-CN: "在你重新允许精简之前，这个主目录中的旧格式日志只会重新打包。"
status.would-heal:
  what:
    en: "A DSH that we could not see wrote to it after a clean, so it will not open."
    zh-CN: "清理之后，有检测不到的 DSH 写入了这个会话，导致它无法打开。"
  next:
    en: "The next clean rebuilds it, with no turn lost."
    zh-CN: "下次清理时会自动重建，不会丢失对话。"
status.skipped-live:
  what:
    en: "It was in use."
    zh-CN: "当时正在使用。"
  next:
    en: "Clean again when it is idle."
    zh-CN: "请在空闲时再清理。"
status.below-threshold:
  what:
    en: "It had too few fragments."
    zh-CN: "碎片太少。"
  next:
    en: "Nothing to do."
    zh-CN: "无需处理。"
status.unreadable:
  what:
    en: "It could not be read. %{error}"
    zh-CN: "无法读取。%{error}"
  next:
    en: "This session needs a fix."
    zh-CN: "这个会话需要修复。"
status.unreadable-tail:
  what:
    en: "It ended in the middle of a write."
    zh-CN: "日志在写入中途结束。"
  next:
    en: "This session needs a fix."
    zh-CN: "这个会话需要修复。"
status.unparsable:
  what:
    en: "A line was not JSON."
    zh-CN: "有一行不是 JSON。"
  next:
    en: "This session needs a fix."
    zh-CN: "这个会话需要修复。"
status.prune-failed:
  what:
    en: "It could not be cleaned. %{error}"
    zh-CN: "无法清理。%{error}"
  next:
    en: "This session needs a fix."
    zh-CN: "这个会话需要修复。"
status.verify-failed:
  what:
    en: "The new log failed its check, and was discarded."
    zh-CN: "新日志未通过校验，已丢弃。"
  next:
    en: "Clean again."
    zh-CN: "请重新清理。"
status.error:
  what:
    en: "Something went wrong. %{error}"
    zh-CN: "出现了错误。%{error}"
  next:
    en: "Clean again."
    zh-CN: "请重新清理。"
status.unsupported:
  what:
    en: "It is beyond what this version can read."
    zh-CN: "当前版本无法读取它。"
  next:
    en: "Update DSH Vacuum."
    zh-CN: "请更新 DSH Vacuum。"
status.kept:
  what:
    en: "It was left alone."
    zh-CN: "保持不变。"
  next:
    en: "Nothing to do."
    zh-CN: "无需处理。"
meaning.dsh-will-not-start:
  what:
    en: "DSH will not start: it cannot list any session."
    zh-CN: "DSH 无法启动，也无法列出任何会话。"
meaning.will-not-open:
  what:
    en: "This session will not open."
    zh-CN: "这个会话无法打开。"
meaning.may-not-open:
  what:
    en: "This session opens only if DSH has the memory to load and mend it."
    zh-CN: "DSH 会在打开时自行修补这个会话，但内存不足时会失败。"
meaning.opens-wrongly:
  what:
    en: "This session opens, but DSH misreads part of it."
    zh-CN: "这个会话能打开，但 DSH 会误读其中的一部分。"
meaning.unreadable:
  what:
    en: "It could not be checked."
    zh-CN: "无法检查。"
meaning.refused-after-upgrade:
  what:
    en: "It is not damaged, but will be refused after upgrading DSH."
    zh-CN: "它没有损坏，但升级 DSH 后将无法打开。"
meaning.not-checked:
  what:
    en: "It could not be fully checked."
    zh-CN: "未能完整检查。"
remedy.keep-whole-lines:
  what:
    en: "A fix keeps every whole line and drops the unfinished rest."
    zh-CN: "修复会保留所有完整的行，丢弃未写完的部分。"
  next:
    en: "Every whole line was kept, and the unfinished rest dropped."
    zh-CN: "已保留所有完整的行，并丢弃未写完的部分。"
remedy.reframe:
  what:
    en: "A fix stores the same lines in frames that DSH accepts."
    zh-CN: "修复会把同样的内容按 DSH 接受的方式重新分帧。"
  next:
    en: "The same lines are now in frames that DSH accepts."
    zh-CN: "已按 DSH 接受的方式重新分帧。"
remedy.fix-seed-length:
  what:
    en: "A fix corrects that number in the header."
    zh-CN: "修复会更正文件头中的这个数字。"
  next:
    en: "The number in the header was corrected."
    zh-CN: "已更正文件头中的数字。"
remedy.restore:
  what:
    en: "A fix restores %{backup}, and keeps the damaged log beside it."
    zh-CN: "修复会还原 %{backup}，并把损坏的日志保留在旁边。"
  next:
    en: "%{backup} was restored."
    zh-CN: "已还原 %{backup}。"
remedy.set-aside-path:
  what:
    en: "A fix sets it aside, from where it can be put back."
    zh-CN: "修复会把它移出，之后可以恢复。"
  next:
    en: "It was set aside, and can be put back."
    zh-CN: "已移出，之后可以恢复。"
error.busy:
  what:
    en: "Another run is changing this home, so this one did nothing."
    zh-CN: "另一个任务正在修改这个主目录，本次未做任何改动。"
  next:
    en: "Try again when it has finished."
    zh-CN: "请等它结束后再试。"
error.disabled:
  what:
    en: "DSH Vacuum is turned off for this home (enabled is false), so nothing was done."
    zh-CN: "这个主目录已停用 DSH Vacuum（enabled 为 false），本次未做任何改动。"
  next:
    en: "Turn on enabled in the settings."
    zh-CN: "请在设置中开启 enabled。"
error.no-such-session:
  what:
    en: "This home has no session with the id %{id}."
    zh-CN: "这个主目录中没有 ID 为 %{id} 的会话。"
  next:
    en: "List the sessions to see their ids."
    zh-CN: "请查看会话列表中的 ID。"
error.ambiguous-session:
  what:
    en: "Several folders have the session id %{id}."
    zh-CN: "有多个文件夹使用会话 ID %{id}。"
  next:
    en: "Check the home, and set the duplicate aside."
    zh-CN: "请检查主目录，并把重复的那个移出。"
error.linked-sessions:
  what:
    en: "%{path} is a link that leads out of the home, and such links are never followed."
    zh-CN: "%{path} 是指向主目录之外的链接，出于安全考虑不予处理。"
  next:
    en: "Move the whole home instead, or name the real folder as the root of session-persistence-jsonl in DSH's patch file."
    zh-CN: "请改为移动整个主目录，或在 DSH 的补丁文件中把真实文件夹设为 session-persistence-jsonl 的 root。"
error.state-unusable:
  what:
    en: "%{path} cannot be read (%{cause}), so we do not know which sessions must never be cleaned."
    zh-CN: "无法读取 %{path}（%{cause}），因此不知道哪些会话不能清理。"
  next:
    en: "Update DSH Vacuum, or mend or delete that file."
    zh-CN: "请更新 DSH Vacuum，或修正、删除该文件。"
