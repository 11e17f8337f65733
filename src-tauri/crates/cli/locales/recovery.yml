_version: 2
run.displaced:
  en: "    Its previous backup holds turns that the session lacks, so it is kept as %{path}"
  zh-CN: "    上一个备份里有会话中没有的对话，已另存为 %{path}"
backups.by-name:
  en: "    To delete it: dsh-vacuum backups delete --session %{id} --backup %{name}"
  zh-CN: "    如要删除：dsh-vacuum backups delete --session %{id} --backup %{name}"
aside.subagent:
  en: "            with its subagent session %{name}"
  zh-CN: "            连同子智能体会话 %{name}"
output.failed:
  en: "The output could not be written: %{error}"
  zh-CN: "无法写入输出：%{error}"
