// Holds every text of the project to the same keys and placeholders in both languages: the
// window's, and those in the `locales/` folder of each crate.

import { expect, test } from "vitest";
import { parse } from "yaml";
import { en } from "./en";
import { zhCN } from "./zh-CN";

const localeFiles = import.meta.glob<string>(
  ["../../../src-tauri/locales/**/*.yml", "../../../src-tauri/crates/*/locales/**/*.yml"],
  {
    query: "?raw",
    import: "default",
    eager: true,
  },
);

/** Every text under `node`, by its dotted key. A function is called with markers as arguments. */
function flatten(node: unknown, key = ""): [string, string][] {
  if (typeof node === "function") return flatten(node("%{a}", "%{b}", "%{c}"), key);
  if (!(node instanceof Object)) return [[key, String(node ?? "")]];
  return Object.entries(node).flatMap(([name, child]) => flatten(child, `${key}.${name}`));
}

function placeholders(texts: [string, string][]): Record<string, string[]> {
  const names = (text: string) => [...new Set(text.match(/%\{[^}]*\}/g))].sort();
  return Object.fromEntries(texts.map(([key, text]) => [key, names(text)]));
}

test("the locale files of all crates are found", () => {
  const folders = new Set(Object.keys(localeFiles).map((file) => file.split("/").at(-3)));
  expect([...folders]).toEqual(expect.arrayContaining(["src-tauri", "cli", "engine"]));
});

test.each(Object.entries(localeFiles))("%s is the same in both languages", (_, source) => {
  const { _version, ...sentences } = parse(source);
  const texts = flatten(sentences);
  const inLanguage = (tag: string) =>
    texts.flatMap(([key, text]): [string, string][] =>
      key.endsWith(`.${tag}`) && text ? [[key.slice(0, -tag.length), text]] : [],
    );
  expect(placeholders(inLanguage("zh-CN"))).toEqual(placeholders(inLanguage("en")));
  expect(inLanguage("en").length * 2).toBe(texts.length);
});

test("the window is the same in both languages", () => {
  expect(placeholders(flatten(zhCN))).toEqual(placeholders(flatten(en)));
});

test("the window has its own advice wherever the engine's names a flag, a command or a key", () => {
  const textsOf = (folder: string) =>
    Object.entries(localeFiles)
      .filter(([file]) => file.includes(`/${folder}/locales/`))
      .flatMap(([, source]) => flatten(parse(source)));
  const ownAdvice = textsOf("src-tauri").map(([key]) => key.match(/^\.advice\.([^.]+)/)?.[1]);
  const forTerminals = textsOf("engine").filter(
    ([key, text]) =>
      key.endsWith(".next.en") &&
      /dsh-vacuum [a-z]|--[a-z]|\bmin[A-Z]|v4Streams|command line/.test(text),
  );
  expect(forTerminals.length).toBeGreaterThan(0);
  expect(forTerminals.filter(([key]) => !ownAdvice.includes(key.split(".").at(-3)))).toEqual([]);
});
