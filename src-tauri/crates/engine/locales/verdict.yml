_version: 2
cause.plugin-event:
  en: "The log has a plugin's event that DSH does not know."
  zh-CN: "日志中有 DSH 不认识的插件事件。"
cause.unfamiliar-event:
  en: "The log has an event that DSH Vacuum does not know. Another version of DSH may have written it."
  zh-CN: "日志中有 DSH Vacuum 不认识的事件，可能由其他版本的 DSH 写入。"
cause.old-subagent-descriptor:
  en: "The subagent is described in the form of DSH 0.1.0 and 0.1.1, which newer versions refuse."
  zh-CN: "子智能体的描述采用 DSH 0.1.0 和 0.1.1 的旧格式，新版 DSH 不接受。"
cause.message-without-id:
  en: "A message has no id or no role."
  zh-CN: "有消息缺少 ID 或角色。"
cause.invalid-source:
  en: "A plugin's message names its source in a way that DSH refuses."
  zh-CN: "插件消息标注来源的方式不被 DSH 接受。"
cause.unexpected-key:
  en: "An event has a key that DSH does not allow."
  zh-CN: "有事件含有 DSH 不允许的字段。"
cause.missing-key:
  en: "An event lacks a key that DSH needs."
  zh-CN: "有事件缺少 DSH 必需的字段。"
cause.wrong-value:
  en: "An event has a value that DSH does not allow."
  zh-CN: "有事件含有 DSH 不允许的值。"
cause.irregular-packed-row:
  en: "The stored fragments of a tool call have an empty id or name."
  zh-CN: "工具调用的片段中，ID 或名称为空。"
cause.empty-call:
  en: "A tool call has no id or no name."
  zh-CN: "有工具调用缺少 ID 或名称。"
cause.repeated-call-id:
  en: "Two tool calls in one step have the same id."
  zh-CN: "同一步中有两个工具调用使用了相同的 ID。"
cause.unanswered-call:
  en: "A tool call never got a result."
  zh-CN: "有工具调用始终没有结果。"
cause.unmatched-call:
  en: "A tool call or result does not match the call that the model made."
  zh-CN: "工具调用或其结果与模型发起的调用对不上。"
cause.message-before-first-step:
  en: "A message comes before the first step."
  zh-CN: "有消息出现在第一步开始之前。"
cause.broken-nesting:
  en: "A turn or step starts or ends out of order."
  zh-CN: "对话轮次或步骤的起止顺序不对。"
cause.outside-step:
  en: "An event lies outside the turn or step that it belongs to."
  zh-CN: "有事件不在它所属的轮次或步骤之内。"
cause.wrong-citation:
  en: "A reply refers to other fragments than its own."
  zh-CN: "有回复引用了不属于它的片段。"
cause.reply-disagrees:
  en: "A reply differs from the fragments that it was streamed in."
  zh-CN: "有回复与其流式片段的内容不一致。"
cause.wrong-reference:
  en: "An event refers to other events, or joins the conversation, in a way that DSH refuses."
  zh-CN: "有事件引用其他事件或加入对话的方式不被 DSH 接受。"
cause.broken-chain:
  en: "A compaction, retry, command or nested call has a part missing or out of order."
  zh-CN: "上下文压缩、重试、命令或嵌套调用的记录不完整，或顺序不对。"
cause.invalid-queue:
  en: "The queue of waiting messages cannot be replayed."
  zh-CN: "待处理消息的队列无法还原。"
cause.wrong-fork-marker:
  en: "The log and its header disagree on what it inherited from another session."
  zh-CN: "日志正文与文件头对继承内容的记录不一致。"
cause.lone-surrogate:
  en: "A message holds half a character, such as an emoji that was cut in two."
  zh-CN: "有消息含有半个字符，例如被截断的表情符号。"
cause.missing-image:
  en: "The file of an image in the conversation is missing."
  zh-CN: "对话中有图片的文件已丢失。"
issue.place:
  en: "Row %{row}: %{name}"
  zh-CN: "第 %{row} 行：%{name}"
issue.row:
  en: "Row %{row}"
  zh-CN: "第 %{row} 行"
issue.more-rows:
  en: "%{place} (rows like it: %{count})"
  zh-CN: "%{place}（同类共 %{count} 行）"
