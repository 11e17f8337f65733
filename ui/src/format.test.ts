import { expect, test } from "vitest";
import { folderName, size, times } from "./format";

test("sizes use decimal units", () => {
  expect([0, 999, 1000, 272_000_000].map(size)).toEqual(["0 B", "999 B", "1.0 kB", "272.0 MB"]);
});

test("a project is named by its folder", () => {
  expect(["D:\\项目\\", "/home/li/my app", "/"].map(folderName)).toEqual(["项目", "my app", "/"]);
});

test("times are written in the language, and one that is none stays as it is", () => {
  const hour = 3_600_000;
  expect(times("en").relative(0, 30_000)).toBe("now");
  expect(times("en").relative(6 * hour - 5_000, 0)).toBe("in 6 hours");
  expect(times("zh-CN").relative(0, 72 * hour)).toBe("3天前");
  expect(times("en").absolute("soon")).toBe("soon");
});
