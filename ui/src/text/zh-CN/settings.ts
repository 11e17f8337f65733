import type { en } from "../en";

export const settings: typeof en.settings = {
  general: "通用",
  groups: {
    automatic: "自动清理",
    which: "清理哪些会话",
    spill: "溢出文件",
    scripts: "供脚本使用",
  },
  language: { name: "语言", help: "用于窗口、托盘和通知。" },
  followSystem: "跟随系统",
  startAtLogin: { name: "开机启动", help: "只在托盘中运行，不打开窗口。" },
  notifications: {
    name: "通知",
    help: "提示自动运行的结果和变大的会话。在托盘中点击的操作始终会有通知。",
  },
  paused: { name: "暂停自动清理", help: "对所有主目录生效，直到你恢复。" },
  keys: {
    enabled: {
      name: "照看这个主目录",
      help: "关闭后，自动运行、监视、智能体工具和预览接口都会停止。",
    },
    dryRun: { name: "只试运行", help: "自动运行和智能体工具只报告将会做什么，不做改动。" },
    startDelayMs: { name: "启动后等待", help: "首次运行前的倒计时时长。" },
    minIntervalMs: { name: "运行间隔", help: "应用留在托盘中时生效，最短一分钟。" },
    maxFilesPerRun: {
      name: "每次自动运行的上限",
      help: "优先处理最大的会话。手动点击清理不受此限制。",
    },
    liveWindowMs: { name: "至少空闲", help: "在这段时间内写入过的会话不会被清理。" },
    minChunkRows: { name: "最少碎片数", help: "回放碎片少于此数的会话不值得清理。" },
    minRatio: { name: "最低碎片占比", help: "回放碎片在日志条目中至少要占多大比例。" },
    v4Streams: { name: "同时清理较新的格式", help: "即 v2 至 v4 格式。关闭后只清理 v0 和 v1。" },
    cleanupPeriodDays: {
      name: "溢出文件保留时间",
      help: "0 表示永久保留。留空则跟随 DSH 的设置，通常为 30 天。",
      empty: "跟随 DSH",
    },
    spillRoots: {
      name: "其他溢出文件夹",
      help: "填写完整路径，每行一个。DSH 的默认文件夹始终包含在内。",
      empty: "无",
    },
    logFile: { name: "运行记录文件", help: "保存每次运行记录的位置，相对于主目录。" },
    httpPort: { name: "预览接口端口", help: "允许本机脚本通过 HTTP 请求试运行。", empty: "关闭" },
  },
  units: {
    seconds: "秒",
    minutes: "分钟",
    hours: "小时",
    days: "天",
    percent: "%",
    sessions: "个会话",
    fragments: "个碎片",
  },
  notANumber: "请输入不小于 0 的数字。",
  saved: "已保存。",
  byHand: "这些设置保存在主目录的 config.json 中，直接编辑该文件也会立即生效。",
  reveal: "显示 config.json",
  tool: {
    title: "让 DSH 智能体来清理",
    help: (tool) => `把以下内容加入 DSH 的配置后，智能体就能使用 ${tool} 工具。`,
    copy: "复制",
    copied: "已复制。",
  },
  about: (version) => `DSH Vacuum ${version}。不会向互联网发送任何内容。`,
};

export const homes: typeof en.homes = {
  title: "DSH 主目录",
  one: "DSH 主目录",
  none: "DSH 把会话保存在哪里？",
  help: "启动一次 DSH 后，本页会自动继续；也可以手动选择 sessions 文件夹所在的目录。",
  pick: "选择文件夹…",
  found: "在这台电脑上找到",
  usual: "DSH 的默认主目录",
  added: "由你添加",
  add: "添加",
  remove: "从列表中移除",
  several: "列表中的每个主目录都会按各自的设置清理。",
};
