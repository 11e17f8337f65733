// The window's Chinese. It has the shape of the English.

import { count } from "../../format";
import type { en } from "../en";
import { ask, plans } from "./dialogs";
import { details, sessions } from "./sessions";
import { homes, settings } from "./settings";
import { space } from "./space";

export const zhCN: typeof en = {
  fullStop: "。",
  questionMark: "？",
  sentenceGap: "",
  listGap: "、",
  cancel: "取消",
  close: "关闭",
  undo: "撤销",
  demo: "演示模式：示例会话",
  stopped: "问题解决之前不会进行任何清理。",
  pageFailed: "无法显示此页面",
  unexpected: (cause) => `出现意外错误：${cause}`,
  tryAgain: "请重试。如果仍然出错，请重启 DSH Vacuum。",
  pages: { sessions: "会话", space: "空间", settings: "设置" },
  activities: {
    preview: "正在预览…",
    measure: "正在统计…",
    "dry-run": "正在试运行…",
    plan: "正在检查…",
    export: "正在导出…",
    clean: "正在清理…",
    rewrite: "正在处理…",
    change: "正在处理…",
  },
  next: {
    inSeconds: (seconds) => `${seconds} 秒后`,
    afterPreview: "预览完成后开始倒计时",
    onHold: "自动清理稍后继续",
    cleans: (n, when) => `${when}清理 ${count(n)} 个会话`,
    run: (when) => `${when}开始自动清理`,
    dryRun: (when) => `${when}开始试运行`,
    otherHome: (path) => `这次处理的是另一个主目录：${path}。`,
    changesNothing: "当前设置只允许试运行，不会改动任何文件。",
    leavesSome: "要全部清理，请点击“清理”按钮。",
    keepsMessages: "消息一条不少，每个会话都会留下备份。",
    nothingToClean: "这次不会清理任何会话。",
    deletesSpill: (n) => `将删除 ${count(n)} 个过期的工具输出临时文件。`,
    deletesBackups: (days) => `将删除超过 ${days} 天的备份。`,
    later: (when) => `下次自动清理：${when}`,
    laterDryRun: (when) => `下次自动试运行：${when}`,
    notNow: "暂不清理",
    paused: "自动清理已暂停",
    off: "自动清理已在设置中关闭",
    resume: "恢复",
  },
  ask,
  details,
  homes,
  plans,
  sessions,
  settings,
  space,
};
