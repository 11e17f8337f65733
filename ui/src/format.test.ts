import { expect, test } from "vitest";
import { size } from "./format";

test("sizes use decimal units", () => {
  expect([0, 999, 1000, 272_000_000].map(size)).toEqual(["0 B", "999 B", "1.0 kB", "272.0 MB"]);
});
