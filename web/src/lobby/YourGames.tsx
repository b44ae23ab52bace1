// The tables at which this browser has a seat.

import { link } from "../app/routes";
import { type KnownTable, knownTables } from "../app/storage";
import { Dialog } from "../ui/Dialog";
import { asDay, listed } from "../ui/words";
import type { GameCard } from "../wire";

const MOST_IN_THE_LOBBY = 4;

const yourTables = () =>
  Object.entries(knownTables())
    .filter(([, table]) => table.players)
    .sort(([, a], [, b]) => (b.playedAt ?? 0) - (a.playedAt ?? 0));

export function Unfinished({ games }: { games: GameCard[] }) {
  const tables = yourTables().filter(([, table]) => !table.result);
  if (tables.length === 0) return null;
  return (
    <nav class="unfinished" aria-label="Unfinished games">
      {tables.slice(0, MOST_IN_THE_LOBBY).map(([id, table]) => (
        <Entry key={id} {...{ id, table, games }} />
      ))}
    </nav>
  );
}

export function YourGames({ games, onClose }: { games: GameCard[]; onClose(): void }) {
  const tables = yourTables();
  return (
    <Dialog title="Your games" onClose={onClose}>
      <div class="dialog-body your-games">
        {tables.length === 0 && <p>Each game that you play in this browser will be listed here.</p>}
        {tables.map(([id, table]) => (
          <Entry key={id} {...{ id, table, games }} />
        ))}
      </div>
    </Dialog>
  );
}

function Entry({ id, table, games }: { id: string; table: KnownTable; games: GameCard[] }) {
  const title = games.find((game) => game.name === table.game)?.title ?? table.game;
  return (
    <a href={link("table", id)}>
      <b>{table.result ? `${title}: ${table.result}` : `Carry on: ${title}`}</b>
      <span>
        {listed(table.players ?? [])} · {asDay(new Date(table.playedAt ?? 0))}
      </span>
    </a>
  );
}
