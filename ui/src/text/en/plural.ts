// English plurals.

import { count } from "../../format";

/** For nouns that take a plain "s". */
export function some(number: number, noun: string): string {
  return `${count(number)} ${noun}${number === 1 ? "" : "s"}`;
}

/** The form of a verb that goes with `number` things. */
export function verb(number: number, singular: string, plural: string): string {
  return number === 1 ? singular : plural;
}
