import { useState } from "preact/hooks";
import { link } from "../app/routes";
import { fetchHistory } from "../net/players";
import { Panel } from "../ui/Page";
import { RatingChange } from "../ui/Rating";
import { Problem, useAction } from "../ui/useAction";
import { asStoredDay, capitalised, listed } from "../ui/words";
import type { Finished } from "../wire";

const PAGE = 20;

export function History({ game, latest }: { game: string; latest: Finished[] }) {
  const [games, setGames] = useState(latest);
  const [hasMore, setHasMore] = useState(latest.length >= PAGE);
  const { run, problem } = useAction();

  async function showEarlier() {
    const earlier = await fetchHistory(game, games.at(-1)?.number ?? 0);
    setGames([...games, ...earlier]);
    setHasMore(earlier.length >= PAGE);
  }

  return (
    <Panel title="History">
      <ol class="rows history">
        {games.map((each) => (
          <Row key={each.table} {...each} />
        ))}
      </ol>
      <Problem text={problem} />
      {hasMore && (
        <button type="button" class="button" onClick={() => run(showEarlier)}>
          Show earlier games
        </button>
      )}
    </Panel>
  );
}

function Row({ table, outcome, players, seats, scores, day, is_rated, rating_change }: Finished) {
  const others = players.filter((_, seat) => !seats.includes(seat));
  const alone = players.length === 1 ? `Solo, ${scores[0] ?? 0} points` : listed(players);
  const title = seats.length === 1 && others.length ? `Against ${listed(others)}` : alone;
  return (
    <li>
      <span class={outcome === "won" ? "tag won" : "tag"}>{capitalised(outcome)}</span>
      <a href={link("table", table)}>
        <b>{title}</b>
        <span class="small-print">
          {asStoredDay(day)}
          {is_rated && " · rated "}
          <RatingChange change={rating_change} />
        </span>
      </a>
      {outcome !== "closed" && (
        <a class="button" href={link("review", table)} aria-label={`Review: ${title}`}>
          Review
        </a>
      )}
    </li>
  );
}