issue.with-place:
  en: "%{cause} %{place}."
  zh-CN: "%{cause}%{place}。"
issue.no-repair:
  en: "There is no safe fix for this. Export saves the conversation as text."
  zh-CN: "目前没有安全的修复方法。可以把对话导出为文本。"
issue.no-repair-for-upgrade:
  en: "There is no safe fix for this. The DSH that wrote the session still opens it, and Export saves it as text."
  zh-CN: "目前没有安全的修复方法。写入该会话的 DSH 版本仍能打开它，也可以把对话导出为文本。"
issue.for-upgrade:
  en: "If you have upgraded DSH or are about to, ask for the fixes for an upgrade."
  zh-CN: "如果已经或准备升级 DSH，请进行针对升级的修复。"
issue.nothing-to-do:
  en: "Nothing needs doing if DSH opens the session."
  zh-CN: "只要 DSH 能打开这个会话，就无需处理。"
issue.will-remain:
  en: "This cannot be fixed and will remain: %{cause}"
  zh-CN: "以下问题无法修复，仍会保留：%{cause}"
issue.may-outdate-seqs:
  en: "Events get new numbers, and a plugin or server may still refer to the old ones."
  zh-CN: "事件会重新编号，而插件或服务器可能仍在引用旧编号。"
fix.mark-ignorable:
  what:
    en: "A fix marks the plugin's events, so that DSH passes over them."
    zh-CN: "修复会给这些插件事件加上标记，让 DSH 跳过它们。"
  next:
    en: "The plugin's events were marked, so that DSH passes over them."
    zh-CN: "已给插件事件加上标记，DSH 会跳过它们。"
fix.park-event:
  what:
    en: "A fix wraps the plugin's events in ones that DSH knows. Their content stays in the log, but the plugin no longer sees them, on an older DSH either."
    zh-CN: "修复会把插件事件包装成 DSH 认识的事件。内容仍保留在日志中，但插件将读不到它们，在旧版 DSH 上也是如此。"
  next:
    en: "The plugin's events were wrapped in ones that DSH knows."
    zh-CN: "已把插件事件包装成 DSH 认识的事件。"
fix.raise-descriptor-version:
  what:
    en: "A fix updates the subagent's description. DSH 0.1.0 and 0.1.1 can then still open the session, but cannot continue the subagent."
    zh-CN: "修复会更新子智能体的描述。之后 DSH 0.1.0 和 0.1.1 仍能打开该会话，但无法让这个子智能体继续工作。"
  next:
    en: "The subagent's description was updated."
    zh-CN: "已更新子智能体的描述。"
fix.add-message-id:
  what:
    en: "A fix gives the message what it lacks."
    zh-CN: "修复会为消息补上缺少的 ID 或角色。"
  next:
    en: "The message got what it lacked."
    zh-CN: "已为消息补上缺少的 ID 或角色。"
fix.rewrite-source:
  what:
    en: "A fix rewrites the source. The message stays, but its plugin may miss the details that DSH does not allow."
    zh-CN: "修复会改写来源标注。消息本身不变，但插件将读不到 DSH 不允许的那些附加信息。"
  next:
    en: "The source of the plugin's message was rewritten."
    zh-CN: "已改写插件消息的来源标注。"
fix.delete-key:
  what:
    en: "A fix deletes the keys that DSH does not allow. A plugin or an older DSH may miss them."
    zh-CN: "修复会删除 DSH 不允许的字段，插件或旧版 DSH 将读不到它们。"
  next:
    en: "The keys that DSH does not allow were deleted."
    zh-CN: "已删除 DSH 不允许的字段。"
fix.expand-packed-row:
  what:
    en: "A fix stores the call's fragments one by one. Nothing is lost."
    zh-CN: "修复会把该调用的片段改为逐条存放，不会丢失任何内容。"
  next:
    en: "The call's fragments are now stored one by one."
    zh-CN: "已把该调用的片段改为逐条存放。"
fix.rename-call:
  what:
    en: "A fix gives the call an id of its own, and a name if it has none. The model will see them."
    zh-CN: "修复会给该调用分配独立的 ID，没有名称时补上名称，模型会看到这些改动。"
  next:
    en: "The call got an id and a name of its own."
    zh-CN: "已给该调用补上独立的 ID 和名称。"
