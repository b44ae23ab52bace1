// What has been filled in on a set-up form. It lasts as long as the tab, or until it is closed.

import type { Player, Setup } from "../wire";

export interface Draft {
  game: string;
  count: number;
  everyone: Player[];
  first: number | null;
  mode: number;
  chosen: Record<string, string>;
  terms: Terms;
}

export type Terms = Pick<Setup, "allows_stand_ins" | "is_rated" | "days_a_turn">;

/** Each page has its own, so a table's next game does not start from the lobby's form. */
const keyOfPage = () => `icetable.draft.${location.hash}`;

export function readDraft(): Draft | null {
  try {
    const draft = JSON.parse(sessionStorage.getItem(keyOfPage()) ?? "null");
    return draft?.terms ? draft : null;
  } catch {
    return null;
  }
}

export function keepDraft(draft: Draft | null): void {
  try {
    sessionStorage.setItem(keyOfPage(), JSON.stringify(draft));
  } catch {
    // Without storage, it lasts while the form is open.
  }
}
