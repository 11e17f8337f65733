_version: 2
home.missing:
  what:
    en: There is no DSH home at %{path}.
    zh-CN: "%{path} 处没有 DSH 主目录。"
  next:
    en: "Choose the folder that holds DSH's sessions folder (on the command line, with --home)."
    zh-CN: 请选择 DSH 的 sessions 文件夹所在的目录（命令行中使用 --home）。
home.missing-at-variable:
  what:
    en: DSH_HOME names %{path}, which does not exist.
    zh-CN: DSH_HOME 指向的 %{path} 不存在。
  next:
    en: Correct DSH_HOME, or choose a home (on the command line, with --home).
    zh-CN: 请更正 DSH_HOME，或另选一个主目录（命令行中使用 --home）。
home.missing-at-default:
  what:
    en: "No DSH home was found: DSH_HOME is not set, and %{path} does not exist."
    zh-CN: 没有找到 DSH 主目录：未设置 DSH_HOME，%{path} 也不存在。
  next:
    en: Start DSH once, or choose its home (on the command line, with --home).
    zh-CN: 请先启动一次 DSH，或指定它的主目录（命令行中使用 --home）。
home.not-a-folder:
  what:
    en: "%{path} is a file, not a DSH home."
    zh-CN: "%{path} 是文件，不是 DSH 主目录。"
  next:
    en: "Choose the folder that holds DSH's sessions folder (on the command line, with --home)."
    zh-CN: 请选择 DSH 的 sessions 文件夹所在的目录（命令行中使用 --home）。
home.unreadable:
  what:
    en: "%{path} cannot be opened: %{error}"
    zh-CN: 无法打开 %{path}：%{error}
  next:
    en: Check that the drive is connected and that you may read the folder.
    zh-CN: 请确认磁盘已连接，并且你有权读取该文件夹。
home.no-user-folder:
  what:
    en: The system names no folder for this user.
    zh-CN: 系统没有给出当前用户的文件夹。
  next:
    en: Set HOME (on Windows, USERPROFILE), or give the full path of the DSH home.
    zh-CN: 请设置 HOME（Windows 上为 USERPROFILE），或给出 DSH 主目录的完整路径。
home.list-unusable:
  what:
    en: "The list of homes in %{path} cannot be used: %{error}"
    zh-CN: 无法使用 %{path} 中的主目录列表：%{error}
  next:
    en: Correct or delete that file, then add your homes again.
    zh-CN: 请修正或删除该文件，然后重新添加主目录。
old-plugin.patch-row:
  what:
    en: "%{file} still mounts the old dsh-session-vacuum plugin, which rewrites logs even when DSH has them open."
    zh-CN: "%{file} 仍挂载着旧的 dsh-session-vacuum 插件，即使 DSH 正在使用日志，它也会改写。"
  next:
    en: Remove lines %{firstLine} to %{lastLine} and restart DSH. If no row is left, write [] in the file, or DSH will not start.
    zh-CN: 请删除第 %{firstLine} 至 %{lastLine} 行并重启 DSH。如果文件中不再有任何条目，请写入 []，否则 DSH 无法启动。
old-plugin.bundle:
  what:
    en: "%{file} still lists the old dsh-session-vacuum plugin, which rewrites logs even when DSH has them open."
    zh-CN: "%{file} 仍列有旧的 dsh-session-vacuum 插件，即使 DSH 正在使用日志，它也会改写。"
  next:
    en: "Remove \"dsh-session-vacuum\" and its comma from \"bundles\" on line %{line}, and restart DSH."
    zh-CN: "请从第 %{line} 行的 \"bundles\" 中删除 \"dsh-session-vacuum\" 及其逗号，然后重启 DSH。"
tool-row:
  en: |-
    Add this to the end of %{file} and restart DSH.
    If that file holds only [], replace the []; if it is missing, create it.
    The agent then has the tool %{tool}.
    Under DSH 0.1.2 and earlier it can only preview: their logs are cleaned once DSH has exited.
  zh-CN: |-
    请将以下内容添加到 %{file} 的末尾，然后重启 DSH。
    如果该文件中只有 []，请替换掉 []；如果文件不存在，请新建。
    之后智能体即可使用工具 %{tool}。
    在 DSH 0.1.2 及更早版本中它只能预览：这些版本的日志要等 DSH 退出后才能清理。
