_version: 2
export.written:
  en: "Exported to %{path}. Turns: %{turns}."
  zh-CN: 已将 %{turns} 轮对话导出到 %{path}。
export.gaps:
  en: "The log is damaged. All that can be read was exported. Places that could not be read, each marked in the export: %{count}."
  zh-CN: 日志已损坏。能读取的内容都已导出，另有 %{count} 处无法读取，已在导出内容中逐一标出。
