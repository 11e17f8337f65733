_version: 2
list.largest-sessions:
  en: "Largest sessions, of %{count}:"
  zh-CN: 最大的会话（共 %{count} 个）：
list.largest-projects:
  en: "Largest projects, of %{count}:"
  zh-CN: 最大的项目（共 %{count} 个）：
list.how-to-see-all:
  en: "`dsh-vacuum list --all` shows every session, by project."
  zh-CN: 使用 `dsh-vacuum list --all` 可按项目列出全部会话。
list.newer-home:
  en: "Another DSH home has newer sessions. To work on it, add: --home \"%{home}\""
  zh-CN: "另一个 DSH 主目录中有更新的会话。要处理它，请加上：--home \"%{home}\""
