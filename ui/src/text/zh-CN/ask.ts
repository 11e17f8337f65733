import { size } from "../../format";
import type { en } from "../en";

const FINAL = "此操作无法撤销。";

export const ask: typeof en.ask = {
  despiteSettings: (enabled) => ({
    title: "仍要清理这一次吗？",
    body: [`当前设置${enabled ? "只允许试运行" : "已关闭清理"}。继续不会改变设置。`],
    yes: "清理",
  }),
  remoteHome: {
    title: "所有使用这个主目录的 DSH 都已关闭了吗？",
    body: [
      "这个主目录位于网络驱动器或 WSL 中，我们无法得知是否有 DSH 正在使用它。",
      "改动 DSH 正打开的会话可能会损坏它。",
    ],
    yes: "已关闭，继续",
  },
  despiteDsh: {
    title: "要在 DSH 运行时清理吗？",
    body: [
      "只有当正在运行的 DSH 使用的是另一个主目录时，才可以继续。",
      "如果它正打开着这个会话，会话会在下一条消息时损坏，需要用备份来自愈。",
    ],
    yes: "它用的是其他主目录",
  },
  forceSlim: {
    title: "要强制精简这个会话吗？",
    body: [
      "精简会给事件重新编号。有插件保存了与这个会话相关的数据；如果它用自己的方式引用事件，之后可能会指向错误的消息。",
      "你的消息都会保留，并留有可还原的备份。",
    ],
    yes: "强制精简",
  },
  allowSlim: {
    title: "要重新允许精简吗？",
    body: ["请先确认，不再有我们无法发现的 DSH（例如在 WSL 或容器中运行的）使用这个主目录。"],
    yes: "允许精简",
  },
  repair: (remedy) => ({
    title: "要处理这个问题吗？",
    body: [remedy, "被替换或移走的内容都会保留。"],
    yes: "继续",
  }),
  restore: ({ carriedTurns, loss }) => ({
    title: "要还原这个备份吗？",
    body: [
      loss?.what ??
        (carriedTurns > 0 ? `之后的 ${carriedTurns} 轮对话会一并保留。` : "不会丢失任何对话。"),
      "当前日志会另存为备份，该会话将标记为“永不清理”。",
    ],
    yes: "还原",
  }),
  deleteBackups: ({ done, bytes }) => ({
    title: `删除 ${done} 个备份，释放 ${size(bytes)}？`,
    body: [
      "相关会话均已检查，完好无损，不会受到影响。",
      `删除后将无法把它们还原到之前的状态。${FINAL}`,
    ],
    yes: "删除",
  }),
  reclaim: ({ done, bytes }) => ({
    title: `删除 ${done} 份已被取代的日志，释放 ${size(bytes)}？`,
    body: ["DSH 已升级这些会话，只会读取新的日志。删除后，旧版 DSH 将无法再打开它们。", FINAL],
    yes: "删除",
  }),
  sweep: ({ sweptFiles, sweptBytes, periodDays }) => ({
    title: `删除 ${sweptFiles} 个过期文件，释放 ${size(sweptBytes)}？`,
    body: [
      `这些是 DSH 在 ${periodDays} 天之前保存的工具和命令输出。没有它们，会话也能正常打开。`,
      FINAL,
    ],
    yes: "删除",
  }),
  setAside: (n) => ({
    title: `要搁置 ${n} 个会话吗？`,
    body: [
      "搁置后，DSH 不再列出该会话及其子智能体会话。不会删除任何内容，随时可以在“空间”页放回。",
    ],
    yes: "搁置",
  }),
  deleteAside: (n, bytes) => ({
    title: `删除 ${n} 个已搁置的项目，释放 ${bytes}？`,
    body: [`会话删除后，其中的所有消息都将永久消失。${FINAL}`],
    yes: "删除",
  }),
};
