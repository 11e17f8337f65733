// The Space page.

import { count } from "../../format";
import type { en } from "../en";

export const space: typeof en.space = {
  total: (bytes) => `DSH 共占用 ${bytes}`,
  parts: {
    content: { name: "对话内容", help: "消息、工具结果等，清理时都会保留。" },
    fragments: { name: "回放数据", help: "清理即可去掉。删除新产生的备份后才会腾出空间。" },
    backups: { name: "备份", help: "只删除对话已全部保存在会话里的备份。" },
    aside: { name: "已移出的内容", help: "永久删除，其中的消息无法找回。" },
    superseded: { name: "升级前的旧日志", help: "只删除对话已全部保存在新会话里的旧日志。" },
    archived: { name: "已归档的会话", help: "先移出（可恢复），再删除才会腾出空间。" },
    empty: { name: "空会话", help: "从未有过对话。将被移出（可恢复）。" },
    attachments: { name: "附件", help: "由各个会话共用，不会改动。" },
    cache: { name: "DSH 缓存", help: "移出 DSH 用不到的部分。" },
    spill: { name: "工具输出临时文件", help: "工具和命令的临时输出，只删除过期的。" },
    subprocess: { name: "命令输出", help: "较长的命令输出，位于临时文件夹。" },
    other: { name: "其他", help: "配置、设置和运行日志。" },
  },
  checklist: "腾出空间",
  asksFirst: "执行前会列出所有要处理的内容，请你确认。",
  freeUp: "腾出空间…",
  delete: "删除…",
  putBack: "恢复",
  largeFiles: "其他大文件",
  notOurs: "DSH Vacuum 不会处理这个文件。",
  byProject: "按项目",
  noProject: "无项目",
  sessions: (n) => `${count(n)} 个会话`,
  spillBySession: "各会话的工具输出临时文件",
  unknownSession: "其他主目录的会话",
  spillGroup: (n, oldest) => `${count(n)} 个文件 · 最早：${oldest}`,
  more: (n) => `显示更多（还有 ${count(n)} 项）`,
  unmeasured: "空间统计没有完成",
  unreadable: (n) => `有 ${count(n)} 项无法统计，例如：`,
};
