// What this browser keeps between visits. Without storage, it lasts until the page is closed.

import type { Setup } from "../wire";

export interface KnownTable {
  /** By which the release held a seat, until the server has given that seat to the player. */
  token?: string;
  /** From a seat's link, until the table has seen it. */
  seatKey?: string;
  /** Its player took it off their home. */
  isHidden?: boolean;
  isMuted?: boolean;
  /** Of the chat, as it was when it was last in view. */
  chatRead?: string;
  /** How many steps this browser has shown of a slow game. */
  stepsShown?: number;
  /** A club night has led its player here once. */
  wasLedTo?: boolean;
  /** Several people have played there on this screen, and may all still be looking at it. */
  wasShared?: boolean;
}

interface Stored {
  tables: Record<string, KnownTable>;
  pace: Setup["pace"];
  name: string;
  /** By game: the level of the ladder that the set-up form starts from. */
  levels: Record<string, number>;
  /** From the link that the server opened. It lets this browser open the server to the Wi-Fi. */
  ownerKey: string;
  theme: "auto" | "light" | "dark";
  sound: "on" | "off";
  vibration: "on" | "off";
  /** The log beside the board. "auto" shows it among friends. */
  sidePanel: "auto" | "open" | "closed";
}

const DEFAULTS: Stored = {
  tables: {},
  pace: "normal",
  name: "",
  levels: {},
  ownerKey: "",
  theme: "auto",
  sound: "on",
  vibration: "on",
  sidePanel: "auto",
};

/** What the storage has refused. It is newer than what the storage holds. */
const unsaved: Partial<Stored> = {};

function read<K extends keyof Stored>(key: K): Stored[K] {
  try {
    return JSON.parse(localStorage.getItem(`icetable.${key}`) ?? "null") ?? DEFAULTS[key];
  } catch {
    return DEFAULTS[key];
  }
}

export const recall = <K extends keyof Stored>(key: K): Stored[K] => unsaved[key] ?? read(key);

export function remember<K extends keyof Stored>(key: K, value: Stored[K]): void {
  try {
    localStorage.setItem(`icetable.${key}`, JSON.stringify(value));
    delete unsaved[key];
  } catch {
    unsaved[key] = value;
  }
}

/** With those that other tabs have added. */
export const knownTables = () => ({ ...read("tables"), ...unsaved.tables });

export const knownTable = (id: string): KnownTable => knownTables()[id] ?? {};

export function rememberTable(id: string, news: KnownTable): void {
  remember("tables", { ...knownTables(), [id]: { ...knownTable(id), ...news } });
}
