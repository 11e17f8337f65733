import { count } from "../../format";

/** For nouns that take a plain "s". */
export function some(number: number, noun: string): string {
  return `${count(number)} ${noun}${number === 1 ? "" : "s"}`;
}
