// What this browser keeps between visits. Without storage, it lasts until the page is closed.

import type { Setup } from "../wire";

export interface KnownTable {
  token?: string;
  /** From a private link, until the table has seen it. */
  seatKey?: string;
  game?: string;
  players?: string[];
  playedAt?: number;
  /** How it ended. */
  result?: string;
  /** On a shared screen, the last step whose secret has been looked at. */
  secretsSeen?: number;
}

interface Kept {
  tables: Record<string, KnownTable>;
  pace: Setup["pace"];
  name: string;
  /** From the link that the server opened. It lets this browser open the server to the Wi-Fi. */
  ownerKey: string;
  theme: "auto" | "light" | "dark";
  sound: "on" | "off";
}

const unsaved: Kept = {
  tables: {},
  pace: "normal",
  name: "",
  ownerKey: "",
  theme: "auto",
  sound: "on",
};

export function recall<K extends keyof Kept>(key: K): Kept[K] {
  try {
    return JSON.parse(localStorage.getItem(`icetable.${key}`) ?? "null") ?? unsaved[key];
  } catch {
    return unsaved[key];
  }
}

export function remember<K extends keyof Kept>(key: K, value: Kept[K]): void {
  unsaved[key] = value;
  try {
    localStorage.setItem(`icetable.${key}`, JSON.stringify(value));
  } catch {
    // `unsaved` has it.
  }
}

export const knownTable = (id: string): KnownTable => recall("tables")[id] ?? {};

export function rememberTable(id: string, news: KnownTable): void {
  remember("tables", { ...recall("tables"), [id]: { ...knownTable(id), ...news } });
}
