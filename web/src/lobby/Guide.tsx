import { Dialog } from "../ui/Dialog";
import type { GameCard } from "../wire";

export function Guide({ game, onClose }: { game: GameCard; onClose(): void }) {
  return (
    <Dialog title={`How to play ${game.title}`} onClose={onClose}>
      {/* The guide is the game's own Markdown, rendered by the server with raw HTML switched off. */}
      <div
        class="dialog-body guide"
        tabIndex={0}
        dangerouslySetInnerHTML={{ __html: game.guide }}
      />
      <p class="dialog-actions small-print">
        An unofficial version of the game by {game.designers}.
      </p>
    </Dialog>
  );
}
