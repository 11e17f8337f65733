_version: 2
reason.recently-written:
  what:
    en: "It was written to a moment ago, so it may still be in use."
    zh-CN: "这个会话刚刚还有写入，可能仍在使用。"
  next:
    en: "It can be cleaned or fixed in %{idleInSeconds} s if nothing more is written."
    zh-CN: "如果没有新的写入，%{idleInSeconds} 秒后即可清理或修复。"
reason.open-in-dsh:
  what:
    en: "DSH has this session open."
    zh-CN: "这个会话正在 DSH 中使用。"
  next:
    en: "Close the session or quit DSH, then try again."
    zh-CN: "关闭该会话或退出 DSH 后再试。"
reason.dsh-running:
  what:
    en: "DSH is running, and may have this session open."
    zh-CN: "DSH 正在运行，可能正在使用这个会话。"
  next:
    en: "Close DSH (%{process}, %{pid}) and try again."
    zh-CN: "请关闭 DSH（%{process}，%{pid}）后再试。"
unlisted.dsh-running:
  what:
    en: "The running programs could not be listed, so DSH may be among them."
    zh-CN: "无法列出正在运行的程序，DSH 可能正在运行。"
  next:
    en: "Close DSH and try again."
    zh-CN: "请关闭 DSH 后再试。"
reason.remote-home:
  what:
    en: "This home is on a network or WSL path, where a running DSH cannot be seen."
    zh-CN: "这个主目录位于网络或 WSL 路径，无法得知那里是否有 DSH 在运行。"
  next:
    en: "Close DSH there, then confirm that it is closed (--remote-home)."
    zh-CN: "请先关闭那里的 DSH，再确认它已关闭（--remote-home）。"
reason.nothing-to-remove:
  what:
    en: "It is already clean."
    zh-CN: "没有可以清理的内容。"
  next:
    en: "Nothing to do."
    zh-CN: "无需处理。"
reason.too-few-fragments:
  what:
    en: "It has %{found} removable fragments, and the threshold is %{needed}."
    zh-CN: "可清理的碎片只有 %{found} 个，不足 %{needed} 个。"
  next:
    en: "It is cleaned once it has grown."
    zh-CN: "等会话变大后会再清理。"
reason.low-ratio:
  what:
    en: "Fragments make up %{percent}% of it, and the threshold is %{neededPercent}%."
    zh-CN: "碎片只占 %{percent}%，不足 %{neededPercent}%。"
  next:
    en: "It is cleaned once it has grown."
    zh-CN: "等会话变大后会再清理。"
reason.no-gain:
  what:
    en: "Cleaning would not make it smaller."
    zh-CN: "清理后也不会变小。"
  next:
    en: "Nothing to do."
    zh-CN: "无需处理。"
reason.streams-off:
  what:
    en: "Cleaning of formats v2 to v4 is turned off."
    zh-CN: "已关闭对 v2 至 v4 格式的清理。"
  next:
    en: "Turn on v4Streams in the settings."
    zh-CN: "请在设置中开启 v4Streams。"
reason.never-clean:
  what:
    en: "It is marked “never clean”."
    zh-CN: "已设为“永不清理”。"
  next:
    en: "Remove the mark to have it cleaned."
    zh-CN: "取消这项设置后即可清理。"
reason.linked:
  what:
    en: "The log is a link or a folder, and links are never followed."
    zh-CN: "日志是一个链接或文件夹，出于安全考虑不予处理。"
  next:
    en: "Put the real file in its place to have it cleaned."
    zh-CN: "换成真正的日志文件后即可清理。"
reason.read-only:
  what:
    en: "The log is read-only."
    zh-CN: "日志是只读的。"
  next:
    en: "Make it writable, then try again."
    zh-CN: "请去掉只读属性后再试。"
reason.vanished:
  what:
    en: "%{path} disappeared while we were working."
    zh-CN: "处理过程中 %{path} 已不存在。"
  next:
    en: "If you deleted the session, there is nothing to do."
    zh-CN: "如果是你自己删除了这个会话，则无需处理。"
