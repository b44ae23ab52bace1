// The tables at which this browser has a seat.

import { useEffect, useState } from "preact/hooks";
import { link } from "../app/routes";
import { type KnownTable, knownTables, rememberTable } from "../app/storage";
import { fetchEndings } from "../net/api";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { asDay, listed } from "../ui/words";
import type { GameCard } from "../wire";

const MOST_IN_THE_LOBBY = 4;

const yourTables = () =>
  Object.entries(knownTables())
    .filter(([, table]) => table.players && !table.isHidden)
    .sort(([, a], [, b]) => (b.playedAt ?? 0) - (a.playedAt ?? 0));

export function useYourTables() {
  const [tables, setTables] = useState(yourTables);

  // A game can end while this browser is not looking.
  useEffect(() => {
    const unfinished = tables.flatMap(([id, { result }]) => (result ? [] : id));
    if (unfinished.length === 0) return;
    fetchEndings(unfinished).then((endings) => {
      for (const [id, result] of Object.entries(endings)) rememberTable(id, { result });
      setTables(yourTables());
    }, console.warn);
  }, []);

  function remove(id: string) {
    rememberTable(id, { isHidden: true });
    setTables(yourTables());
  }
  return { tables, remove };
}

interface Props {
  games: GameCard[];
  yours: ReturnType<typeof useYourTables>;
}

export function Unfinished(props: Props) {
  const tables = props.yours.tables.filter(([, table]) => !table.result);
  if (tables.length === 0) return null;
  return (
    <nav class="unfinished" aria-label="Unfinished games">
      {tables.slice(0, MOST_IN_THE_LOBBY).map(([id, table]) => (
        <Entry key={id} {...props} {...{ id, table }} />
      ))}
    </nav>
  );
}

export function YourGames({ onClose, ...props }: Props & { onClose(): void }) {
  const { tables } = props.yours;
  return (
    <Dialog title="Your games" onClose={onClose}>
      <div class="dialog-body your-games">
        {tables.length === 0 && <p>Each game that you play in this browser will be listed here.</p>}
        {tables.map(([id, table]) => (
          <Entry key={id} {...props} {...{ id, table }} />
        ))}
      </div>
    </Dialog>
  );
}

function Entry({ id, table, games, yours }: Props & { id: string; table: KnownTable }) {
  const [isAsking, setAsking] = useState(false);
  const title = games.find((game) => game.name === table.game)?.title ?? table.game;
  return (
    <div class="entry">
      <a href={link("table", id)}>
        <b>{table.result ? `${title}: ${table.result}` : `Carry on: ${title}`}</b>
        <span>
          {listed(table.players ?? [])} · {asDay(new Date(table.playedAt ?? 0))}
        </span>
      </a>
      <button
        type="button"
        aria-label={`Remove this game of ${title}`}
        onClick={() => setAsking(true)}
      >
        <Icon name="close" />
      </button>
      {isAsking && (
        <Dialog title="Remove it from your games?" onClose={() => setAsking(false)}>
          <p class="dialog-body">
            The others keep the game, and its link still leads to your seat.
          </p>
          <div class="dialog-actions">
            <button type="button" class="button" data-first onClick={() => setAsking(false)}>
              Keep it
            </button>
            <button type="button" class="button danger" onClick={() => yours.remove(id)}>
              Remove it
            </button>
          </div>
        </Dialog>
      )}
    </div>
  );
}
