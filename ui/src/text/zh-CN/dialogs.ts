// The questions, and what is said after each action.

import { count } from "../../format";
import type { en } from "../en";

const FINAL = "此操作无法撤销。";

export const ask: typeof en.ask = {
  despiteDryRun: {
    title: "仍要清理一次吗？",
    body: ["当前设置只允许试运行。这次清理不会更改设置。"],
    yes: "清理",
  },
  despiteOff: {
    title: "仍要清理一次吗？",
    body: ["当前设置已关闭清理。这次清理不会更改设置。"],
    yes: "清理",
  },
  remoteHome: {
    title: "使用这个主目录的 DSH 都关闭了吗？",
    body: [
      "这个主目录位于网络驱动器或 WSL 中，无法检测是否有 DSH 正在使用。",
      "改动 DSH 正在使用的会话，可能导致会话损坏。",
    ],
    yes: "已关闭，继续",
  },
  despiteDsh: {
    title: "DSH 正在运行，仍要清理吗？",
    body: [
      "请先确认正在运行的 DSH 用的是别的主目录。",
      "如果它正开着这个会话，下次发消息时会话就会损坏，只能用备份修复。",
    ],
    yes: "它用的是别的主目录",
  },
  despiteUnseenWriter: {
    title: "那个程序已经关闭了吗？",
    body: ["如果它还开着某个会话，清理后再发消息，这个会话就会损坏。"],
    yes: "已关闭，继续",
  },
  notDsh: (program) => ({
    title: "不再等待这个程序？",
    body: [program, "如果它其实是 DSH，清理可能损坏它正在使用的会话。之后可以在设置中撤销。"],
    yes: "它不是 DSH",
  }),
  forceSlim: {
    title: "强制精简这个会话？",
    body: [
      "精简会给事件重新编号。有插件保存了这个会话的数据；如果它按自己的方式引用事件，精简后可能指向错误的消息。",
      "消息都会保留，也会留下可以还原的备份。",
    ],
    yes: "强制精简",
  },
  allowSlim: {
    title: "恢复完整清理？",
    body: ["请先确认，已经没有检测不到的 DSH（例如运行在 WSL 或容器里的）在使用这个主目录。"],
    yes: "恢复完整清理",
  },
};

const setAside: (typeof en.plans.tasks)["set-aside"] = {
  title: (n, bytes) => `移出 ${count(n)} 个会话（${bytes}）`,
  help: "移出后 DSH 不再显示它们。不会删除任何内容，随时可以在“空间”页恢复。",
  yes: "移出",
  done: (n) => `已移出 ${count(n)} 个会话。`,
};

export const plans: typeof en.plans = {
  tasks: {
    "delete-backups": {
      title: (n, bytes) => `删除 ${count(n)} 个备份（${bytes}）`,
      help: `对应会话里的对话一轮不少，不受影响。${FINAL}`,
      yes: "删除",
      done: (n) => `已删除 ${count(n)} 个备份。`,
    },
    "delete-backup": {
      title: (_, bytes) => `删除这个备份（${bytes}）`,
      help: `如果想保留只有它才有的内容，请先导出。${FINAL}`,
      yes: "删除",
      done: () => "已删除这个备份。",
    },
    "compress-backups": {
      title: (n, bytes) => `压缩 ${count(n)} 个备份，节省 ${bytes}`,
      help: "压缩后仍然可以还原。",
      yes: "压缩",
      done: (n) => `已压缩 ${count(n)} 个备份。`,
    },
    reclaim: {
      title: (n, bytes) => `删除 ${count(n)} 份升级前的旧日志（${bytes}）`,
      help: `升级后的会话包含全部对话，但旧版 DSH 将无法再打开它们。${FINAL}`,
      yes: "删除",
      done: (n) => `已删除 ${count(n)} 份旧日志。`,
    },
    sweep: {
      title: (n, bytes) => `删除 ${count(n)} 个过期的工具输出临时文件（${bytes}）`,
      help: `它们是工具和命令的临时输出，删除后会话照常打开。${FINAL}`,
      yes: "删除",
      done: (n) => `已删除 ${count(n)} 个工具输出临时文件。`,
    },
    clean: {
      title: (n, bytes) => `清理 ${count(n)} 个会话，节省 ${bytes}`,
      help: "每个会话都会留下备份，删除备份后才会腾出空间。",
      yes: "清理",
      done: (n) => `已清理 ${count(n)} 个会话。`,
    },
    "set-aside": setAside,
    "set-archived-aside": {
      ...setAside,
      title: (n, bytes) => `移出 ${count(n)} 个已归档的会话（${bytes}）`,
    },
    "set-empty-aside": {
      ...setAside,
      title: (n, bytes) => `移出 ${count(n)} 个空会话（${bytes}）`,
    },
    "set-cache-aside": {
      title: (_, bytes) => `移出无用的缓存（${bytes}）`,
      help: "DSH 会按需重建缓存。删除已移出的内容后才会腾出空间。",
      yes: "移出",
      done: () => "已移出无用的缓存。",
    },
    "delete-aside": {
      title: (n, bytes) => `删除 ${count(n)} 项已移出的内容（${bytes}）`,
      help: `会话删除后，其中的消息将全部丢失。${FINAL}`,
      yes: "删除",
      done: (n) => `已删除 ${count(n)} 项。`,
    },
    restore: {
      title: (_, bytes) => `还原这个备份（${bytes}）`,
      help: "当前日志会另存为备份，该会话将设为“永不清理”。",
      yes: "还原",
      done: () => "备份已还原，该会话已设为“永不清理”。",
    },
    fix: {
      title: (n) => `修复 ${count(n)} 个会话`,
      help: "被替换或移走的文件都会保留，修复后可以还原。",
      yes: "修复",
      done: (n) => `已修复 ${count(n)} 个会话。`,
    },
  },
  titleMany: (bytes) => `执行以下操作，立即腾出 ${bytes}？`,
  yesMany: "继续",
  doneMany: (n) => `已处理 ${count(n)} 项。`,
  nothingToDo: "目前无法执行",
  nothingDone: "没有任何改动。",
  withSubagents: (n, titles) => `连同 ${count(n)} 个子智能体会话：${titles}`,
  kept: (n) => `以下 ${count(n)} 项保持不变：`,
  freed: (bytes) => `腾出了 ${bytes}。`,
  refused: (n) => `有 ${count(n)} 项未能处理。`,
  setAsideInstead: (n) => `有 ${count(n)} 项已移出，可在“空间”页找到。`,
  isBack: "已恢复到原位。",
  restartDsh: "重启 DSH 后，就能在工作区里看到它。",
  free: {
    title: "腾出备份占用的空间",
    delete: { name: "删除备份", help: "会话里的消息一条不少，但无法再撤销清理。", yes: "删除" },
    compress: { name: "压缩备份", help: "之后仍然可以撤销清理。", yes: "压缩" },
    frees: (bytes) => `腾出 ${bytes}`,
    workingOut: "正在计算…",
    unknownGain: "未能计算",
    noGain: "无法再腾出空间",
    fromNowOn: "今后自动删除超过",
    days: "天的备份",
    which: (n) => `查看这 ${count(n)} 个备份`,
  },
};
