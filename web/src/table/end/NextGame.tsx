// Choosing another game for the same people.

import { useState } from "preact/hooks";
import { readDraft } from "../../lobby/draft";
import { SetupForm } from "../../lobby/SetupForm";
import { Dialog } from "../../ui/Dialog";
import { counted } from "../../ui/words";
import type { Lobby, Setup, Update } from "../../wire";

interface Props {
  lobby: Lobby;
  update: Update;
  problem: string;
  onStart(setup: Setup): void;
  onEdit(): void;
  onClose(): void;
}

export function NextGame({ update, ...form }: Props) {
  const { games } = form.lobby;
  const [chosen, setChosen] = useState(games.find(({ name }) => name === readDraft()?.game));
  if (chosen) return <SetupForm {...form} game={chosen} last={update} />;
  const here = update.seats.filter(({ connected }) => connected).length;
  return (
    <Dialog title="What next?" onClose={form.onClose}>
      <div class="dialog-body">
        {games.map((game) => (
          <button
            key={game.name}
            type="button"
            class="button"
            disabled={game.most_players < here}
            onClick={() => setChosen(game)}
          >
            {game.title}
            {game.most_players < here && ` (at most ${counted(game.most_players, "player")})`}
          </button>
        ))}
      </div>
    </Dialog>
  );
}
