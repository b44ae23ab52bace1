import { render } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { artFor, useArt } from "../board/art";
import { Dialog } from "../ui/Dialog";
import type { GameCard } from "../wire";
import { HouseRules } from "./HouseRules";

interface Props {
  game: GameCard;
  houseRules?: Record<string, string>;
  onClose(): void;
}

export function Guide({ game, houseRules = {}, onClose }: Props) {
  const body = useRef<HTMLDivElement>(null);
  const artState = useArt(game.name);

  useLayoutEffect(() => {
    for (const place of body.current?.querySelectorAll<HTMLElement>("[data-picture]") ?? []) {
      const Picture = artFor(game.name).pictures[place.dataset.picture ?? ""];
      if (!Picture) continue;
      render(
        <svg viewBox="0 0 320 110" aria-hidden="true">
          <Picture />
        </svg>,
        place,
      );
    }
  }, [artState]);

  return (
    <Dialog title={`How to play ${game.title}`} class={`world-${game.art}`} onClose={onClose}>
      <div class="dialog-body" tabIndex={0}>
        <HouseRules game={game} used={houseRules} />
        {/* The game's own Markdown, rendered by the server with raw HTML switched off. */}
        <div ref={body} class="guide" dangerouslySetInnerHTML={{ __html: game.guide }} />
      </div>
      {game.designers && (
        <p class="dialog-actions small-print">
          An unofficial version of the game by {game.designers}.
        </p>
      )}
    </Dialog>
  );
}
