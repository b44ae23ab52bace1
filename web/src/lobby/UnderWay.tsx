// The player's unfinished games and club nights, with their own moves first.

import { useState } from "preact/hooks";
import { link, useTitle } from "../app/routes";
import { usePolling } from "../app/usePolling";
import { hideTable } from "../net/api";
import { fetchHome } from "../net/players";
import { Confirm } from "../ui/Confirm";
import { Icon } from "../ui/Icon";
import { asSpan, asStoredDay, listed } from "../ui/words";
import type { UnderWay as Game, Home, Lobby } from "../wire";
import { titleOf } from "./titles";

const REFRESH_MS = 10_000;
const SHOWN_AT_FIRST = 4;

const isCalling = ({ turn, is_with_others }: Game) => turn === "yours" && is_with_others;

/** So that the shelf does not jump each time that the player comes back to it. */
let lastHome: Home = { games: [], events: [] };

export function UnderWay({ lobby }: { lobby: Lobby }) {
  const [home, setHome] = useState(lastHome);
  const [showsAll, setShowsAll] = useState(false);
  const refresh = () => fetchHome().then(setHome, console.warn);
  const calling = home.games.filter(isCalling).length;
  const shown = showsAll ? home.games : home.games.slice(0, Math.max(SHOWN_AT_FIRST, calling));
  const events = home.events.filter(({ is_finished }) => !is_finished);
  lastHome = home;
  usePolling(refresh, REFRESH_MS);
  useTitle(calling ? `● Your move (${calling})` : "");

  if (shown.length + events.length === 0) return null;
  return (
    <nav class="unfinished" aria-label="Unfinished games">
      {shown.map((game) => (
        <Entry key={game.table} game={game} title={titleOf(lobby, game.game)} onHide={refresh} />
      ))}
      {events.map(({ id, title, game }) => (
        <div key={id} class="entry">
          <a href={link("club", id)}>
            <b>{title}</b>
            <span>Club night · {titleOf(lobby, game)}</span>
          </a>
        </div>
      ))}
      {shown.length < home.games.length && (
        <button type="button" class="button" onClick={() => setShowsAll(true)}>
          {home.games.length - shown.length} more
        </button>
      )}
    </nav>
  );
}

function Entry({ game, title, onHide }: { game: Game; title: string; onHide(): unknown }) {
  const [isAsking, setAsking] = useState(false);
  const { table, turn, players, day, is_rated, seconds_left: left } = game;
  const call = { yours: "Carry on", theirs: "Their move", open: "Waiting for a friend" }[turn];
  const time = left === null ? asStoredDay(day) : left > 0 ? `${asSpan(left)} left` : "time is up";
  return (
    <div class={isCalling(game) ? "entry calling" : "entry"}>
      <a href={link("table", table)}>
        <b>
          {isCalling(game) ? "Your move" : call}: {title}
        </b>
        <span>
          {[listed(players), is_rated && "rated", game.is_daily && "daily", time]
            .filter(Boolean)
            .join(" · ")}
        </span>
      </a>
      {(!is_rated || turn === "open") && (
        <button
          type="button"
          aria-label={`Remove this game of ${title}`}
          onClick={() => setAsking(true)}
        >
          <Icon name="close" />
        </button>
      )}
      {isAsking && (
        <Confirm
          title="Remove it from this list?"
          action="Remove it"
          onConfirm={() => hideTable(table, true).then(onHide)}
          onClose={() => setAsking(false)}
        >
          The others keep the game, and its link still leads to your seat.
        </Confirm>
      )}
    </div>
  );
}
