import { expect, test } from "vitest";
import { FIELDS, fromText, toText } from "./fields";

test("a value survives being shown in its unit", () => {
  for (const [key, value] of [
    ["minIntervalMs", 100_000],
    ["minRatio", 0.07],
    ["liveWindowMs", 0],
    ["httpPort", null],
  ] as const) {
    expect(fromText(FIELDS[key], toText(FIELDS[key], value))).toBe(value);
  }
  expect(toText(FIELDS.minRatio, 0.07)).toBe("7");
  expect(toText(FIELDS.minIntervalMs, 21_600_000)).toBe("6");
});

test("only a plain number is a number", () => {
  for (const text of ["", "-1", "1e3", "0x10", "1,5", "soon"]) {
    expect(fromText(FIELDS.startDelayMs, text)).toBeUndefined();
  }
  expect(fromText(FIELDS.startDelayMs, " １。５ ")).toBe(1500);
});

test("folders are one to a line, with or without quotes", () => {
  expect(fromText(FIELDS.spillRoots, " /a b \r\n\n/c\n")).toEqual(["/a b", "/c"]);
  expect(fromText(FIELDS.spillRoots, '"D:\\my spill"')).toEqual(["D:\\my spill"]);
});
