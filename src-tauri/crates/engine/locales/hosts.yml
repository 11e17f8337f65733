_version: 2
guessed.dsh-running:
  what:
    en: "%{process} (%{pid}) looks like DSH by its name or its script, so it may have this session open. That is only a guess."
    zh-CN: "从名称或脚本路径看，%{process}（%{pid}）像是 DSH，可能正在使用这个会话。这只是推测。"
  next:
    en: "If it is DSH, close it. If it is not, mark it as not DSH (on the command line, with hosts dismiss %{pid})."
    zh-CN: "如果它是 DSH，请关闭它；如果不是，请标记为“这不是 DSH”（命令行中使用 hosts dismiss %{pid}）。"
uninspectable.dsh-running:
  what:
    en: "%{process} (%{pid}) cannot be inspected, so we cannot tell whether it is DSH. It may run as an administrator or as a service."
    zh-CN: "无法查看 %{process}（%{pid}）在运行什么，因此不能确定它是不是 DSH。它可能是以管理员身份或作为服务运行的。"
  next:
    en: "If it is DSH, close it. If it is not, mark it as not DSH (on the command line, with hosts dismiss %{pid})."
    zh-CN: "如果它是 DSH，请关闭它；如果不是，请标记为“这不是 DSH”（命令行中使用 hosts dismiss %{pid}）。"
reason.unseen-writer:
  what:
    en: "Session %{writtenSession} grew while no DSH could be seen. One may be running in another app, in WSL or in a container."
    zh-CN: "没有发现 DSH 在运行，但会话 %{writtenSession} 仍在增长。DSH 可能运行在别的应用、WSL 或容器里。"
  next:
    en: "Sessions from older DSH versions are cleaned automatically again after 24 hours without such growth. Once that DSH is closed, you can clean them yourself."
    zh-CN: "连续 24 小时不再增长后，才会继续自动清理旧版 DSH 的会话。关闭那个 DSH 后，你也可以手动清理。"
dismissal.no-such-host:
  what:
    en: "Process %{pid} is not running, or is not taken for DSH."
    zh-CN: "进程 %{pid} 没有在运行，或者并未被当作 DSH。"
  next:
    en: Look at the list of programs again.
    zh-CN: 请重新查看程序列表。
dismissal.known-host:
  what:
    en: "%{process} (%{pid}) runs DSH's own code, so it is DSH."
    zh-CN: "%{process}（%{pid}）运行的正是 DSH 的代码，它就是 DSH。"
  next:
    en: Close it and try again.
    zh-CN: 请关闭它后再试。
dismissal.no-such-dismissal:
  what:
    en: "Nothing with the id %{id} is marked as not DSH."
    zh-CN: "被标记为“这不是 DSH”的程序中没有编号 %{id}。"
  next:
    en: Look at the list of programs again.
    zh-CN: 请重新查看程序列表。
dismissal.dismissals-unusable:
  what:
    en: "%{path} cannot be read (%{cause}), so no program counts as marked \"not DSH\"."
    zh-CN: "无法读取 %{path}（%{cause}），所有“这不是 DSH”的标记暂不生效。"
  next:
    en: Correct or delete that file, then mark the programs again.
    zh-CN: 请修正或删除该文件，然后重新标记。
dismissed.program:
  en: This holds whenever the same program runs with the same script.
  zh-CN: 以后同一程序运行同一脚本时都适用。
dismissed.service:
  en: This holds whenever that Windows service starts it.
  zh-CN: 以后由该 Windows 服务启动时都适用。
dismissed.process:
  en: This holds only until that process ends, since we cannot see what it runs.
  zh-CN: 由于看不到它在运行什么，仅在该进程结束前适用。