fix.add-result:
  what:
    en: "A fix adds a failed result for the call, as DSH does after a crash."
    zh-CN: "修复会为该调用补上一条失败结果，与 DSH 崩溃后的做法相同。"
  next:
    en: "A failed result was added for the call."
    zh-CN: "已为该调用补上一条失败结果。"
fix.move-step-start:
  what:
    en: "A fix lets the first step start before the message. Nothing is lost."
    zh-CN: "修复会把第一步的起点移到该消息之前，不会丢失任何内容。"
  next:
    en: "The first step now starts before the message."
    zh-CN: "已把第一步的起点移到该消息之前。"
fix.replace-surrogate:
  what:
    en: "A fix puts a replacement mark in the place of the half character."
    zh-CN: "修复会用替换符代替这半个字符。"
  next:
    en: "The half character was replaced by a mark."
    zh-CN: "已用替换符代替这半个字符。"
fix.replace-image:
  what:
    en: "A fix puts a line of text in the image's place. If the file has only not been synced or copied yet, bring it back instead."
    zh-CN: "修复会用一行文字代替这张图片。如果文件只是尚未同步或复制过来，请先把它找回。"
  next:
    en: "A line of text took the place of the missing image."
    zh-CN: "已用一行文字代替丢失的图片。"
meaning.turns-fail:
  what:
    en: "This session opens, but every turn in it fails."
    zh-CN: "这个会话能打开，但每一轮对话都会失败。"
meaning.note:
  what:
    en: "Note: this session is not damaged."
    zh-CN: "提示：这个会话没有损坏。"
reason.project-folder-gone:
  what:
    en: "Its project folder is missing: %{folder}"
    zh-CN: "它的项目文件夹不存在：%{folder}"
  next:
    en: "DSH 0.2 shows the session, but takes no turn in it until that folder exists again."
    zh-CN: "DSH 0.2 能显示这个会话，但要等该文件夹恢复后才能继续对话。"
reason.workspace-store-unreadable:
  what:
    en: "DSH's list of workspaces cannot be read. A power cut can leave it so."
    zh-CN: "DSH 的工作区列表无法读取，可能是断电造成的。"
  next:
    en: "Quit DSH, then fix it."
    zh-CN: "请退出 DSH 后修复。"
reason.workspace-store-inconsistent:
  what:
    en: "DSH refuses its list of workspaces: a session or workspace is listed twice or missing, or the file is not plain UTF-8."
    zh-CN: "DSH 无法使用它的工作区列表：有会话或工作区重复或缺失，或者文件不是纯 UTF-8 编码。"
  next:
    en: "Quit DSH, then fix it."
    zh-CN: "请退出 DSH 后修复。"
remedy.set-store-aside:
  what:
    en: "A fix sets the file aside, and DSH groups the sessions by their folders again. No session is lost, but workspace names, pins and archive marks are."
    zh-CN: "修复会移出该文件，DSH 将按文件夹重新为会话分组。会话不会丢失，但工作区名称、置顶和归档标记会丢失。"
  next:
    en: "The file was set aside. DSH makes a new one when it starts."
    zh-CN: "已移出该文件，DSH 启动时会重新生成。"
remedy.rewrite-store:
  what:
    en: "A fix lists each workspace once, and each session once, in the workspace of its project folder."
    zh-CN: "修复会让每个工作区和会话只出现一次，重复的会话留在其项目文件夹对应的工作区中。"
  next:
    en: "Each workspace and each session is now listed once."
    zh-CN: "现在每个工作区和会话都只出现一次。"
issue.compaction-fails:
  en: "DSH therefore cannot compact the session, and DSH 0.2 refuses it."
  zh-CN: "因此 DSH 无法压缩这个会话的上下文，DSH 0.2 则会拒绝打开它。"
reason.only-repacked:
  what:
    en: "It is packed tightly, but DSH still has to load every fragment, because its events must keep their numbers."
    zh-CN: "它已紧凑存放，但由于事件不能重新编号，DSH 仍要加载所有碎片。"
  next:
    en: "Nothing more can be done to it safely."
    zh-CN: "目前无法安全地进一步清理。"
