_version: 2
settings.unreadable:
  what:
    en: "The settings in %{path} cannot be read: %{error}"
    zh-CN: 无法读取 %{path} 中的设置：%{error}
  next:
    en: Make the file readable, or delete it to use the defaults.
    zh-CN: 请确保该文件可读，或删除它以使用默认设置。
settings.unwritable:
  what:
    en: "The settings cannot be saved to %{path}: %{error}"
    zh-CN: 无法将设置保存到 %{path}：%{error}
  next:
    en: Check that the disk has room and that you may write to the folder.
    zh-CN: 请确认磁盘还有空间，并且你有权写入该文件夹。
settings.not-unicode:
  what:
    en: Line %{line} of %{path} is not UTF-8 text.
    zh-CN: "%{path} 的第 %{line} 行不是 UTF-8 文本。"
  next:
    en: Save the file again with the encoding UTF-8.
    zh-CN: 请用 UTF-8 编码重新保存该文件。
settings.not-json:
  what:
    en: "Line %{line} of %{path} is not valid JSON: %{error}."
    zh-CN: "%{path} 的第 %{line} 行不是有效的 JSON：%{error}。"
  next:
    en: Correct it (straight quotes, doubled backslashes, no comments, no comma after the last value), or delete the file to use the defaults.
    zh-CN: 请修正（使用英文引号和标点，反斜杠写两个，不写注释，最后一项后不加逗号），或删除该文件以使用默认设置。
settings.not-an-object:
  what:
    en: "%{path} does not hold a JSON object."
    zh-CN: "%{path} 的内容不是 JSON 对象。"
  next:
    en: "Write the settings between braces, such as {\"dryRun\": true}."
    zh-CN: "请把设置写在花括号中，例如 {\"dryRun\": true}。"
settings.misspelled:
  what:
    en: "%{path} has the key \"%{key}\", which is not quite a setting."
    zh-CN: "%{path} 中的键 \"%{key}\" 拼写不对。"
  next:
    en: "Spell it \"%{expected}\"."
    zh-CN: "请改为 \"%{expected}\"。"
settings.not-a-flag:
  what:
    en: In %{path}, %{key} cannot be %{value}.
    zh-CN: "%{path} 中的 %{key} 不能是 %{value}。"
  next:
    en: Write true or false, without quotes.
    zh-CN: 请写 true 或 false，不加引号。
settings.not-a-whole-number:
  what:
    en: In %{path}, %{key} cannot be %{value}.
    zh-CN: "%{path} 中的 %{key} 不能是 %{value}。"
  next:
    en: Write a whole number from %{least} to %{most}, without quotes.
    zh-CN: 请写 %{least} 到 %{most} 之间的整数，不加引号。
settings.not-a-ratio:
  what:
    en: In %{path}, %{key} cannot be %{value}.
    zh-CN: "%{path} 中的 %{key} 不能是 %{value}。"
  next:
    en: Write a number from 0 to 1, such as 0.25, without quotes.
    zh-CN: 请写 0 到 1 之间的数，例如 0.25，不加引号。
settings.not-a-journal:
  what:
    en: In %{path}, %{key} cannot be %{value}.
    zh-CN: "%{path} 中的 %{key} 不能是 %{value}。"
  next:
    en: "Name a new file or an existing journal, outside the sessions and storages folders, such as \"logs/session-vacuum.jsonl\"."
    zh-CN: "请指定一个新文件或已有的运行记录，且不要放在 sessions 和 storages 文件夹里，例如 \"logs/session-vacuum.jsonl\"。"
settings.not-folders:
  what:
    en: In %{path}, %{key} cannot be %{value}.
    zh-CN: "%{path} 中的 %{key} 不能是 %{value}。"
  next:
    en: "Write a list of full paths in square brackets, such as [\"D:/spill\"] or [\"/var/spill\"]."
    zh-CN: "请在方括号中列出完整路径，例如 [\"D:/spill\"] 或 [\"/var/spill\"]。"
route.route-failed:
  what:
    en: "The preview route cannot listen on port %{port}: %{error}"
    zh-CN: 预览接口无法监听端口 %{port}：%{error}
  next:
    en: Choose another port, or stop the program that uses this one.
    zh-CN: 请换一个端口，或关闭占用该端口的程序。