reason.no-room:
  what:
    en: "The disk has %{freeBytes} free, and this needs %{neededBytes}."
    zh-CN: "磁盘剩余 %{freeBytes}，而此操作需要 %{neededBytes}。"
  next:
    en: "Free some space, such as by deleting old backups, then try again."
    zh-CN: "请先腾出空间（例如删除旧备份）再试。"
reason.disk-full:
  what:
    en: "The disk ran full while writing for %{path}."
    zh-CN: "写入 %{path} 时磁盘已满。"
  next:
    en: "Free some space, then try again. Nothing was lost."
    zh-CN: "请腾出空间后再试。没有丢失任何内容。"
reason.read-failed:
  what:
    en: "%{path} could not be read: %{cause}"
    zh-CN: "无法读取 %{path}：%{cause}"
  next:
    en: "Check its permissions and the disk, then try again."
    zh-CN: "请检查权限和磁盘后再试。"
reason.file-error:
  what:
    en: "%{path} could not be changed: %{cause}"
    zh-CN: "无法修改 %{path}：%{cause}"
  next:
    en: "Check its permissions, and that no other program holds it, then try again."
    zh-CN: "请检查权限，并确认没有其他程序占用它，然后再试。"
reason.verify-failed:
  what:
    en: "The new log did not pass our check, and was discarded: %{problems}."
    zh-CN: "新日志未通过校验，已丢弃：%{problems}。"
  next:
    en: "The log is as it was. If this happens again, check the disk."
    zh-CN: "原日志没有改动。如果再次出现，请检查磁盘。"
reason.backup-unnamed:
  what:
    en: "The new log is in place, but its backup could not be given its name: %{cause}"
    zh-CN: "新日志已就位，但备份未能改名：%{cause}"
  next:
    en: "The old log is kept, and the next run finishes this."
    zh-CN: "旧日志仍然保留，下次运行会完成这一步。"
reason.cancelled:
  what:
    en: "It was cancelled."
    zh-CN: "已取消。"
  next:
    en: "Nothing is half done. Start again when you like."
    zh-CN: "没有留下未完成的改动，可以随时重新开始。"
reason.stale-append:
  what:
    en: "DSH had this session open while it was cleaned, and went on with the old numbering."
    zh-CN: "清理时 DSH 正在使用这个会话，之后又按旧编号继续写入。"
  next:
    en: "This session needs a fix."
    zh-CN: "这个会话需要修复。"
reason.stale-seed-length:
  what:
    en: "Its header says that it inherited %{found} events, but after an earlier cleaner there are %{expected}."
    zh-CN: "文件头记录继承了 %{found} 个事件，但经过以前的清理工具后实际只有 %{expected} 个。"
  next:
    en: "This session needs a fix."
    zh-CN: "这个会话需要修复。"
reason.wrong-version:
  what:
    en: "The format in its header is not the one in its file name."
    zh-CN: "文件头中的格式版本与文件名不符。"
  next:
    en: "Give the file its old name back, or set it aside."
    zh-CN: "请改回原来的文件名，或将它移出。"
reason.copied-folder:
  what:
    en: "This folder was copied or renamed: its log belongs in %{expected}."
    zh-CN: "这个文件夹被复制或改名过：其中的日志应位于 %{expected}。"
  next:
    en: "Move it there, or set it aside."
    zh-CN: "请把它移到那里，或将其移出。"
reason.stray-log:
  what:
    en: "This log lies directly in a project folder."
    zh-CN: "这个日志直接放在了项目文件夹里。"
  next:
    en: "Set it aside."
    zh-CN: "请将它移出。"
reason.mixed-encoding:
  what:
    en: "Plain and compressed logs are mixed, and this is of the rarer kind."
    zh-CN: "压缩和未压缩的日志混在了一起，这份日志与多数不一致。"
  next:
    en: "Set it aside."
    zh-CN: "请将它移出。"
reason.duplicate-id:
  what:
    en: "%{other} has the same session id."
    zh-CN: "%{other} 的会话 ID 与它相同。"
  next:
    en: "Set one of them aside."
    zh-CN: "请将其中一个移出。"
