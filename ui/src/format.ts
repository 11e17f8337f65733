// How sizes, counts, paths and times are written.

const UNITS = ["B", "kB", "MB", "GB", "TB"];

/** A size in decimal units, written as the command line and the notifications write it. */
export function size(bytes: number): string {
  const power = Math.min(Math.floor(Math.log10(Math.max(bytes, 1)) / 3), UNITS.length - 1);
  return `${power === 0 ? bytes : (bytes / 1000 ** power).toFixed(1)} ${UNITS[power]}`;
}

/** One value if nothing changes. */
export function fromTo(before: number, after: number, write = size): string {
  return before === after ? write(before) : `${write(before)} → ${write(after)}`;
}

export function count(number: number): string {
  return number.toLocaleString("en");
}

/** The last part of a path from any system. */
export function folderName(path: string): string {
  return path.split(/[\\/]/).findLast(Boolean) ?? path;
}

const SPANS: [Intl.RelativeTimeFormatUnit, number][] = [
  ["year", 365 * 86_400_000],
  ["month", 30 * 86_400_000],
  ["day", 86_400_000],
  ["hour", 3_600_000],
  ["minute", 60_000],
];

/** Ways to write a time in one language. Making them is slow, and using them quick. */
export function times(language: string) {
  const relative = new Intl.RelativeTimeFormat(language, { numeric: "auto" });
  const absolute = new Intl.DateTimeFormat(language, { dateStyle: "medium", timeStyle: "short" });
  return {
    relative(ms: number, now = Date.now()): string {
      const [unit, span] = SPANS.find(([, span]) => Math.abs(ms - now) >= span) ?? ["second", 0];
      return relative.format(span && Math.round((ms - now) / span), unit);
    },
    /** A journal may hold any text for a time. */
    absolute(time: number | string): string {
      const date = new Date(time);
      return Number.isNaN(date.getTime()) ? String(time) : absolute.format(date);
    },
  };
}
