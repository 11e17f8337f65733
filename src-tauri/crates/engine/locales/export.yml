_version: 2
export.session:
  en: "Session: %{name}"
  zh-CN: 会话：%{name}
export.file:
  en: "Exported from: %{name}"
  zh-CN: 导出自：%{name}
export.project:
  en: "Project: %{name}"
  zh-CN: 项目：%{name}
export.started:
  en: "Started: %{name}"
  zh-CN: 开始时间：%{name}
export.newer-format:
  en: A DSH that is newer than this program wrote this log, so parts of it may be missing here.
  zh-CN: 这份日志来自比本程序更新的 DSH，导出的内容可能不完整。
export.turn:
  en: Turn %{number}
  zh-CN: 第 %{number} 轮
export.user:
  en: User
  zh-CN: 用户
export.assistant:
  en: Assistant
  zh-CN: 助手
export.reasoning:
  en: Reasoning
  zh-CN: 思考过程
export.tool-call:
  en: "Tool call: %{name}"
  zh-CN: 调用工具：%{name}
export.tool-result:
  en: "Tool result: %{name}"
  zh-CN: 工具结果：%{name}
export.tool-error:
  en: "Tool failed: %{name}"
  zh-CN: 工具出错：%{name}
export.context:
  en: "Added for the model by %{name}"
  zh-CN: 由 %{name} 提供给模型的内容
export.other-content:
  en: "Content that is not text: %{name}"
  zh-CN: 非文本内容：%{name}
export.summary:
  en: Summary
  zh-CN: 摘要
export.compaction:
  en: The conversation was compacted here. From then on the model saw a summary in place of earlier messages.
  zh-CN: 对话在此处被压缩。此后模型看到的是摘要，而不是之前的消息。
export.replacement:
  en: Earlier messages were replaced here, and the model no longer saw them.
  zh-CN: 之前的部分消息在此处被替换，此后模型不再看到它们。
export.partial-reply:
  en: This reply was not finished.
  zh-CN: 这条回复没有完成。
export.ended-early:
  en: "The turn ended early: %{reason}"
  zh-CN: 本轮提前结束：%{reason}
export.bad-bytes:
  en: "The log is damaged here: %{size} of it cannot be read, and messages may be missing."
  zh-CN: 日志在此处损坏：有 %{size} 无法读取，可能缺少消息。
export.unverified:
  en: "The log is damaged here: %{size} of it could be read only in part. The messages above may be altered, and some may be missing."
  zh-CN: 日志在此处损坏：有 %{size} 只能读出一部分。上面的消息可能与原文有出入，也可能缺少消息。
export.bad-lines:
  en: "Lines of the log that cannot be read here: %{count}. Messages may be missing."
  zh-CN: 日志在此处有 %{count} 行无法读取，可能缺少消息。
export.no-messages:
  en: No message could be found in this log.
  zh-CN: 这份日志中没有找到任何消息。
error.export-not-written:
  what:
    en: "The export could not be written: %{cause}"
    zh-CN: 无法写入导出文件：%{cause}
  next:
    en: Free some space, or choose another place.
    zh-CN: 请腾出一些空间，或换一个位置。
error.export-target-refused:
  what:
    en: "Nothing was written to %{path}. It is not an ordinary file, or it lies among DSH's sessions and stores."
    zh-CN: 没有写入 %{path}：它不是普通文件，或者位于 DSH 存放会话和数据的文件夹中。
  next:
    en: Choose a file in another folder.
    zh-CN: 请在其他文件夹中另选一个文件。
