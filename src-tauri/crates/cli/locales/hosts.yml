_version: 2
hosts.none:
  en: No running program looks like DSH.
  zh-CN: 没有发现像是 DSH 的程序在运行。
hosts.heading:
  en: "Sessions from older DSH versions wait for these programs to close:"
  zh-CN: 旧版 DSH 的会话要等以下程序关闭后才能清理：
hosts.known:
  en: (DSH)
  zh-CN: （确定是 DSH）
hosts.guessed:
  en: (only guessed to be DSH)
  zh-CN: （只是推测为 DSH）
hosts.uninspectable:
  en: (cannot be inspected)
  zh-CN: （无法查看）
hosts.how-to-dismiss:
  en: "If one of them is not DSH, say so: dsh-vacuum hosts dismiss PID"
  zh-CN: 如果其中某个不是 DSH，可以标记出来：dsh-vacuum hosts dismiss PID
hosts.dismissed-heading:
  en: "Marked as not DSH:"
  zh-CN: 已标记为“这不是 DSH”：
hosts.dismissed:
  en: "Marked as not DSH: %{label}"
  zh-CN: 已标记为“这不是 DSH”：%{label}
hosts.undo:
  en: "To undo: dsh-vacuum hosts take-back %{id}"
  zh-CN: 如需撤销：dsh-vacuum hosts take-back %{id}
hosts.taken-back:
  en: "Cleaning waits for this program again: %{label}"
  zh-CN: 清理会重新等待这个程序关闭：%{label}
hosts.unseen-writer:
  en: "Something that we cannot see wrote to this home at %{time}."
  zh-CN: "%{time}，有一个检测不到的程序写入过这个主目录。"
