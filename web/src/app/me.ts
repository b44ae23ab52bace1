// The player whose cookie this browser holds.

import { useEffect, useState } from "preact/hooks";
import { claimOldSeats, greet } from "../net/players";
import type { Me } from "../wire";
import { knownTables, remember, rememberTable } from "./storage";

const TOKENS_AT_ONCE = 200;

let me: Me = { name: "", handle: "", is_public: false, needs_password: false };
const listeners = new Set<(me: Me) => void>();

export function setMe(news: Me): void {
  me = news;
  if (me.name) remember("name", me.name);
  for (const listener of listeners) listener(me);
}

export function useMe(): Me {
  const [, redraw] = useState(me);
  useEffect(() => {
    listeners.add(redraw);
    return () => listeners.delete(redraw);
  }, []);
  return me;
}

export const refreshMe = () => greet().then(setMe);

/** A token that the server does not know stays: it may have been started on the wrong folder. */
async function bringOldSeats(): Promise<void> {
  const tables = Object.entries(knownTables());
  const tokens = [...new Set(tables.flatMap(([, { token }]) => token ?? []))];
  while (tokens.length) {
    const claimed = await claimOldSeats(tokens.splice(0, TOKENS_AT_ONCE));
    for (const [id, { token }] of tables)
      if (token && claimed.includes(token)) rememberTable(id, { token: undefined });
  }
}

export async function meetServer(): Promise<void> {
  if (!navigator.cookieEnabled)
    throw new Error("icetable needs its one cookie to keep your seats. Allow it, and reload.");
  await refreshMe();
  await bringOldSeats();
}

/** Once another player has this browser, nothing of the last one is offered to them. */
export function forgetPlayer(): void {
  remember("name", "");
  remember("levels", {});
}