reason.no-backup:
  what:
    en: "This session has no backup from a clean."
    zh-CN: "这个会话没有清理留下的备份。"
  next:
    en: "List its backups to see whether there is another to choose."
    zh-CN: "可以查看它的备份列表，看是否有其他可选的备份。"
reason.no-such-backup:
  what:
    en: "This session has no backup named %{name}."
    zh-CN: "这个会话没有名为 %{name} 的备份。"
  next:
    en: "List its backups to see their names."
    zh-CN: "请查看备份列表中的名称。"
reason.backup-superseded:
  what:
    en: "DSH has upgraded this session since %{name} was made, and would ignore it."
    zh-CN: "生成 %{name} 之后，DSH 已升级了这个会话，还原它不会起作用。"
  next:
    en: "Export the backup if you want to read it."
    zh-CN: "如需查看其中的内容，可以导出这个备份。"
reason.backup-damaged:
  what:
    en: "%{name} is not a sound log of this session."
    zh-CN: "%{name} 已损坏，或不属于这个会话。"
  next:
    en: "It is left as it is. Choose another backup."
    zh-CN: "未做改动。请选择其他备份。"
reason.already-shrunk:
  what:
    en: "It is as small as it gets."
    zh-CN: "已经无法再缩小了。"
  next:
    en: "Nothing to do."
    zh-CN: "无需处理。"
reason.log-needs-backup:
  what:
    en: "The session's current log is not known to be sound, so its backups stay."
    zh-CN: "这个会话的日志可能已损坏，因此保留了它的备份。"
  next:
    en: "This session needs a fix."
    zh-CN: "这个会话需要修复。"
reason.no-repair:
  what:
    en: "There is no fix for this."
    zh-CN: "这个问题目前无法修复。"
  next:
    en: "Restore a backup, or set the session aside."
    zh-CN: "可以还原备份，或把会话移出。"
reason.empty-file:
  what:
    en: "The log is an empty file."
    zh-CN: "日志是空文件。"
  next:
    en: "This session needs a fix."
    zh-CN: "这个会话需要修复。"
reason.bad-magic:
  what:
    en: "At byte %{offset} the log has data that is not a zstd frame (bad magic)."
    zh-CN: "日志第 %{offset} 字节处的数据不是 zstd 帧（魔数错误）。"
  next:
    en: "This session needs a fix."
    zh-CN: "这个会话需要修复。"
reason.bad-checksum:
  what:
    en: "The frame at byte %{offset} fails its checksum."
    zh-CN: "第 %{offset} 字节处的帧校验和错误。"
  next:
    en: "This session needs a fix."
    zh-CN: "这个会话需要修复。"
reason.bad-frame:
  what:
    en: "The frame at byte %{offset} is corrupt and cannot be decoded."
    zh-CN: "第 %{offset} 字节处的帧已损坏，无法解码。"
  next:
    en: "This session needs a fix."
    zh-CN: "这个会话需要修复。"
reason.torn-tail:
  what:
    en: "The log ends in the middle of a write (%{trailingBytes}), as after a crash."
    zh-CN: "日志没有写完就中断了（%{trailingBytes}），通常是崩溃造成的。"
  next:
    en: "Open the session in DSH, which mends this. If DSH cannot, fix the session."
    zh-CN: "在 DSH 中打开该会话即可自动修好；如果打不开，请修复它。"
reason.trailing-zeros:
  what:
    en: "From byte %{offset} on the log holds only zeros, as after a power cut."
    zh-CN: "日志从第 %{offset} 字节起全是零，通常是断电造成的。"
  next:
    en: "This session needs a fix."
    zh-CN: "这个会话需要修复。"
reason.unfinished-line:
  what:
    en: "The log's last line is unfinished."
    zh-CN: "日志的最后一行不完整。"
  next:
    en: "This session needs a fix."
    zh-CN: "这个会话需要修复。"
