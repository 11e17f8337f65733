import type { Trigger } from "../../bindings";
import { count, size } from "../../format";
import type { en } from "../en";

const TRIGGERS: Record<Trigger, string> = {
  boot: "启动后自动运行",
  interval: "定时运行",
  "dsh-exit": "DSH 关闭后运行",
  idle: "会话空闲后运行",
  tray: "从托盘发起",
  window: "从窗口发起",
  rescue: "抢救会话",
  tool: "由 DSH 智能体发起",
  route: "由脚本发起",
  cli: "从命令行发起",
};

export const sessions: typeof en.sessions = {
  listing: "正在查找会话…",
  reading: "正在计算可以节省多少空间…",
  cleaning: "正在清理…",
  verified: "每份新日志都会先与旧日志核对，确认无误后才会替换。",
  unfinished: "还有会话尚未预览",
  nothingToClean: "没有需要清理的会话",
  canShrink: (n, before, after) =>
    `${count(n)} 个会话可从 ${before} 缩小到 ${after}；原件会一直保留，直到你释放它们`,
  canShrinkLater: (n, before, after) =>
    `关闭 DSH 后，${count(n)} 个会话可从 ${before} 缩小到 ${after}`,
  troubled: (n) => `有 ${count(n)} 个会话需要你处理`,
  inUse: (n) => `暂时无需清理：${count(n)} 个会话可能仍在使用`,
  ran: ({ dryRun, cancelled, handled, bytesBefore, bytesAfter }) => {
    const sizes = `从 ${size(bytesBefore)} 缩小到 ${size(bytesAfter)}`;
    const none = dryRun ? "没有可缩小的会话" : "没有清理任何会话";
    const result = handled > 0 ? `${count(handled)} 个会话${dryRun ? "可" : "已"}${sizes}` : none;
    return cancelled ? `运行已中止，${result}` : result;
  },
  briefly: ({ dryRun, handled }) => (dryRun ? "试运行" : `清理了 ${handled} 个`),
  whatGoes: (spill) => {
    const files = `${spill === undefined ? "" : ` ${count(spill)} 个`}过期的溢出文件`;
    const also = spill === 0 ? "" : `；另会删除${files}（过长的工具输出），它们没有备份`;
    return `只移除逐字回放的记录，不会删除任何消息${also}。`;
  },
  whatWent: (spill) =>
    `所有消息都已保留；只要备份还在，会话就可以还原。${spill > 0 ? `已删除 ${count(spill)} 个过期的溢出文件。` : ""}`,
  earlierRun: (time, trigger) => `历史记录：${time}，${TRIGGERS[trigger]}。`,
  earlierRuns: "历史记录",
  backToNow: "返回当前",
  clean: "清理",
  cleanSome: (n, selected) => `清理${selected ? "选中的" : ""} ${count(n)} 个会话`,
  free: (bytes) => `释放 ${bytes} 备份…`,
  setAsideSome: (n) => `搁置 ${count(n)} 个…`,
  figures: {
    logs: "日志",
    backups: "备份",
    disk: "磁盘净变化",
    noChange: "无",
    onceFreed: (change) => `释放原件后为 ${change}`,
  },
  search: "搜索",
  filter: "按结果筛选",
  check: "检查所有会话是否损坏",
  refresh: "刷新",
  all: "全部",
  counters: {
    vacuumed: "已清理",
    wouldVacuum: "可缩小",
    skippedLive: "使用中",
    skippedInProcess: "在 DSH 内跳过",
    belowThreshold: "未达阈值",
    unreadable: "无法读取",
    other: "其他",
    notScanned: "尚未查看",
    damaged: "已损坏",
  },
  statuses: {
    vacuumed: "已清理",
    "would-vacuum": "可缩小",
    "skipped-live": "使用中",
    "below-threshold": "未达阈值",
    unreadable: "无法读取",
    "unreadable-tail": "末尾残缺",
    unparsable: "已损坏",
    "prune-failed": "已损坏",
    "verify-failed": "未清理",
    error: "未清理",
    unsupported: "暂不支持",
    kept: "已保留",
    healed: "已自愈",
    "would-heal": "需要自愈",
  },
  damaged: "已损坏",
  fragments: (n) => `${count(n)} 个回放碎片`,
  repackedOnly: "只能重新打包，点击查看原因",
  columns: { title: "会话", project: "项目", modified: "最近使用", format: "格式", size: "大小" },
  subagent: "子智能体会话",
  select: (title) => `选择 ${title}`,
  selectAll: "选择显示的全部会话",
  none: "还没有会话",
  noneIn: (home) => ({
    what: `DSH 还没有在 ${home} 中保存任何对话。`,
    next: "如果对话保存在别处，请在设置中添加那个主目录。",
  }),
  noMatch: "没有符合条件的会话",
  onlyCounted: "以前的运行可能只记录了数量，没有记录具体是哪些会话。",
  unlisted: "无法列出会话",
  sound: "没有发现损坏。",
  remarks: (n) => `列表中有 ${count(n)} 个会话附有提示。`,
  rescued: "会话已抢救成功，现在可以启动 DSH 打开它。",
  rescuedByRepack: "它只能重新打包。如果 DSH 仍打不开，请试试强制精简。",
  restored: "备份已还原，该会话已标记为“永不清理”。",
  repackOnly: {
    what: "曾有未能发现的 DSH 写入了这里已清理的会话，该会话已自愈。",
    next: "为安全起见，这个主目录中的旧格式日志现在只会重新打包，节省的空间较少。",
  },
  allowSlim: "重新允许精简…",
};

export const details: typeof en.details = {
  fragments: "回放碎片",
  events: "DSH 需加载的事件",
  method: "方式",
  methods: { slim: "精简", repack: "重新打包", collapse: "合并流式记录", recompress: "重新压缩" },
  clean: "清理",
  cleanAnyway: "仍要清理…",
  forceSlim: "强制精简…",
  repair: "修复…",
  setAside: "搁置…",
  reveal: "显示文件",
  neverClean: "永不清理此会话",
  rescue: "抢救",
  rescueHelp: "DSH 打开它时内存不足？先关闭 DSH，再立即修补并清理。",
  restore: "还原…",
  byPlugin: "由旧插件创建",
  turns: (n) => `${count(n)} 轮对话`,
  before: {
    slim: "清理前",
    repack: "清理前",
    collapse: "清理前",
    heal: "自愈前",
    repair: "修复前",
    restore: "还原前",
    unknown: "",
  },
};
