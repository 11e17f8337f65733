// The Settings page.

import type { en } from "../en";

export const settings: typeof en.settings = {
  general: "通用",
  groups: {
    automatic: "自动清理",
    which: "清理哪些会话",
    spill: "工具输出临时文件",
    scripts: "供脚本使用",
  },
  language: { name: "语言", help: "用于窗口、托盘和通知。" },
  followSystem: "跟随系统",
  startAtLogin: { name: "开机启动", help: "只在托盘中运行，不打开窗口。" },
  notifications: {
    name: "通知",
    help: "自动清理完成或会话变大时提醒你。从托盘发起的操作总会通知结果。",
  },
  paused: { name: "暂停自动清理", help: "对所有主目录生效，直到你手动恢复。" },
  keys: {
    deleteBackupsAfterDays: {
      name: "备份保留时间",
      help: "到期后自动删除。含有会话中没有的对话的备份会一直保留。",
      empty: "永久",
    },
    enabled: {
      name: "管理这个主目录",
      help: "关闭后，自动运行、监视、智能体工具和预览接口都会停止。",
    },
    dryRun: { name: "只试运行", help: "自动运行和智能体工具只报告将会做什么，不做改动。" },
    startDelayMs: { name: "启动后等待", help: "首次运行前的倒计时时长。" },
    minIntervalMs: { name: "运行间隔", help: "应用留在托盘中时生效，最短一分钟。" },
    maxFilesPerRun: {
      name: "每次自动运行的上限",
      help: "优先处理最大的会话。默认上限只在窗口关闭时生效。",
    },
    liveWindowMs: { name: "最短空闲时间", help: "在这段时间内写入过的会话不会被清理。" },
    minChunkRows: { name: "最少碎片数", help: "回放碎片少于此数的会话不值得清理。" },
    minRatio: { name: "最低碎片占比", help: "回放碎片在日志条目中至少要占多大比例。" },
    v4Streams: { name: "同时清理较新的格式", help: "即 v2 至 v4 格式。关闭后只清理 v0 和 v1。" },
    cleanupPeriodDays: {
      name: "临时文件保留时间",
      help: "0 表示永久保留。留空则跟随 DSH 的设置，通常为 30 天。",
      empty: "跟随 DSH",
    },
    spillRoots: {
      name: "其他临时文件夹",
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
  refusals: {
    notANumber: "请输入不小于 0 的数字。",
    between: (least, most) => `请输入 ${least} 到 ${most} 之间的数字。`,
    wholeBetween: (least, most) => `请输入 ${least} 到 ${most} 之间的整数。`,
    "not-folders": "请填写文件夹的完整路径，每行一个。",
    "not-a-journal": "请填写一个新文件或已有的运行记录文件，且不能位于 DSH 自己的文件夹内。",
    "port-in-use": "这个端口已被其他程序占用，请换一个。",
  },
  advanced: "高级",
  notDsh: { title: "疑似 DSH 的程序", marked: "已标记为不是 DSH", takeBack: "取消标记" },
  copyDiagnostics: "复制诊断信息",
  report: "反馈问题",
  copied: "已复制。",
  saved: "已保存。",
  byHand: "这些设置保存在主目录的 config.json 中，直接编辑该文件也会立即生效。",
  reveal: "显示 config.json",
  tool: {
    title: "让 DSH 智能体来清理",
    help: (tool) => `把以下内容加入 DSH 的配置后，智能体就能使用 ${tool} 工具。`,
    copy: "复制",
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
