import type { en } from "../en";
import { ask } from "./ask";
import { details, sessions } from "./sessions";
import { homes, settings } from "./settings";
import { space } from "./space";

export const zhCN: typeof en = {
  fullStop: "。",
  cancel: "取消",
  close: "关闭",
  undo: "撤销",
  demo: "演示：示例会话",
  stopped: "问题解决之前不会进行任何清理。",
  pageFailed: "无法显示此页面",
  unexpected: (cause) => `发生了意外错误：${cause}`,
  tryAgain: "请重试；如果仍然出错，请反馈给我们。",
  pages: { sessions: "会话", space: "空间", settings: "设置" },
  activities: {
    preview: "正在预览…",
    measure: "正在统计…",
    "dry-run": "正在试运行…",
    clean: "正在清理…",
    check: "正在检查…",
    change: "正在处理…",
  },
  next: {
    inSeconds: (seconds) => `${seconds} 秒后`,
    countdown: (when, dryRun) => `${when}开始${dryRun ? "试运行" : "清理"}`,
    limit: (most) => `（最多 ${most} 个会话）`,
    later: (when, dryRun) => `下次自动${dryRun ? "试运行" : "清理"}：${when}`,
    cleanNow: "立即清理",
    notNow: "暂不清理",
    paused: "自动清理已暂停",
    off: "自动清理已在设置中关闭",
    resume: "恢复",
  },
  ask,
  details,
  homes,
  sessions,
  settings,
  space,
};
