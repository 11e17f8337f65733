_version: 2
reason.open-in-dsh:
  what:
    en: DSH has this session open.
    zh-CN: DSH 正打开着这个会话。
  next:
    en: Close the session or quit DSH, then clean again.
    zh-CN: 关闭该会话或退出 DSH 后再清理。
