// The page's addresses. All are fragments, so the keys in some of them reach no log.

import { useEffect, useState } from "preact/hooks";

type Page =
  | ("games" | "play" | "table" | "join" | "seat" | "practice" | "learn" | "review")
  | ("me" | "profile" | "player" | "club" | "projector" | "owner" | "server")
  | ("puzzles" | "puzzle" | "daily");

export const link = (page: Page, ...parts: string[]) => `#${[page, ...parts].join("/")}`;

export function go(page: Page, ...parts: string[]): void {
  location.hash = link(page, ...parts);
}

export function useRoute(): [Page, ...string[]] {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => {
    setHash(location.hash);
    addEventListener("hashchange", () => setHash(location.hash));
  }, []);
  return (hash.match(/[\w-]+/g) ?? ["games"]) as [Page, ...string[]];
}

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = title ? `${title} · icetable` : "icetable";
  }, [title]);
}
