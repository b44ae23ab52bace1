// A game's cover comes with the lobby. The rest of its art is fetched when it is needed.

import type { ComponentChildren, ComponentType } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Notice, SETTING_THE_TABLE } from "../ui/Notice";
import type { GameCard } from "../wire";
import type { GameArt } from "./game";
import { PLAIN, PlainCover } from "./plain/PlainBoard";

type Art = GameArt<unknown, unknown>;

const covers = import.meta.glob<ComponentType>("../games/*/Cover.tsx", {
  eager: true,
  import: "Cover",
});
const folders = import.meta.glob<Art>("../games/*/index.tsx", { import: "art" });
const loaded = new Map<string, Art>();
const folderNames = new Map<string, string>();

export function noteFolders(games: GameCard[]): void {
  for (const { name, art } of games) folderNames.set(name, art);
}

/** A variant has that of the game that it is derived from. */
export const folderOf = (game: string) => folderNames.get(game) ?? game;

/** For an SVG of 320 × 180. */
export const coverOf = (game: string) =>
  covers[`../games/${folderOf(game)}/Cover.tsx`] ?? PlainCover;

/** Within `WithArt`. */
export const artFor = (game: string) => loaded.get(game) ?? PLAIN;

export async function loadArt(game: string): Promise<void> {
  loaded.set(game, (await folders[`../games/${folderOf(game)}/index.tsx`]?.()) ?? PLAIN);
}

export function useArt(game: string): "loading" | "loaded" | "failed" {
  const [failed, setFailed] = useState<boolean | null>(null);
  useEffect(() => {
    loadArt(game).then(
      () => setFailed(false),
      () => setFailed(true),
    );
  }, [game]);
  return loaded.has(game) ? "loaded" : failed ? "failed" : "loading";
}

export function WithArt({ game, children }: { game: string; children: ComponentChildren }) {
  const state = useArt(game);
  if (state === "loading") return <Notice busy text={SETTING_THE_TABLE} />;
  if (state === "loaded") return <>{children}</>;
  return (
    <Notice text="The game’s pictures did not arrive.">
      <button type="button" class="button primary" onClick={() => location.reload()}>
        Try again
      </button>
    </Notice>
  );
}
