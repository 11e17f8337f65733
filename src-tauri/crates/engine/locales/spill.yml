_version: 2
spill.turned-off:
  what:
    en: Spill files are kept for ever, because the period is 0 days.
    zh-CN: 保留期为 0 天，因此工具输出临时文件会永久保留。
  next:
    en: "Set a period of a day or more in the settings to sweep them."
    zh-CN: "如需清除，请在设置中把保留时间改为至少 1 天。"
spill.turned-off-elsewhere:
  what:
    en: "Nothing is swept: %{path} keeps spill files for ever, and all homes share the temp folder."
    zh-CN: 未做清除：%{path} 要求永久保留工具输出临时文件，而所有主目录共用同一个临时文件夹。
  next:
    en: "To sweep the files of this home's own sessions, give it a period of its own in the settings."
    zh-CN: "如果要清除这个主目录自己的临时文件，请在设置中为它指定保留时间。"
spill.period-unknown:
  what:
    en: "Nothing is swept: %{path} cannot be read, or gives no number of days to keep spill files."
    zh-CN: 未做清除：无法读取 %{path}，或其中的工具输出临时文件保留天数不是数字。
  next:
    en: "To sweep the files of this home's own sessions, give it a period of its own in the settings."
    zh-CN: "如果要清除这个主目录自己的临时文件，请在设置中为它指定保留时间。"
spill.unsafe-folder:
  what:
    en: "%{path} was left alone: it belongs to another user, or others may write to it."
    zh-CN: 未处理 %{path}：它属于其他用户，或其他用户可以写入。
  next:
    en: If it is yours, close it to others with chmod go-w.
    zh-CN: 如果它是你的，请用 chmod go-w 取消其他用户的写入权限。
spill.unsafe-ancestor:
  what:
    en: "%{path} was left alone: another user could replace a folder above it."
    zh-CN: 未处理 %{path}：其他用户可以替换它的某个上级文件夹。
  next:
    en: Close the folders above it to others, or make them sticky.
    zh-CN: 请取消其他用户对上级文件夹的写入权限，或为其设置粘滞位。
spill.not-a-folder:
  what:
    en: "%{path} was left alone: it is a link or a file, where DSH makes a folder."
    zh-CN: 未处理 %{path}：DSH 在此处创建的应是文件夹，而它是链接或文件。
  next:
    en: Remove it yourself if you do not need it.
    zh-CN: 如不需要，请自行删除。
spill.failed:
  what:
    en: "%{path} could not be swept: %{error}"
    zh-CN: 无法清除 %{path}：%{error}
  next:
    en: Check its permissions. The next sweep tries again.
    zh-CN: 请检查它的权限。下次清除时会重试。
spill.not-saved:
  what:
    en: "Nothing was saved to %{path}: %{error}"
    zh-CN: 未能保存到 %{path}：%{error}
  next:
    en: Check that the disk has room, that you may write there, and that the name is short enough.
    zh-CN: 请确认磁盘还有空间、你有权写入该位置，并且名称不太长。
spill.not-journaled:
  what:
    en: "The sweep is missing from the journal %{path}: %{error}"
    zh-CN: 本次清除未能写入运行记录 %{path}：%{error}
  next:
    en: Check that the disk has room and that you may write to the file.
    zh-CN: 请确认磁盘还有空间，并且你有权写入该文件。
spill.others-stay-longer:
  what:
    en: "Files that may belong to another DSH home are kept for that home's %{days} days."
    zh-CN: "可能属于其他 DSH 主目录的文件，会按那个主目录的设置保留 %{days} 天。"
  next:
    en: "Shorten that home's period to sweep them sooner."
    zh-CN: "如果想更早清除，请缩短那个主目录的保留天数。"
spill.others-stay:
  what:
    en: "Files that may belong to another DSH home stay: that home keeps them for ever, or its period is unknown."
    zh-CN: "可能属于其他 DSH 主目录的文件没有删除：那个主目录设为永久保留，或无法得知它的保留天数。"
  next:
    en: "Set a period in that home to sweep them too."
    zh-CN: "如果也想清除，请为那个主目录设置保留天数。"