reason.byte-order-mark:
  what:
    en: "The log begins with a byte order mark, as when an editor saves it as UTF-16 or UTF-8 with BOM."
    zh-CN: "日志以字节顺序标记开头，通常是被编辑器保存成了 UTF-16 或带 BOM 的 UTF-8。"
  next:
    en: "Save it as UTF-8 without BOM."
    zh-CN: "请将它保存为不带 BOM 的 UTF-8。"
reason.no-header:
  what:
    en: "The log's first line is not a session header."
    zh-CN: "日志的第一行不是会话文件头。"
  next:
    en: "This session needs a fix."
    zh-CN: "这个会话需要修复。"
reason.header-not-alone:
  what:
    en: "The header does not have the first frame to itself, as when a log is compressed in one piece."
    zh-CN: "文件头没有独占第一帧，通常是整个日志被一次性压缩造成的。"
  next:
    en: "This session needs a fix."
    zh-CN: "这个会话需要修复。"
reason.newer-format:
  what:
    en: "The log has format v%{version}, which is newer than this version of DSH Vacuum knows."
    zh-CN: "日志格式是 v%{version}，当前版本的 DSH Vacuum 还不支持。"
  next:
    en: "Update DSH Vacuum. Until then the log is left alone."
    zh-CN: "请更新 DSH Vacuum。在此之前不会改动这个日志。"
reason.not-json:
  what:
    en: "Row %{row} is not JSON."
    zh-CN: "第 %{row} 行不是 JSON。"
  next:
    en: "This session needs a fix."
    zh-CN: "这个会话需要修复。"
reason.not-an-event:
  what:
    en: "Row %{row} is JSON, but no DSH event."
    zh-CN: "第 %{row} 行是 JSON，但不是 DSH 事件。"
  next:
    en: "This session needs a fix."
    zh-CN: "这个会话需要修复。"
reason.seq-gap:
  what:
    en: "Events are missing: row %{row} has seq %{found} where %{expected} was due."
    zh-CN: "缺少事件：第 %{row} 行的序号是 %{found}，应为 %{expected}。"
  next:
    en: "This session needs a fix."
    zh-CN: "这个会话需要修复。"
reason.seq-steps-back:
  what:
    en: "Row %{row} has seq %{found} where %{expected} was due, as when two programs write at once."
    zh-CN: "第 %{row} 行的序号是 %{found}，应为 %{expected}，通常是两个程序同时写入造成的。"
  next:
    en: "This session needs a fix."
    zh-CN: "这个会话需要修复。"
reason.seed-past-end:
  what:
    en: "Its header says that it inherited %{seedLength} events, but it has only %{events}."
    zh-CN: "文件头记录继承了 %{seedLength} 个事件，但日志只有 %{events} 个。"
  next:
    en: "This session needs a fix."
    zh-CN: "这个会话需要修复。"
reason.broken-reference:
  what:
    en: "Row %{row} refers to other events in a way that DSH rejects (%{rule})."
    zh-CN: "第 %{row} 行对其他事件的引用不被 DSH 接受（%{rule}）。"
  next:
    en: "This session needs a fix."
    zh-CN: "这个会话需要修复。"
reason.line-too-long:
  what:
    en: "A line is longer than our limit of %{limitBytes}."
    zh-CN: "有一行超过了 %{limitBytes} 的上限。"
  next:
    en: "The log is left alone. DSH may still open it."
    zh-CN: "日志保持不变。DSH 也许仍能打开它。"
reason.too-many-values:
  what:
    en: "Row %{row} holds more values than our limit of %{limit}."
    zh-CN: "第 %{row} 行包含的值超过了 %{limit} 个的上限。"
  next:
    en: "The log is left alone. DSH may still open it."
    zh-CN: "日志保持不变。DSH 也许仍能打开它。"
reason.nesting-too-deep:
  what:
    en: "Row %{row} is nested deeper than our limit of %{limit} levels."
    zh-CN: "第 %{row} 行的嵌套超过了 %{limit} 层的上限。"
  next:
    en: "The log is left alone. DSH may still open it."
    zh-CN: "日志保持不变。DSH 也许仍能打开它。"
