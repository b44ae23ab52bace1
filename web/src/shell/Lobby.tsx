import "./lobby.css";
import { useEffect, useState } from "preact/hooks";
import type { Lobby as Catalogue, GameCard } from "../wire";
import { tableLink } from "./api";
import { Guide } from "./Guide";
import { artOf } from "./game";
import { Icon } from "./Icon";
import { recall } from "./memory";
import { PracticeLink } from "./Practice";
import { SetupForm } from "./SetupForm";
import { counted, listed } from "./words";

const MOST_UNFINISHED = 4;

export function Lobby({ lobby }: { lobby: Catalogue }) {
  const [chosen, setChosen] = useState<GameCard | null>(null);
  const [explained, setExplained] = useState<GameCard | null>(null);
  const games = lobby.games.filter((game) => artOf(game.name));
  useEffect(() => {
    document.title = "icetable";
  }, []);

  return (
    <main class="lobby">
      <header>
        <h1>
          <img src="icon.svg" alt="" /> icetable
        </h1>
        <p>Cool games for one screen. Play a bot, or whoever is next to you.</p>
      </header>
      <Unfinished games={games} />
      <div class="shelf">
        {games.map((game) => (
          <Card
            key={game.name}
            game={game}
            onPlay={() => setChosen(game)}
            onExplain={() => setExplained(game)}
          />
        ))}
      </div>
      <footer>These versions are unofficial. If you like a game, support its designers.</footer>
      {chosen && <SetupForm game={chosen} lobby={lobby} onClose={() => setChosen(null)} />}
      {explained && <Guide game={explained} onClose={() => setExplained(null)} />}
    </main>
  );
}

function Card(props: { game: GameCard; onPlay(): void; onExplain(): void }) {
  const { name, title, pitch, designers, playing_time, least_players, most_players } = props.game;
  const Cover = artOf(name)?.Cover;
  const players = counted(most_players, "player");
  return (
    <article class="card">
      <svg class="cover" viewBox="0 0 320 180" aria-hidden="true">
        {Cover && <Cover />}
      </svg>
      <h2>{title}</h2>
      <p class="small-print">by {designers}</p>
      <p class="pitch">{pitch}</p>
      <p class="facts">
        <Icon name="people" />
        <span>{least_players < most_players ? `${least_players}–${players}` : players}</span>
        <Icon name="time" />
        <span>{playing_time}</span>
      </p>
      <div class="card-actions">
        <button
          type="button"
          class="button primary"
          aria-label={`Play ${title}`}
          onClick={props.onPlay}
        >
          Play
        </button>
        <button type="button" class="button" onClick={props.onExplain}>
          How to play
        </button>
        <PracticeLink game={props.game} />
      </div>
    </article>
  );
}

function Unfinished({ games }: { games: GameCard[] }) {
  const tables = Object.entries(recall("tables"))
    .filter(([, table]) => table.players && !table.over)
    .sort(([, a], [, b]) => (b.playedAt ?? 0) - (a.playedAt ?? 0))
    .slice(0, MOST_UNFINISHED);
  if (tables.length === 0) return null;
  return (
    <nav class="unfinished" aria-label="Unfinished games">
      {tables.map(([id, table]) => (
        <a key={id} href={tableLink(id)}>
          <b>Carry on: {games.find((game) => game.name === table.game)?.title}</b>
          <span>{listed(table.players ?? [])}</span>
        </a>
      ))}
    </nav>
  );
}
